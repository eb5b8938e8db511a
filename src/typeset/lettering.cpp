#include "typeset/lettering.hpp"

#include <utility>

namespace pendula {

Lettering::Lettering(const std::vector<Glyph>& outlines, double scale, double unscaled_advance,
                     double font_size, Path (*orient)(const Path&))
    : advance(unscaled_advance * scale), size(font_size) {
  Path all;
  Path run;
  const auto end_run = [&] {
    if (!run.empty()) runs.push_back({shared(std::exchange(run, {})), tints.back()});
  };
  for (const auto& [outline, tint] : outlines) {
    if (outline.empty()) continue;
    if (!tints.empty() && tint != tints.back()) end_run();
    glyphs.push_back(shared(Path().append(outline, {{}, scale})));
    tints.push_back(tint);
    const Path oriented = orient != nullptr ? orient(*glyphs.back()) : *glyphs.back();
    all.append(oriented);
    run.append(oriented);
  }
  end_run();
  if (!all.empty()) ink = all.bounds();
  whole = runs.size() == 1 ? runs[0].outline : shared(std::move(all));
}

}  // namespace pendula
