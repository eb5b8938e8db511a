#include "picture/elements/scale_bars.hpp"

#include <algorithm>
#include <array>

#include "picture/axes.hpp"
#include "picture/elements/arrows.hpp"
#include "picture/layout.hpp"
#include "picture/ticks.hpp"
#include "picture/writing.hpp"

namespace pendula {

std::vector<Box> add_scale_bars(const std::vector<Instance<Annotation>>& annotations, const PanelView& view,
                                const Box& bounds, PictureBuilder& builder) {
  const double unit = builder.unit;
  const Box room = bounds.within(builder.frame().grown(-2 * frame_margin * unit)).grown(-8 * unit);
  std::vector<Box> taken;
  for (const bool forces : {true, false}) {
    const Instance<Annotation>* first = nullptr;
    std::vector<std::array<Schedule, 2>> schedules;
    for (const Instance<Annotation>& one : annotations) {
      if (!one.value.has_scale_bar() || one.value.is_force() != forces ||
          std::ranges::count(view.panel->pendulums, one.value.of.pendulum) == 0)
        continue;
      if (first == nullptr) first = &one;
      schedules.push_back({builder.schedule(one.element), builder.pendulum_schedule(one.value.of.pendulum)});
    }
    if (first == nullptr) continue;
    const double scale = arrow_scale(first->value, builder);
    // A round amount whose bar is at most this long under the closest camera.
    const double longest = std::min(260 * unit, room.width() / 3);
    const double amount = round_step(longest / 2.5 / view.viewport.largest_scale() * scale);
    const Language& language = builder.scene.language;
    const Lettering text = builder.letter(
        language.number(tick_at(amount, Scale::linear).label) + " " + language.unit(forces ? "N" : "m/s²"),
        axis_name_size);
    const Point start{room.left, (taken.empty() ? room.bottom : taken.back().top - 16 * unit) - 8 * unit};
    const Point origin = aligned(text, start - Point{0, 16 * unit}, {0, 1});
    taken.push_back(text.line_box().moved(origin));
    taken.back().include(start + Point{amount / scale * view.viewport.largest_scale(), 8 * unit});
    builder.add(
        first->element, view.depth,
        timed(view.schedule, [=, viewport = view.viewport, ink = builder.scene.theme.faint_ink](
                                 const Moment& moment, DisplayList& list) {
          double level = 0;
          for (const auto& [own, host] : schedules)
            level = std::max(level, own.at(moment).level() * host.at(moment).level());
          if (level == 0) return;
          const Point end =
              start + Point{amount / scale * viewport.at(moment.time, moment.sim_time).scale(), 0};
          const Point tick{0, 7 * unit};
          list.push_back(stroked(
              Path().segment(start, end).segment(start - tick, start + tick).segment(end - tick, end + tick),
              2.5 * unit, ink.faded(level)));
          write(list, text, origin, ink, {level});
        }));
  }
  return taken;
}

}  // namespace pendula
