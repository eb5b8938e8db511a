#include "picture/elements/words.hpp"

#include <algorithm>

namespace pendula {
namespace {

Lettering fitted(const Words& words, const std::optional<Vec2>& position, PictureBuilder& builder) {
  const Box frame = position ? builder.frame() : builder.safe_area();
  const Backing& backing = words.text.style.backing;
  const double margin =
      ((position ? 0 : text_margin) + backing.outline + (backing.plate ? 0.3 * words.size : 0)) *
      builder.unit;
  const Point center =
      position ? Point{position->x * frame.right, position->y * frame.bottom} : frame.center();
  const Alignment side = position ? words.text.style.alignment : Alignment::center;
  const double to_left = center.x - frame.left;
  const double to_right = frame.right - center.x;
  const double room = side == Alignment::center ? 2 * std::min(to_left, to_right)
                      : side == Alignment::left ? to_right
                                                : to_left;
  const double width = std::max(room - 2 * margin, frame.width() / 10);
  // Each line that was written as one has room, as far as the frame does.
  const double lines = words.text.form == Text::Form::tex
                           ? 1
                           : 1 + static_cast<double>(std::ranges::count(words.text.source, '\n'));
  const double line_height = 1.3 * words.size * builder.unit;
  const auto texts = std::ranges::count_if(
      builder.scene.elements, [](const Element& other) { return is_text(other.slot) && !other.placed(); });
  const double most =
      position ? 2 * std::min(center.y, frame.bottom - center.y) : frame.height() * (texts > 1 ? 0.3 : 0.5);
  const double height = std::min(
      frame.height(), std::max({0.2 * frame.height(), line_height, std::min(lines * line_height, most)}));
  return builder.letter(words.text, words.size, width, height);
}

}  // namespace

PictureBuilder::Finish prepare_words(const Element& element, const Words& words, Depth depth,
                                     PictureBuilder& builder) {
  const Lettering text = fitted(words, element.position, builder);
  if (text.size > 0) builder.parts.line_counts.push_back(std::lround(text.line_box().bottom / text.size));
  // A blank heading takes no room, but a blank caption keeps its row.
  if (text.glyphs.empty() && element.slot == Slot::heading) return [] {};
  return [&element, &builder, depth, text, color = words.color,
          request = builder.request_text(
              element, text.line_box().grown(text.padding()),
              text.backing.plate ? text.line_box().grown(text.padding()) : text.ink.grown(text.padding()),
              words.text.style.alignment)] {
    builder.add(element, depth,
                [text, color, origin = builder.placement(request).origin,
                 schedule = builder.schedule(element)](const Moment& moment, DisplayList& list) {
                  write(list, text, origin, color, schedule.at(moment));
                });
  };
}

}  // namespace pendula
