#pragma once

#include <map>
#include <memory>
#include "motion/grid_motion.hpp"
#include "picture/axes.hpp"
#include "picture/maps/coloring.hpp"
#include "picture/maps/route.hpp"

namespace pendula {

/// All that a map's painters draw from, besides the time and their place on its route. They see nothing else
/// of the scene, so this is the whole of what identifies its frames.
struct MapLook {
  /// At its first view.
  StartGrid grid;
  Stepping stepping;
  MapColoring coloring;
  std::optional<Size> pendulums;
  double glow = 0;
  /// Pixels in a point.
  double unit = 1;
  Color background;
  Color rod;
  Color ink;
  Color faint_ink;
};

/// All that the consumers of one map share.
struct MapSetting {
  MapLook look;
  MapRoute route;
  CrowdDemand demand;
  /// The last video time at which its small pendulums are needed, which is infinite if it never moves.
  double lattice_until = INFINITY;
};

}  // namespace pendula
