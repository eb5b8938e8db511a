#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "picture/stage/lens.hpp"
#include "scene/element.hpp"
#include "scene/member_id.hpp"
#include "shapes/geometry.hpp"

namespace pendula {

struct HeldCameras;

/// Where things are in one frame, for an editor to take hold of. All is in pixels.
struct Handles {
  struct Extent {
    const Element* element;
    /// Of a panel or chart, all its room. Of anything else, what it shows.
    Box box;
    /// For text, the point that its `position` would name.
    std::optional<Point> anchor;
    /// For a thing that is placed by points of its own: their keys, each with its x and y or its y alone.
    std::map<std::string, std::vector<double>> points;
    /// The pixels in a metre, if those are in a panel's metres. Otherwise they are fractions of the frame.
    std::optional<double> scale;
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
  /// Of the panels and charts that the layout has placed, whether or not they are seen now.
  std::vector<Extent> rooms;
  std::shared_ptr<const HeldCameras> cameras;
};

}  // namespace pendula
