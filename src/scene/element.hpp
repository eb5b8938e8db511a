#pragma once

#include <any>
#include <optional>
#include <string_view>

#include <vector>
#include "base/diagnostic.hpp"
#include "physics/vectors.hpp"
#include "scene/member_id.hpp"
#include "scene/range.hpp"
#include "scene/timing.hpp"

namespace pendula {

/// The part of the frame in which automatic layout puts an element.
enum class Slot {
  /// It goes with another element, and takes no room.
  attached,
  heading,
  /// In the centred rows below the heading.
  row,
  /// At the bottom, above or below those that are on screen at the same time.
  foot,
  panel,
  chart
};

constexpr bool is_text(Slot slot) { return slot == Slot::heading || slot == Slot::row || slot == Slot::foot; }

/// What all things on screen have, whatever their kind.
struct Element {
  /// Its identity: "caption" and 2 for the second [[caption]].
  std::string_view kind;
  int number = 1;
  /// Its position among all of the scene's.
  std::size_t index = 0;
  Location where;
  /// Empty unless the scene gives one.
  std::string name;
  Slot slot = Slot::attached;
  Timing timing;
  double opacity = 1;
  /// Either of these takes it out of its slot. A position is its centre, in fractions of the frame.
  std::optional<Place> place;
  std::optional<Vec2> position;
  /// The keys of its table that mean nothing with those that it has, as `window` on a time plot.
  std::vector<std::string_view> unsuited_keys;
  /// The kind's own, from its file in elements/.
  std::any value;

  [[nodiscard]] bool placed() const { return place || position; }
};

template <class Value>
struct Instance {
  const Element& element;
  const Value& value;
};

}  // namespace pendula
