#include "picture/elements/live_number.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include "picture/quantities.hpp"
#include "picture/writing.hpp"

namespace pendula {

PictureBuilder::Finish prepare_number(const Element& element, const Readout& readout,
                                      const LiveNumber& number, PictureBuilder& builder) {
  const Quantity& quantity = readout.quantity;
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
  if (quantity.compound || number.has_gaps) glyphs['*'] = piece("—");
  double digit_width = 0;
  for (char digit = '0'; digit <= '9'; ++digit)
    digit_width = std::max(digit_width, (glyphs[digit] = piece(std::string(1, digit))).advance);
  const auto characters = [&readout](double value) {
    if (!std::isfinite(value)) return std::string("*");
    std::string text = decimal(value, readout.digits);
    return text.starts_with("−") ? text.replace(0, std::string_view("−").size(), "-") : text;
  };
  const auto width_of = [glyphs, digit_width](char c) {
    return c >= '0' ? digit_width : glyphs.at(c).advance;
  };
  double field = number.has_gaps ? width_of('*') : 0;
  for (const double extreme : {number.extent.low, number.extent.high}) {
    double width = 0;
    for (const char c : characters(extreme)) width += width_of(c);
    field = std::max(field, width);
  }
  const Lettering unit = piece(readout.unit.value_or(unit_of(quantity, language)));
  const double space = 0.3 * readout.size * builder.unit;
  Text words = readout.label.empty() ? Text{number.usual_label} : readout.label;
  words.style = style;
  const Lettering label = builder.letter(
      words, readout.size,
      (element.placed() ? builder.frame() : builder.safe_area()).width() - field - unit.advance - 2 * space);
  Lettering backed = label;
  backed.backing.plate = readout.label.style.backing.plate;
  const double number_end = label.advance + space + field;
  const double unit_start = number_end + (quantity.degrees ? 0 : space);
  const Box line = (number.icon && label.glyphs.empty() ? glyphs.at('0') : label).line_box();
  Box box{0, line.top, unit_start + unit.advance, line.bottom};
  const double side = 2.3 * readout.size * builder.unit;
  const double right = label.glyphs.empty() ? 0 : -space;
  // The middle of a stopwatch's face, below its crown, is level with the text.
  const Box square{right - side, box.center().y - 0.6 * side, right, box.center().y + 0.4 * side};
  if (number.icon) box.include(square);
  if (box.width() > builder.frame().width() + box.height())
    builder.warn(element.where, "this readout is wider than the frame",
                 "give it a smaller 'size' or fewer 'digits'");
  const auto paint = [=, &readout, schedule = builder.schedule(element)](Point at, const Moment& moment,
                                                                         DisplayList& list) {
    const Presence presence = schedule.at(moment);
    const Presence faded{presence.level()};
    if (backed.backing.plate && presence.visible())
      list.push_back(plate_behind(box.moved(at), backed, presence.level()));
    const auto first = std::ssize(list);
    write(list, label, at, readout.color, presence);
    write(list, unit, at + Point{unit_start, 0}, readout.color, faded);
    // Motion blur would mix its digits, so all the pictures of a frame show one value.
    const double value = number.value(moment.frame_time);
    const std::string text = characters(value);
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
    if (number.icon && presence.visible()) number.icon(value, square.moved(at), presence.level(), list);
  };
  return [&element, &builder, paint,
          request = builder.request_text(element, box.grown(backed.padding()), box.grown(backed.padding()))] {
    builder.add(element, {Depth::front},
                [paint, at = builder.placement(request).origin](const Moment& moment, DisplayList& list) {
                  paint(at, moment, list);
                });
  };
}

}  // namespace pendula
