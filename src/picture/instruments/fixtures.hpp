#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>
#include "picture/stage/panel_parts.hpp"

namespace pendula {

/// A thing that stands still in the panels of some pendulums.
struct Fixture {
  using Draw = std::function<void(const Lens&, DisplayList&)>;

  std::vector<std::size_t> pendulums;
  /// See Handles::Extent.
  std::map<std::string, std::vector<double>> in_metres;
  bool is_in_front = false;
  /// Gives its drawing in one panel.
  std::function<Draw(const Viewport&)> prepare;
};

void add_fixture(const Element& element, const Fixture& fixture, PictureBuilder& builder);

/// Holds the protractors, rulers and height lines of a panel.
[[nodiscard]] StageRegion instrument_extent(const Panel& panel, const Scene& scene);

}  // namespace pendula
