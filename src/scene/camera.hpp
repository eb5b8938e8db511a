#pragma once

#include <optional>
#include <vector>

#include "base/diagnostic.hpp"
#include "scene/pendulum.hpp"

namespace pendula {

/// What a camera looks at. What is left out is chosen to fit the pendulums.
struct Shot {
  struct Follow {
    MemberId of;
    std::size_t bob = 0;
  };
  std::optional<Vec2> center;
  std::optional<Follow> follow;
  std::optional<double> height;
  double zoom = 0;
  /// Round the vertical from the front, and up from the level.
  double azimuth = 0;
  double elevation = 0;
  /// From the point that it looks at.
  std::optional<double> distance;
};

struct Camera {
  struct Move {
    double at = 0;
    double ease = 0;
    Shot shot;
    Location where;
  };
  /// What an automatic view holds: all that the energy could reach, or the motion that is shown. With `fill`
  /// that takes the whole height, and the view moves sideways to keep it in.
  enum class Fit { reach, motion, fill };

  Shot shot;
  std::vector<Move> moves;
  /// For the scene's camera, whether any element looks through it.
  bool in_use = false;
  Fit fit{};
  /// Added to the azimuth in each second of the video.
  double orbit = 0;

  /// Whether it changes with the video's time, and not only with the motion.
  [[nodiscard]] bool moves_by_itself() const { return !moves.empty() || orbit != 0; }
};

}  // namespace pendula
