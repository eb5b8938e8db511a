#include "picture/builder.hpp"

#include <fmt/format.h>

#include "typeset/formula.hpp"

namespace pendula {

Presence Schedule::at(const Moment& moment) const {
  const double time = moment.time;
  // What comes or goes at a stroke does so for a whole frame, and is not blurred.
  const auto clock = [&](Transition transition) {
    return transition == Transition::none ? moment.frame_time : time;
  };
  if (clock(timing.enter) < timing.from || clock(timing.exit) >= timing.to) return {0, 0};
  Presence presence;
  const double span = std::min(timing.transition, (timing.to - timing.from) / 2);
  const auto apply = [&](Transition transition, double seconds) {
    if (seconds >= span) return;
    if (transition == Transition::fade) presence.opacity = smoothstep(seconds / span);
    if (transition == Transition::write) presence.written = seconds / span;
  };
  apply(timing.enter, time - timing.from);
  apply(timing.exit, timing.to - time);
  return presence;
}

Box PictureBuilder::box_of(const Place& place) const {
  const Point corner = point_of({place.left, place.top});
  const Point far = point_of({place.left + place.width, place.top + place.height});
  return Box{corner.x, corner.y, far.x, far.y}.rounded();
}

Lettering PictureBuilder::letter(const Text& text, double size, double width, double height) const {
  if (text.empty()) return {};
  width = std::max(width, 1.0);
  const Formula formula = text.tex ? Formula(text.source, text.where, shaper, context) : Formula();
  const auto set = [&](double pixels, double wrap) {
    return text.tex ? formula.set(pixels, wrap) : shaper.shape(text.source, text.where, pixels, wrap);
  };
  double pixels = size * unit;
  Lettering whole = set(pixels, INFINITY);
  const double fit = std::min(width / whole.ink.width(), height / whole.line_box().height());
  if (fit >= 1) return whole;
  constexpr double least_shrink = 0.8;
  const bool wraps = !text.tex || formula.wraps();
  if (!wraps || fit >= least_shrink || whole.ink.width() <= width) return set(pixels * fit, INFINITY);
  for (pixels *= least_shrink; pixels > fit * size * unit; pixels *= 0.9) {
    const Lettering wrapped = set(pixels, width);
    // Maths is never broken, so it can be wider than the measure.
    if (wrapped.line_box().height() > height || (text.tex && wrapped.ink.width() > width)) continue;
    // The narrowest measure that adds no line evens the lines out.
    double narrow = width / 2;
    double wide = width;
    while (wide - narrow > width / 32) {
      const double measure = (narrow + wide) / 2;
      (set(pixels, measure).ink.bottom > wrapped.ink.bottom + pixels / 2 ? narrow : wide) = measure;
    }
    return set(pixels, wide);
  }
  return set(fit * size * unit, INFINITY);
}

std::optional<double> PictureBuilder::parting(const Pair& pair, const Location& where) const {
  const auto time = motion.parting(pair);
  if (!time) {
    warnings.push_back(
        warning(where, fmt::format(R"("{}" and "{}" do not part within the video, so this is never shown)",
                                   scene.name_of(pair.a), scene.name_of(pair.b))));
  }
  return time;
}

Schedule PictureBuilder::schedule(const Timing& timing) const {
  Schedule result{timing};
  if (timing.after_parting) {
    const auto sim_time = parting(*timing.after_parting, timing.where);
    const double start = sim_time ? scene.timeline.first_showing(*sim_time).value_or(INFINITY) : INFINITY;
    result.timing.from += start;
    result.timing.to += start;
    if (sim_time && (result.timing.from >= scene.duration || result.timing.to <= 0)) {
      warnings.push_back(warning(
          timing.where,
          fmt::format(
              "the pair parts {:.1f} s into the video, which puts this outside it, so it is never shown",
              start)));
    }
  }
  // What lasts to the end stays through the hold.
  if (result.timing.to >= scene.duration) result.timing.to = INFINITY;
  // The hold stands still, so what is still appearing then hurries to be whole by its start.
  if (scene.hold > 0 && result.timing.from < scene.duration)
    result.timing.transition = std::min(timing.transition, scene.duration - result.timing.from);
  return result;
}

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
