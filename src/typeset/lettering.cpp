#include "typeset/lettering.hpp"

namespace pendula {

Lettering::Lettering(const std::vector<Path>& outlines, double scale, double unscaled_advance,
                     double font_size)
    : advance(unscaled_advance * scale), size(font_size) {
  Path all;
  for (const Path& outline : outlines) {
    if (outline.empty()) continue;
    glyphs.push_back(shared(Path().append(outline, {{}, scale})));
    all.append(*glyphs.back());
  }
  if (!all.empty()) ink = all.bounds();
  whole = shared(std::move(all));
}

}  // namespace pendula
