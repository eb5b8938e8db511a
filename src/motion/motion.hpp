#pragma once

#include <algorithm>

#include "base/context.hpp"
#include "motion/placed_motion.hpp"
#include "motion/render_options.hpp"
#include "motion/steps.hpp"

namespace pendula {

/// The motion of every member of a scene, computed ahead of any drawing.
class Motion {
 public:
  /// The scene must outlive it.
  Motion(const Scene& scene, Steps steps, const Context& context, RenderOptions options = {});
  /// Of a scene that carries nothing on.
  Motion(const Scene& scene, const Context& context);

  [[nodiscard]] const Steps& steps() const { return steps_; }
  [[nodiscard]] const RenderOptions& options() const { return options_; }
  [[nodiscard]] Run run(MemberId id) const { return run_of(scene_, id, steps_.of(id.pendulum)); }
  /// The members whose whole motion it has.
  [[nodiscard]] const std::vector<MemberId>& traced() const { return traced_; }
  /// The last simulated time that the video shows.
  [[nodiscard]] double end() const { return end_; }
  /// See Scene::sim_needed(). Past it there may be no motion, unless the scene looks ahead.
  [[nodiscard]] double needed_until() const { return needed_until_; }
  /// Only for a member that is traced.
  [[nodiscard]] const Trajectory& operator[](MemberId id) const { return *trajectory(id); }
  [[nodiscard]] const Cached<Trajectory>& trajectory(MemberId id) const {
    return members_[id.pendulum][id.member]->trajectory;
  }
  /// The second of the pair matters only to a separation.
  [[nodiscard]] Signal signal(const Quantity& quantity, const Pair& pair) const;
  [[nodiscard]] Signal separation(const Pair& pair) const { return signal(separation_quantity(), pair); }
  /// The first simulated time from which the pair is parted by the scene's rule.
  [[nodiscard]] std::optional<double> parting(const Pair& pair) const { return partings_of(pair).by_rule; }
  /// The first at which the first member of an ensemble has visibly parted from any that is traced.
  [[nodiscard]] std::optional<double> spreading(std::size_t pendulum, const Context& context) const;
  /// The first at which the separation reaches visible_gap().
  [[nodiscard]] std::optional<double> first_gap(const Pair& pair) const {
    return partings_of(pair).first_gap;
  }

 private:
  struct Partings {
    std::optional<double> by_rule;
    std::optional<double> first_gap;
  };

  /// One for each traced member.
  [[nodiscard]] std::vector<Cached<Trajectory>> trace_members(const Context& context) const;
  [[nodiscard]] double end_of(MemberId id) const {
    const Pendulum& pendulum = scene_.pendulums[id.pendulum];
    // An exact motion's last digits depend on its end, and it is cached whole.
    return std::max(pendulum.method == Method::exact ? end_ : computed_until(),
                    options_.every_member ? 0 : pendulum.sim_to);
  }
  [[nodiscard]] double computed_until() const { return scene_.looks_ahead ? end_ : needed_until_; }
  [[nodiscard]] const Partings& partings_of(const Pair& pair) const;

  const Scene& scene_;
  Steps steps_;
  RenderOptions options_;
  std::vector<MemberId> traced_;
  double end_;
  double needed_until_;
  std::vector<std::vector<std::shared_ptr<const PlacedMotion>>> members_;
  /// For each of the scene's pairs.
  std::vector<Partings> partings_;
};

/// A member at one moment, as data files and the API give it.
struct Snapshot {
  /// In the scene's metres.
  std::vector<Vec3> bobs;
  /// Nothing for a system that offers none.
  std::optional<double> energy;
};
[[nodiscard]] Snapshot snapshot_of(const Scene& scene, const Pendulum& pendulum, const Instant& now);

}  // namespace pendula
