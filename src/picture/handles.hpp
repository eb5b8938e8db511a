#pragma once

#include <optional>
#include <vector>

#include <map>
#include <string>
#include "picture/stage/lens.hpp"
#include "scene/element.hpp"
#include "scene/member_id.hpp"
#include "shapes/geometry.hpp"

namespace pendula {

/// Where things are in one frame, for an editor to take hold of. All is in pixels.
struct Handles {
  struct Extent {
    const Element* element;
    /// Of a panel or chart, all its room. Of anything else, what it shows.
    Box box;
    /// For text, the point that its `position` would name.
    std::optional<Point> anchor;
    /// For a thing that is placed in a panel's metres: the keys that say where, each with its x and y or its
    /// y alone, and the pixels in a metre.
    std::map<std::string, std::vector<double>> in_metres;
    double scale = 0;
  };
  struct Bobs {
    MemberId member;
    /// The pivot first.
    std::vector<Point> points;
    /// From flat() metres about the pivot's rest.
    Transform view;
    /// Its focus is from there too.
    Stance stance;
    /// For each bob, the point that it hangs from, or else its own place.
    std::vector<Point> hinges;
    double bob_radius = 0;
  };
  struct Cells {
    const Element* map;
    Box area;
  };

  /// Back to front.
  std::vector<Extent> extents;
  std::vector<Bobs> pendulums;
  std::vector<Cells> maps;
};

}  // namespace pendula
