#pragma once

#include <optional>

#include "base/context.hpp"
#include "scene/range.hpp"
#include "scene/timing.hpp"

namespace pendula {

struct Moment {
  double time;  // of the video
  double sim_time;
  const Context& context;
  /// Later than `time` in all but the last of the pictures that motion blur mixes.
  double frame_time = time;
};

/// How far something has appeared.
struct Presence {
  double opacity = 1;
  /// The share of text that has been written on.
  double written = 1;
  [[nodiscard]] bool visible() const { return opacity > 0 && written > 0; }
  /// The opacity of what cannot be written on, and fades in its place.
  [[nodiscard]] double level() const { return opacity * written; }
};

/// When something is drawn, and how strongly.
struct Schedule {
  Timing timing;
  /// For a member that is shown in turn with others.
  std::optional<Range> turn;
  double opacity = 1;
  [[nodiscard]] Presence at(const Moment& moment) const;
};

}  // namespace pendula
