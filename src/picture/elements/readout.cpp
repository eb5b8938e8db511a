#include <algorithm>
#include <map>
#include <numbers>

#include "base/fingerprint.hpp"
#include "elements/readout.hpp"
#include "picture/builder.hpp"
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

PictureBuilder::Finish prepare_readout(const Element& element, const Readout& readout,
                                       PictureBuilder& builder) {
  const Quantity& quantity = readout.quantity;
  const Scene& scene = builder.scene;
  std::map<MemberId, Signal> signals;
  std::vector<decltype(readings_of)::Call> calls;
  for (const MemberId id :
       quantity.needs_pendulum() ? scene.members_for(readout.of.a) : std::vector{readout.of.a})
    calls.emplace_back(signals[id] = builder.motion.signal(quantity, {id, readout.of.b}),
                       frame_times_of(scene));
  const Language& language = builder.scene.language;
  // One plate lies behind all its pieces.
  TextStyle style = readout.label.style;
  style.backing.plate.reset();
  const auto piece = [&](const std::string& text) {
    return builder.letter({.source = text, .style = style}, readout.size, INFINITY,
                          1.2 * readout.size * builder.unit);
  };
  // Every digit gets the same width, and the number is set from its right end, so that nothing jitters.
  std::map<char, Lettering> glyphs{{'.', piece(language.number("."))}, {'-', piece("−")}};
  // What stands in for a value that is not finite.
  if (quantity.compound) glyphs['*'] = piece("—");
  double digit_width = 0;
  for (char digit = '0'; digit <= '9'; ++digit)
    digit_width = std::max(digit_width, (glyphs[digit] = piece(std::string(1, digit))).advance);
  const auto characters = [&readout](double number) {
    if (!std::isfinite(number)) return std::string("*");
    std::string text = decimal(number, readout.digits);
    return text.starts_with("−") ? text.replace(0, std::string_view("−").size(), "-") : text;
  };
  const auto width_of = [glyphs, digit_width](char c) {
    return c >= '0' ? digit_width : glyphs.at(c).advance;
  };
  Range extent{INFINITY, -INFINITY};
  bool has_gaps = false;
  for (const Cached<Readings>& readings : readings_of.each(builder.context, "finding ranges", calls)) {
    extent = extent.joined(readings->extent);
    has_gaps = has_gaps || (quantity.compound && readings->has_gaps);
  }
  if (has_gaps) builder.parts.warnings.push_back(gap_warning(quantity, element.where));
  double field = has_gaps ? width_of('*') : 0;
  for (const double extreme : {extent.low, extent.high}) {
    double width = 0;
    for (const char c : characters(extreme)) width += width_of(c);
    field = std::max(field, width);
  }
  const Lettering unit = piece(readout.unit.value_or(unit_of(quantity, language)));
  const double space = 0.3 * readout.size * builder.unit;
  Text words = readout.label.empty() ? Text{symbol_of(quantity, language) + " ="} : readout.label;
  words.style = style;
  const Lettering label = builder.letter(
      words, readout.size,
      (element.placed() ? builder.frame() : builder.safe_area()).width() - field - unit.advance - 2 * space);
  Lettering backed = label;
  backed.backing.plate = readout.label.style.backing.plate;
  const double number_end = label.advance + space + field;
  const double unit_start = number_end + (quantity.degrees ? 0 : space);
  const Box box{0, label.line_box().top, unit_start + unit.advance, label.line_box().bottom};
  if (box.width() > builder.frame().width() + box.height())
    builder.warn(element.where, "this readout is wider than the frame",
                 "give it a smaller 'size' or fewer 'digits'");
  const auto paint = [=, &readout, &scene, schedule = builder.schedule(element)](
                         Point at, const Moment& moment, DisplayList& list) {
    const Presence presence = schedule.at(moment);
    const Presence faded{presence.level()};
    if (backed.backing.plate && presence.visible())
      list.push_back(plate_behind(box.moved(at), backed, presence.level()));
    const auto first = std::ssize(list);
    write(list, label, at, readout.color, presence);
    write(list, unit, at + Point{unit_start, 0}, readout.color, faded);
    // Motion blur would mix its digits, so all the pictures of a frame show one value.
    const double time = moment.frame_time;
    const MemberId shown = signals.size() > 1 ? scene.shown_member(readout.of.a, time) : readout.of.a;
    const std::string text = characters(reading_of(signals.at(shown), scene.timeline.sim_time(time)));
    double pen = number_end;
    for (auto c = text.rbegin(); c != text.rend(); ++c) {
      pen -= width_of(*c);
      write(list, glyphs.at(*c), at + Point{pen + (width_of(*c) - glyphs.at(*c).advance) / 2, 0},
            readout.color, faded);
    }
    // No piece's rim may cover its neighbour.
    const auto is_rim = [&](const Item& item) {
      return label.backing.outline > 0 && std::get<Figure>(item.shape).width == 2 * label.backing.outline;
    };
    std::stable_partition(list.begin() + first, list.end(), is_rim);
  };
  return [&element, &builder, paint,
          request = builder.request_text(element, box.grown(backed.padding()), box.grown(backed.padding()))] {
    builder.add(element, {Depth::front},
                [paint, at = builder.placement(request).origin](const Moment& moment, DisplayList& list) {
                  paint(at, moment, list);
                });
  };
}

}  // namespace

PictureBuilder::Finish prepare(const std::vector<Instance<Readout>>& readouts, PictureBuilder& builder) {
  return prepare_each(readouts, [&](const Element& element, const Readout& readout) {
    return prepare_readout(element, readout, builder);
  });
}

}  // namespace pendula
