#pragma once

#include <optional>
#include <vector>

#include "reading/pendulum/pendulum_keys.hpp"

namespace pendula {

/// A start in a normal mode, whose shape is still to be computed.
struct ModeStart {
  std::size_t index = 0;
  double amplitude = 0;
};

/// What a [[pendulum]] says of its physics, over what `like` hands on. Its start may depend on a file or on
/// normal modes, and is left to be resolved.
struct WrittenPhysics {
  /// See Pendulum::kind.
  std::size_t kind = 0;
  SystemPtr system;
  double gravity = 0;
  Vec2 pivot;
  Method method{};
  std::optional<double> step;
  /// The positions of the pendulums that its `like` and `start_from` name. They lead round in no circle.
  std::optional<std::size_t> like;
  std::optional<std::size_t> start_from;
  std::optional<ModeStart> mode;
};

/// One for each of the tables. The scene's pendulums must have their names.
[[nodiscard]] std::vector<WrittenPhysics> read_physics(const PendulumTables& tables, const Scene& scene);

}  // namespace pendula
