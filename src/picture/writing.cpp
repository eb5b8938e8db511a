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
  const Color ink = color.faded(presence.opacity);
  if (presence.written >= 1) {
    list.push_back({Figure{text.whole, offset}, ink, clip});
    return;
  }
  // Each glyph's outline is drawn and then filled, while the next few are already under way.
  const auto count = static_cast<double>(text.glyphs.size());
  const double overlap = std::max(4.0, count / 4);
  for (std::size_t i = 0; i < text.glyphs.size(); ++i) {
    const double progress = (presence.written * (count - 1 + overlap) - static_cast<double>(i)) / overlap;
    if (progress <= 0) break;
    const double fill = smoothstep(2 * progress - 1);
    list.push_back({Figure{text.glyphs[i], offset}, ink.faded(fill), clip});
    if (fill < 1) {
      list.push_back({Figure{shared(text.glyphs[i]->beginning(2 * progress)), offset, text.size / 40},
                      ink.faded(1 - fill), clip});
    }
  }
}

void add_faded(DisplayList& list, const DisplayList& items, double opacity) {
  for (const Item& item : items) list.push_back({item.shape, item.color.faded(opacity), item.clip});
}

}  // namespace pendula
