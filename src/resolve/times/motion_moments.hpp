#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/context.hpp"
#include "motion/steps.hpp"

namespace pendula {

/// Finds the simulated times at which things happen in a scene whose pendulums are resolved, and whose times
/// are not yet. Each is infinite if it does not happen.
class MotionMoments {
 public:
  using ChooseSteps = std::function<Steps(const Scene&)>;

  /// The scene must outlive it. Its video starts at `sim_start`.
  MotionMoments(const Scene& scene, double sim_start, ChooseSteps choose_steps, const Context& context)
      : scene_(scene), sim_start_(sim_start), choose_steps_(std::move(choose_steps)), context_(context) {}

  /// The last simulated time that the video shows, if that does not itself depend on a moment of the motion.
  std::optional<double> sim_end;

  [[nodiscard]] double parting(const Pair& pair);
  [[nodiscard]] double spreading(std::size_t pendulum);
  /// Of an event by its name, or of any event of a pendulum by that one's. `number` counts from 1, and from
  /// the start of the video.
  [[nodiscard]] double firing(const std::string& name, int number);

  /// The names that firing() takes.
  [[nodiscard]] std::vector<std::string> firing_names() const;
  /// The pairs that have been asked for.
  [[nodiscard]] const std::vector<Pair>& pairs() const { return pairs_; }
  /// Nothing if no moment has been asked for.
  [[nodiscard]] const std::optional<Steps>& steps_used() const { return steps_; }

 private:
  /// What find(end) first gives, for ever later ends.
  double search(const std::string& what, const std::function<std::optional<double>(double end)>& find);
  /// With only these members to trace, and a video that shows their motion up to `end`.
  [[nodiscard]] Scene scene_for(const std::function<bool(MemberId)>& is_traced, double end) const;
  [[nodiscard]] const Steps& steps();

  const Scene& scene_;
  double sim_start_;
  ChooseSteps choose_steps_;
  const Context& context_;
  std::optional<Steps> steps_;
  std::vector<Pair> pairs_;
  std::map<std::string, double> found_;
};

}  // namespace pendula
