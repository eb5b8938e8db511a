#pragma once

#include <vector>

#include "physics/system.hpp"

namespace pendula {

/// A chain at its place in a scene.
struct HungSystem {
  SystemPtr system;
  State start;
  Vec2 pivot;
};

/// It joins the last bobs of two systems, by their positions in a list.
struct JoiningSpring {
  std::size_t a = 0;
  std::size_t b = 0;
  double stiffness = 0;  // N/m
  double length = 0;     // at rest
};

/// Why no spring can pull a system, as in "is measured", or nothing if one can.
[[nodiscard]] std::string obstacle_to_spring(const System& system);

/// Where the last bob of one that a spring can pull hangs without it, from its pivot.
[[nodiscard]] Vec2 hanging_tip(const System& system);

/// The same systems, each as a part of one System::whole().
[[nodiscard]] std::vector<SystemPtr> joined_by(const std::vector<JoiningSpring>& springs,
                                               const std::vector<HungSystem>& parts);

}  // namespace pendula
