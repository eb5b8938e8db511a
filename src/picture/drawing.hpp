#pragma once

#include <functional>
#include <string>

#include "base/fingerprint.hpp"
#include "picture/schedule.hpp"
#include "scene/element.hpp"
#include "shapes/display_list.hpp"

namespace pendula {

/// Adds shapes for a moment, and gives the same ones for the same moment.
using Painter = std::function<void(const Moment&, DisplayList&)>;

/// Bytes that differ whenever what a painter adds could.
using Identity = std::function<std::string(const Moment&)>;

/// Back to front: by tier, then by order, then as they were added.
struct Depth {
  enum Tier { behind = 0, panels = 100, charts = 200, front = 300 };
  int tier = front;
  double order = 0;
  auto operator<=>(const Depth&) const = default;
};

/// A part of the picture.
struct Drawing {
  const Element* element;
  Depth depth;
  /// Consumers share it. It is empty for a sequential drawing, which has the other two.
  Painter painter;
  /// Makes a painter for one consumer. It keeps a cursor, which no other consumer sees.
  std::function<Painter()> open;
  /// Such a painter costs too much to be asked what it shows.
  Identity identity;
};

/// What `painter` draws, as far as a schedule has it on screen.
inline Painter timed(const Schedule& schedule, Painter painter) {
  return [schedule, painter = std::move(painter)](const Moment& moment, DisplayList& list) {
    const double level = schedule.at(moment).level();
    std::size_t item = list.size();
    if (level > 0) painter(moment, list);
    for (; item < list.size(); ++item) list[item].color.alpha *= level;
  };
}

inline Identity timed_identity(const Schedule& schedule, Identity identity) {
  return [schedule, identity = std::move(identity)](const Moment& moment) {
    const double level = schedule.at(moment).level();
    return level > 0 ? fingerprint(level, identity(moment)) : "";
  };
}

inline Painter still(DisplayList items) {
  return [items = std::move(items)](const Moment&, DisplayList& list) {
    list.insert(list.end(), items.begin(), items.end());
  };
}

}  // namespace pendula
