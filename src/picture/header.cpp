// The legend and the readouts, in centred rows below the title.
#include <map>
#include <numbers>

#include "picture/elements.hpp"
#include "picture/quantities.hpp"

namespace pendula {
namespace {

constexpr double legend_size = 36;

/// Something to put in a row. It is drawn from its left end on the baseline.
struct Entry {
  double width = 0;
  Box extent;
  std::function<void(Point, const Moment&, DisplayList&)> draw;
};

Entry legend_entry(const PictureBuilder& builder, std::size_t index, double room) {
  const Pendulum& pendulum = builder.scene.pendulums[index];
  const double radius = 9.5 * builder.unit;
  const bool family = pendulum.members.size() > 1;
  const std::size_t dots = std::min<std::size_t>(pendulum.members.size(), 7);
  std::vector<Color> colors;
  for (std::size_t i = 0; i < dots; ++i)
    colors.push_back(
        color_of(builder.scene, {index, family ? i * (pendulum.members.size() - 1) / (dots - 1) : 0}));
  const double swatch = radius * (static_cast<double>(dots) + 2.3);
  const Text label = pendulum.label.empty() ? Text{pendulum.name, false, pendulum.where} : pendulum.label;
  const Lettering text = builder.letter(label, legend_size, room - swatch, 2 * legend_size * builder.unit);
  return {swatch + text.ink.width(), text.line_box(),
          [=, dot = shared(Path().circle({}, radius)), ink = builder.scene.theme.ink](Point at, const Moment&,
                                                                                      DisplayList& list) {
            for (std::size_t i = 0; i < dots; ++i) {
              list.push_back({Figure{dot, at + Point{radius * static_cast<double>(i + 1), -0.27 * text.size}},
                              colors[i]});
            }
            write(list, text, at + Point{swatch - text.ink.left, 0}, ink);
          }};
}

Entry readout_entry(const PictureBuilder& builder, const Readout& readout, double room) {
  const Quantity& quantity = readout.quantity;
  const auto value = [&motion = builder.motion, &readout, &quantity](double time) {
    if (quantity.kind == Quantity::Kind::separation) return motion.separation(readout.of, time);
    const double raw = motion.value(quantity, readout.of.a, time);
    return quantity.kind == Quantity::Kind::theta
               ? std::remainder(raw, quantity.degrees ? 360 : 2 * std::numbers::pi)
               : raw;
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
                     room - field - unit.advance - 2 * space);
  const double number_end = label.advance + space + field;
  const double unit_start = number_end + (quantity.degrees ? 0 : space);
  return {unit_start + unit.advance, label.line_box(),
          [=, &readout, schedule = builder.schedule(readout.timing)](Point at, const Moment& moment,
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
          }};
}

}  // namespace

Element header_element(const PictureBuilder& builder, Box& room) {
  const Scene& scene = builder.scene;
  std::vector<Entry> flowing;
  std::vector<std::pair<Entry, Point>> placed;
  const bool labelled =
      std::ranges::any_of(scene.pendulums, [](const Pendulum& p) { return !p.label.empty(); });
  for (std::size_t i = 0; scene.arrangement.legend && i < scene.pendulums.size(); ++i) {
    if (!labelled || !scene.pendulums[i].label.empty())
      flowing.push_back(legend_entry(builder, i, room.width()));
  }
  for (const Readout& readout : scene.readouts) {
    Entry entry = readout_entry(builder, readout, builder.frame().width());
    if (entry.width > builder.frame().width() + entry.extent.height()) {
      builder.warnings.push_back(warning(readout.timing.where, "this readout is wider than the frame",
                                         "give it a smaller 'size' or fewer 'digits'"));
    }
    if (readout.position) {
      const Box extent{0, entry.extent.top, entry.width, entry.extent.bottom};
      Point at = builder.point_of(*readout.position) - extent.center();
      at = at + extent.moved(at).way_into(builder.frame());
      builder.fixed_texts.push_back({extent.moved(at), builder.schedule(readout.timing)});
      placed.emplace_back(entry, at);
    } else {
      flowing.push_back(std::move(entry));
    }
  }
  const double gap = 60 * builder.unit;
  for (std::size_t first = 0, end = 0; first < flowing.size(); first = end) {
    double width = -gap;
    Box extent;
    for (; end < flowing.size() && (end == first || width + gap + flowing[end].width <= room.width());
         ++end) {
      width += gap + flowing[end].width;
      extent.include(flowing[end].extent);
    }
    Point pen{room.center().x - width / 2, room.top + 12 * builder.unit - extent.top};
    for (std::size_t i = first; i < end; pen.x += flowing[i++].width + gap)
      placed.emplace_back(flowing[i], pen);
    room.top = pen.y + extent.bottom + 8 * builder.unit;
  }
  return [placed](const Moment& moment, DisplayList& list) {
    for (const auto& [entry, at] : placed) entry.draw(at, moment, list);
  };
}

}  // namespace pendula
