#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "scene/scene.hpp"
#include "shapes/geometry.hpp"

namespace pendula {

/// What an element, or one entry of it, asks of the layout.
struct LayoutRequest {
  Slot slot = Slot::attached;
  std::optional<Place> place;
  std::optional<Vec2> position;
  /// For text, its lines about its origin, in pixels. For a panel or chart, only its shape matters.
  Box extent;
  Box ink;
  /// When it is on screen.
  double from = 0;
  double to = 0;
  /// Charts of a lower rank come first, and so do the rows of the foot.
  int rank = 0;
  Alignment alignment = Alignment::center;
  /// The seconds that it takes to come or go.
  double transition = 0;
  /// Whether a panel or chart leaves its room to the others for now.
  bool is_away = false;

  [[nodiscard]] bool placed() const { return place || position; }
  /// Whether both are on screen for longer than one takes to fade into the other.
  [[nodiscard]] bool lingers_with(const LayoutRequest& other) const {
    if (from >= other.to || other.from >= to) return false;
    const bool handed_over = (from < other.from) == (to < other.to) && from != other.from && to != other.to;
    return !handed_over || std::min(to, other.to) - std::max(from, other.from) >
                               std::max(transition, other.transition) + 1e-9;
  }
  [[nodiscard]] auto fields() const {
    return std::tuple(slot, place, position.has_value(), position.value_or(Vec2{}).x,
                      position.value_or(Vec2{}).y, extent, ink, from, to, rank, alignment, transition,
                      is_away);
  }
};

struct Placement {
  /// For text.
  Point origin;
  /// The ink of text, or all of a panel or chart.
  Box box;
};

struct Layout {
  /// One for each request.
  std::vector<Placement> placements;
  /// Whether the text leaves enough of the frame for anything else.
  bool has_room = true;
};

/// Points kept clear round the frame.
constexpr double frame_margin = 32;
/// The same beside a title or caption.
constexpr double text_margin = 60;

/// In whole pixels.
[[nodiscard]] Box box_of(const Place& place, const Box& frame);

/// The heading, the rows and the foot take what they need, and panels and charts share the rest.
[[nodiscard]] Layout lay_out(const std::vector<LayoutRequest>& requests, const Box& frame, double unit,
                             const Arrangement& arrangement);

}  // namespace pendula
