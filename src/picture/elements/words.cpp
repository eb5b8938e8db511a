#include "picture/elements/words.hpp"

#include <algorithm>

namespace pendula {
namespace {

Lettering fitted(const Words& words, const std::optional<Vec2>& position, PictureBuilder& builder) {
  const Box frame = builder.frame();
  const double margin = position ? 0 : 60 * builder.unit;
  const Vec2 shares = position.value_or(Vec2{0.5, 0.5});
  const Point center{shares.x * frame.right, shares.y * frame.bottom};
  const double width =
      std::max(2 * (std::min(center.x, frame.right - center.x) - margin), frame.width() / 10);
  // Each line that was written as one has room, as far as the frame does.
  const double lines =
      words.text.tex ? 1 : 1 + static_cast<double>(std::ranges::count(words.text.source, '\n'));
  const double line_height = 1.3 * words.size * builder.unit;
  const auto texts = std::ranges::count_if(builder.scene.elements, [](const Element& element) {
    return is_text(element.slot) && !element.placed();
  });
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
  // A blank heading takes no room, but a blank caption keeps its row.
  if (text.glyphs.empty() && element.slot == Slot::heading) return [] {};
  return [&element, &builder, depth, text, color = words.color,
          request = builder.request_text(element, text.line_box(), text.ink)] {
    builder.add(element, depth,
                [text, color, origin = builder.placement(request).origin,
                 schedule = builder.schedule(element)](const Moment& moment, DisplayList& list) {
                  write(list, text, origin, color, schedule.at(moment));
                });
  };
}

}  // namespace pendula
