#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "base/context.hpp"
#include "base/lazy.hpp"
#include "motion/motion.hpp"
#include "physics/hermite.hpp"
#include "scene/scene.hpp"

namespace pendula {

/// Very many starts of one system, or of systems that differ in their parameters, and checkpoints of their
/// motion. Any number of threads may share it, each with a CrowdCursor of its own.
class Crowd {
 public:
  using Starts = std::function<State(std::size_t member)>;
  /// Null if they all have the system of the stepping.
  using Systems = std::function<SystemPtr(std::size_t member)>;
  using Blocks = std::vector<Batch>;
  /// Members are stepped in blocks of this many, which stay in the processor's cache.
  static constexpr std::size_t block_size = 512;

  /// The steps after which the states are kept.
  struct Checkpoints {
    /// The steps between them, or 0 for none.
    std::int64_t interval = 0;
    /// One more, for a later chapter to go on from, or 0.
    std::int64_t handover = 0;

    [[nodiscard]] std::int64_t first_after(std::int64_t step) const;
  };

  Crowd(Stepping stepping, std::size_t count, Starts starts, Checkpoints wanted, Systems systems = {})
      : stepping_(std::move(stepping)),
        count_(count),
        starts_(std::move(starts)),
        wanted_(wanted),
        systems_(std::move(systems)),
        kept_systems_(systems_ ? blocks() : 0) {}

  /// Takes the last checkpoint of a crowd that has the same motion.
  void go_on_from(const Crowd& earlier) const;

  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] std::size_t blocks() const { return (count_ + block_size - 1) / block_size; }

  /// One for all the members of a block, or one for each.
  [[nodiscard]] std::span<const SystemPtr> systems_in(std::size_t block) const;

 private:
  friend class CrowdCursor;

  /// The last at or before a step. With none, its states are null.
  [[nodiscard]] std::pair<std::int64_t, std::shared_ptr<const Blocks>> checkpoint_before(
      std::int64_t step) const;
  /// Only whole states are ever offered, so a cancelled cursor spoils nothing here.
  void offer_checkpoint(std::int64_t step, const Blocks& states) const;

  Stepping stepping_;
  std::size_t count_;
  Starts starts_;
  Checkpoints wanted_;
  Systems systems_;
  std::vector<Lazy<std::vector<SystemPtr>>> kept_systems_;
  mutable std::mutex mutex_;
  mutable std::map<std::int64_t, std::shared_ptr<const Blocks>> checkpoints_;
};

/// One consumer's place in the motion of a crowd.
class CrowdCursor {
 public:
  /// `where` is what a motion that stops being finite is blamed on.
  CrowdCursor(std::shared_ptr<const Crowd> crowd, Location where)
      : crowd_(std::move(crowd)), where_(std::move(where)) {}

  [[nodiscard]] const Crowd& crowd() const { return *crowd_; }

  /// Moves to a simulated time. The result does not depend on the seeks before, even cancelled ones.
  void seek(double time, const Context& context);

  /// Of one block's members: all their first coordinates, then all their second, and so on. The rates
  /// that follow, if they are asked for, are the slopes of the curves that the coordinates lie on. A system
  /// with events gives whole states.
  [[nodiscard]] std::vector<double> coordinates(std::size_t block, bool with_rates = false) const;
  [[nodiscard]] State state(std::size_t member) const;

 private:
  static constexpr std::int64_t nowhere = -1;

  void restart(const Context& context);
  void check_finite(std::size_t block, double time, const Context& context) const;
  [[nodiscard]] std::vector<double> stepped_states(std::size_t block) const;

  std::shared_ptr<const Crowd> crowd_;
  Location where_;
  StepTime when_{0, 1};
  double time_ = 0;
  /// The states on either side of when_, and the step that each is at. The Taylor method needs only `after_`,
  /// which is then at time_ itself.
  Crowd::Blocks before_;
  Crowd::Blocks after_;
  std::int64_t before_step_ = nowhere;
  std::int64_t after_step_ = nowhere;
};

/// What a scene will ask of its crowds. It decides how far they go and what they keep, and never a state.
struct CrowdDemand {
  Timeline timeline;
  /// See Scene and RenderOptions.
  double sim_needed = 0;
  bool any_order = false;
  /// The simulated time of its last frame.
  double last_shown = 0;
  /// Null unless it shares its motion with other chapters.
  Continuations* continuations = nullptr;

  CrowdDemand(const Scene& scene, const Motion& motion);

  /// There is an interval only if it may have to go back.
  [[nodiscard]] Crowd::Checkpoints checkpoints(const Stepping& stepping, std::size_t count) const;
  /// Lets a crowd go on from where the last one with this motion got to.
  void carry_on(const std::string& motion, const std::shared_ptr<const Crowd>& crowd) const;
};

/// A pendulum's large ensemble.
[[nodiscard]] std::shared_ptr<const Crowd> crowd_of(const Scene& scene, const Motion& motion,
                                                    std::size_t pendulum, const Context& context);

}  // namespace pendula
