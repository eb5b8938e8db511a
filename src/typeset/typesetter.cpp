#include "typeset/typesetter.hpp"

#include <algorithm>
#include <utility>

#include "base/fingerprint.hpp"
#include "base/memo.hpp"
#include "typeset/formula.hpp"

namespace pendula {

Typesetter::Typesetter(std::string family, const std::optional<InputFile>& file, Location where,
                       const Context& context)
    : family_(std::move(family)),
      file_(file ? file->path() : ""),
      where_(std::move(where)),
      context_(context),
      font_key_(fingerprint(family_, file ? file->digest() : "")) {
  static_cast<void>(memoised(context, "font", font_key_, [&] { return shaper().fonts(); }));
}

Shaper& Typesetter::shaper() {
  if (!shaper_) shaper_.emplace(family_, file_, where_);
  return *shaper_;
}

Lettering Typesetter::set(const std::string& text, bool tex, const Location& where, const Fit& fit) {
  if (text.empty()) return {};
  const auto result =
      memoised(context_, "text", fingerprint(font_key_, text, tex, fit.size, fit.width, fit.height), [&] {
        shaper().forget_fonts();
        Lettering lettering = fitted(text, tex, where, fit);
        return std::pair(std::move(lettering), shaper().fonts());
      });
  fonts_.insert(result->second.begin(), result->second.end());
  return result->first;
}

Lettering Typesetter::fitted(const std::string& text, bool tex, const Location& where, const Fit& fit) {
  const double width = std::max(fit.width, 1.0);
  const double height = fit.height;
  const Formula formula = tex ? Formula(text, where, shaper(), context_) : Formula();
  const auto at_size = [&](double pixels, double wrap) {
    return tex ? formula.set(pixels, wrap) : shaper().shape(text, where, pixels, wrap);
  };
  double pixels = fit.size;
  Lettering whole = at_size(pixels, INFINITY);
  const double shrink = std::min(width / whole.ink.width(), height / whole.line_box().height());
  if (shrink >= 1) return whole;
  constexpr double least_shrink = 0.8;
  const bool wraps = !tex || formula.wraps();
  if (!wraps || shrink >= least_shrink || whole.ink.width() <= width)
    return at_size(pixels * shrink, INFINITY);
  for (pixels *= least_shrink; pixels > shrink * fit.size; pixels *= 0.9) {
    const Lettering wrapped = at_size(pixels, width);
    // Maths is never broken, so it can be wider than the measure.
    if (wrapped.line_box().height() > height || (tex && wrapped.ink.width() > width)) continue;
    // The narrowest measure that adds no line evens the lines out.
    double narrow = width / 2;
    double wide = width;
    while (wide - narrow > width / 32) {
      const double measure = (narrow + wide) / 2;
      (at_size(pixels, measure).ink.bottom > wrapped.ink.bottom + pixels / 2 ? narrow : wide) = measure;
    }
    return at_size(pixels, wide);
  }
  return at_size(shrink * fit.size, INFINITY);
}

}  // namespace pendula
