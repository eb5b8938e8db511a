#pragma once

#include <vector>

#include "base/diagnostic.hpp"
#include "scene/scene.hpp"

namespace pendula {

/// The time steps of a scene. They take trials of its motion to choose, so they are resolved apart from the
/// rest of it, when the motion is first needed.
struct Steps {
  /// Of the pendulums that have none of their own.
  double usual = 0;
  /// For each pendulum, its own, if it has one.
  std::vector<std::optional<double>> own;
  /// Of pendulums that are carried on, and jump at the cut.
  std::vector<Diagnostic> warnings;

  [[nodiscard]] double of(std::size_t pendulum) const { return own[pendulum].value_or(usual); }
};

/// What is stepped to find a member's motion: its own system, or the whole that this is a part of.
[[nodiscard]] inline Run run_of(const Scene& scene, MemberId id, double step) {
  const Member& member = scene.member(id);
  const Whole* whole = member.system->whole();
  return {{whole != nullptr ? whole->whole_system() : member.system, step,
           scene.pendulums[id.pendulum].method, scene.pendulums[id.pendulum].tolerance},
          whole != nullptr ? whole->whole_start() : member.start};
}

}  // namespace pendula
