#include <algorithm>
#include <map>
#include <numbers>

#include "picture/builder.hpp"
#include "picture/quantities.hpp"
#include "scene/elements/readout.hpp"

namespace pendula {
namespace {

PictureBuilder::Finish prepare_readout(const Element& element, const Readout& readout,
                                       PictureBuilder& builder) {
  const Quantity& quantity = readout.quantity;
  const auto value = [&motion = builder.motion, &readout, &quantity](double time) {
    const double raw = motion.value(quantity, readout.of, time);
    return quantity.is_angle() ? std::remainder(raw, quantity.degrees ? 360 : 2 * std::numbers::pi) : raw;
  };
  // Every digit gets the same width, and the number is set from its right end, so that nothing jitters.
  std::map<char, Lettering> glyphs{{'.', builder.letter(".", readout.size)},
                                   {'-', builder.letter("−", readout.size)}};
  double digit_width = 0;
  for (char digit = '0'; digit <= '9'; ++digit) {
    digit_width =
        std::max(digit_width, (glyphs[digit] = builder.letter(std::string(1, digit), readout.size)).advance);
  }
  const auto characters = [&readout](double number) {
    std::string text = decimal(number, readout.digits);
    return text.starts_with("−") ? text.replace(0, std::string_view("−").size(), "-") : text;
  };
  const auto width_of = [glyphs, digit_width](char c) {
    return c >= '0' ? digit_width : glyphs.at(c).advance;
  };
  const Range extent = extent_of(value, 0, builder.motion.end()).joined(shown_extent(value, builder.scene));
  double field = 0;
  for (const double extreme : {extent.low, extent.high}) {
    double width = 0;
    for (const char c : characters(extreme)) width += width_of(c);
    field = std::max(field, width);
  }
  const Lettering unit = builder.letter(unit_of(quantity), readout.size);
  const double space = 0.3 * readout.size * builder.unit;
  const Lettering label =
      builder.letter(readout.label.empty() ? Text{symbol_of(quantity) + " ="} : readout.label, readout.size,
                     builder.frame().width() - field - unit.advance - 2 * space);
  const double number_end = label.advance + space + field;
  const double unit_start = number_end + (quantity.degrees ? 0 : space);
  const Box box{0, label.line_box().top, unit_start + unit.advance, label.line_box().bottom};
  if (box.width() > builder.frame().width() + box.height())
    builder.warn(element.where, "this readout is wider than the frame",
                 "give it a smaller 'size' or fewer 'digits'");
  const auto paint = [=, &readout, schedule = builder.schedule(element)](Point at, const Moment& moment,
                                                                         DisplayList& list) {
    const Presence presence = schedule.at(moment);
    const Presence faded{presence.opacity * presence.written};
    write(list, label, at, readout.color, presence);
    write(list, unit, at + Point{unit_start, 0}, readout.color, faded);
    const std::string text = characters(value(moment.sim_time));
    double pen = number_end;
    for (auto c = text.rbegin(); c != text.rend(); ++c) {
      pen -= width_of(*c);
      write(list, glyphs.at(*c), at + Point{pen + (width_of(*c) - glyphs.at(*c).advance) / 2, 0},
            readout.color, faded);
    }
  };
  return [&element, &builder, paint, request = builder.request_text(element, box, box)] {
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
