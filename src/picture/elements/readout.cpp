#include <algorithm>
#include <map>
#include <numbers>

#include "base/fingerprint.hpp"
#include "elements/readout.hpp"
#include "picture/builder.hpp"
#include "picture/elements/live_number.hpp"
#include "picture/quantities.hpp"

namespace pendula {
namespace {

/// An angle is wrapped to half a turn each way.
double reading_of(const Signal& signal, double time) {
  const Quantity& quantity = signal.quantity;
  return quantity.is_angle() ? std::remainder(signal(time), quantity.degrees ? 360 : 2 * std::numbers::pi)
                             : signal(time);
}

struct Readings {
  Range extent;
  /// Whether any frame has none.
  bool has_gaps = false;
};

Readings survey_readings(const Context& /*context*/, const Signal& signal, const FrameTimes& frames) {
  Readings found{
      extent_of([&](double time) { return reading_of(signal, time); }, 0, frames.timeline.sim_end())};
  const auto in_frame = [&](double time) {
    const double value = reading_of(signal, time);
    found.has_gaps = found.has_gaps || !std::isfinite(value);
    return value;
  };
  found.extent = found.extent.joined(shown_extent(in_frame, frames));
  return found;
}
constexpr CachedFunction readings_of{"readings", keep::on_disk_if_slow, survey_readings};

}  // namespace

PictureBuilder::Finish prepare_readout(const Element& element, const Readout& readout,
                                       PictureBuilder& builder, double most) {
  const Quantity& quantity = readout.quantity;
  const Scene& scene = builder.scene;
  std::map<MemberId, Signal> signals;
  std::vector<decltype(readings_of)::Call> calls;
  for (const MemberId id :
       quantity.needs_pendulum() ? scene.members_for(readout.of.a) : std::vector{readout.of.a})
    calls.emplace_back(signals[id] = builder.motion.signal(quantity, {id, readout.of.b}),
                       frame_times_of(scene));
  LiveNumber number{.extent = {INFINITY, -INFINITY},
                    .usual_label = symbol_of(quantity, scene.language) + " ="};
  for (const Cached<Readings>& readings : readings_of.each(builder.context, "finding ranges", calls)) {
    number.extent = number.extent.joined(readings->extent);
    number.has_gaps = number.has_gaps || readings->has_gaps;
  }
  // There is no period before the first swing is over.
  if (number.has_gaps && !quantity.variable.needs_history)
    builder.parts.warnings.push_back(gap_warning(quantity, element.where));
  number.value = [signals, most, &readout, &scene](double time) {
    const MemberId shown = signals.size() > 1 ? scene.shown_member(readout.of.a, time) : readout.of.a;
    return std::min(reading_of(signals.at(shown), scene.timeline.sim_time(time)), most);
  };
  return prepare_number(element, readout, number, builder);
}

PictureBuilder::Finish prepare(const std::vector<Instance<Readout>>& readouts, PictureBuilder& builder) {
  return prepare_each(readouts, [&](const Element& element, const Readout& readout) {
    return prepare_readout(element, readout, builder);
  });
}

}  // namespace pendula
