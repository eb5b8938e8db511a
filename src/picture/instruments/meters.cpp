// The stopwatch, the swing counter and the live period.
#include "elements/instruments/meters.hpp"
#include <fmt/format.h>
#include <algorithm>
#include <climits>
#include <cmath>
#include <map>
#include <numbers>
#include "base/text.hpp"
#include "physics/measures/history.hpp"
#include "picture/elements/live_number.hpp"

namespace pendula {
namespace {

/// The simulated times at which it starts and stops, for one member. Either may be infinite.
Range running_times(const Instance<Stopwatch>& instance, MemberId id, PictureBuilder& builder) {
  const Stopwatch& watch = instance.value;
  const Timeline& timeline = builder.scene.timeline;
  const double turn = builder.scene.member(id).turn.value_or(Range{}).low;
  Range times{timeline.sim_time(std::min(std::max(watch.start, turn), builder.scene.duration)),
              watch.stop && *watch.stop < builder.scene.duration ? timeline.sim_time(*watch.stop) : INFINITY};
  if (!watch.looks_ahead()) return times;
  std::vector<double> ends = swing_ends(builder.motion[id]);
  ends.insert(ends.begin(), 0);
  const std::size_t first =
      watch.start_swings ? *watch.start_swings : std::ranges::lower_bound(ends, times.low) - ends.begin();
  const auto end_of = [&](std::size_t count) { return count < ends.size() ? ends[count] : INFINITY; };
  times.low = end_of(first);
  if (watch.swings) times.high = end_of(first + *watch.swings);
  if (end_of(first + watch.swings.value_or(0)) > builder.motion.end())
    builder.warn(instance.element.where,
                 fmt::format(R"(this stopwatch never {}, since "{}" makes only {} within the video)",
                             std::isinf(times.low) ? "starts" : "stops", builder.scene.name_of(id),
                             counted(std::ssize(ends) - 1, "swing")),
                 "make the 'duration' longer");
  return times;
}

/// Its hand goes round in ten seconds.
void draw_dial(double seconds, const Box& square, const Color& ink, const Color& hand, DisplayList& list) {
  const double radius = 0.39 * square.height();
  const Point center{square.center().x, square.bottom - 1.08 * radius};
  const auto at = [&](double turns, double share) {
    return center +
           share * radius *
               Point{std::sin(2 * std::numbers::pi * turns), -std::cos(2 * std::numbers::pi * turns)};
  };
  Path marks;
  for (int second = 0; second < 10; ++second) marks.segment(at(second / 10.0, 0.7), at(second / 10.0, 0.84));
  const Point crown = at(0, 1.32);
  list.push_back(stroked(Path()
                             .circle(center, radius)
                             .segment(at(0, 1), crown)
                             .segment(crown - Point{0.2 * radius, 0}, crown + Point{0.2 * radius, 0}),
                         0.12 * radius, ink));
  list.push_back(stroked(std::move(marks), 0.06 * radius, ink));
  list.push_back(
      stroked(Path().segment(at(seconds / 10, -0.15), at(seconds / 10, 0.76)), 0.11 * radius, hand));
}

}  // namespace

PictureBuilder::Finish prepare(const std::vector<Instance<Stopwatch>>& watches, PictureBuilder& builder) {
  return prepare_each(watches, [&](const Element& element, const Stopwatch& watch) {
    const Scene& scene = builder.scene;
    const MemberId of = watch.readout.of.a;
    std::map<MemberId, Range> running;
    LiveNumber number;
    for (const MemberId id : scene.members_for(of)) {
      const Range times = running[id] = running_times({element, watch}, id, builder);
      number.extent.high =
          std::max(number.extent.high, std::min(times.high, builder.motion.end()) - times.low);
    }
    number.value = [running, of, &scene](double time) {
      const Range times = running.at(scene.shown_member(of, time));
      return std::max(std::min(scene.timeline.sim_time(time), times.high) - times.low, 0.0);
    };
    number.icon = [ink = watch.readout.color, hand = color_of(scene, of)](double seconds, const Box& square,
                                                                          double opacity, DisplayList& list) {
      draw_dial(seconds, square, ink.faded(opacity), hand.faded(opacity), list);
    };
    return prepare_number(element, watch.readout, number, builder);
  });
}

PictureBuilder::Finish prepare(const std::vector<Instance<SwingCount>>& counts, PictureBuilder& builder) {
  return prepare_each(counts, [&](const Element& element, const SwingCount& count) {
    return prepare_readout(element, count.readout, builder, count.most.value_or(INT_MAX));
  });
}

PictureBuilder::Finish prepare(const std::vector<Instance<LivePeriod>>& periods, PictureBuilder& builder) {
  return prepare_each(periods, [&](const Element& element, const LivePeriod& period) {
    return prepare_readout(element, period.readout, builder);
  });
}

}  // namespace pendula
