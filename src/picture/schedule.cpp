#include "picture/schedule.hpp"

#include <algorithm>

#include "scene/timeline.hpp"

namespace pendula {

Presence Schedule::at(const Moment& moment) const {
  const double time = moment.time;
  // What comes or goes at a stroke does so for a whole frame, and is not blurred.
  const auto clock = [&](Transition transition) {
    return transition == Transition::none ? moment.frame_time : time;
  };
  if (clock(timing.enter) < timing.from || clock(timing.exit) >= timing.to) return {0, 0};
  Presence presence;
  const double span = std::min(timing.transition, (timing.to - timing.from) / 2);
  const auto apply = [&](Transition transition, double seconds) {
    if (seconds >= span) return;
    if (transition == Transition::fade) presence.opacity = smoothstep(seconds / span);
    if (transition == Transition::write) presence.written = seconds / span;
  };
  apply(timing.enter, time - timing.from);
  apply(timing.exit, timing.to - time);
  if (turn) {
    // Half of one's fading out lies over half of the next one's fading in.
    const double fade = std::min(0.2, (turn->high - turn->low) / 2);
    presence.opacity *=
        fade > 0 ? smoothstep((time - turn->low) / fade + 0.5) * smoothstep((turn->high - time) / fade + 0.5)
                 : 0;
  }
  presence.opacity *= opacity;
  return presence;
}

}  // namespace pendula
