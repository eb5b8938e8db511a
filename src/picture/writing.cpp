#include "picture/writing.hpp"

#include <algorithm>

#include "scene/timeline.hpp"

namespace pendula {

Point aligned(const Lettering& text, Point at, Point anchor) {
  const Box box = text.line_box();
  return at - Point{box.left + anchor.x * box.width(), box.top + anchor.y * box.height()};
}

void write(DisplayList& list, const Lettering& text, Point offset, const Color& color, Presence presence,
           const Box& clip) {
  if (text.glyphs.empty() || !presence.visible()) return;
  const Backing& backing = text.backing;
  if (backing.plate)
    list.push_back(plate_behind(text.line_box().moved(offset), text,
                                presence.opacity * smoothstep(4 * presence.written), clip));
  const auto add_rim = [&](const SharedPath& outline, double opacity) {
    if (backing.outline > 0)
      list.push_back(
          {Figure{outline, offset, 2 * backing.outline}, backing.outline_color.faded(opacity), clip});
  };
  if (presence.written >= 1) {
    add_rim(text.whole, presence.opacity);
    for (const auto& [outline, tint] : text.runs)
      list.push_back({Figure{outline, offset}, tint.applied_to(color).faded(presence.opacity), clip});
    return;
  }
  DisplayList letters;
  // Each glyph's outline is drawn and then filled, while the next few are already under way.
  const auto count = static_cast<double>(text.glyphs.size());
  const double overlap = std::max(4.0, count / 4);
  for (std::size_t i = 0; i < text.glyphs.size(); ++i) {
    const double progress = (presence.written * (count - 1 + overlap) - static_cast<double>(i)) / overlap;
    if (progress <= 0) break;
    const double fill = smoothstep(2 * progress - 1);
    const Color ink = text.tints[i].applied_to(color).faded(presence.opacity);
    add_rim(text.glyphs[i], presence.opacity * fill);
    letters.push_back({Figure{text.glyphs[i], offset}, ink.faded(fill), clip});
    if (fill < 1) {
      letters.push_back({Figure{shared(text.glyphs[i]->beginning(2 * progress)), offset, text.size / 40},
                         ink.faded(1 - fill), clip});
    }
  }
  list.insert(list.end(), letters.begin(), letters.end());
}

Item plate_behind(const Box& box, const Lettering& text, double opacity, const Box& clip) {
  return filled(Path().rounded_rectangle(box.grown(text.padding()), 0.25 * text.size),
                text.backing.plate.value().faded(opacity), clip);
}

void add_faded(DisplayList& list, const DisplayList& items, double opacity) {
  for (const Item& item : items)
    list.push_back({item.shape, item.color.faded(opacity), item.clip, item.glow});
}

}  // namespace pendula
