#include "picture/equations/morph.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "picture/equations/glyph_shapes.hpp"
#include "scene/timeline.hpp"

namespace pendula {
namespace {

/// One of the two steps.
struct MorphSide {
  const SetStep& step;
  Point origin;
  /// For each glyph, the innermost of its terms that the other step names too, or else an empty name.
  std::vector<std::string> terms;
  std::vector<bool> is_matched = std::vector<bool>(step.symbols.size());

  MorphSide(const SetStep& own, Point at, const SetStep& other) : step(own), origin(at) {
    for (const std::vector<std::string>& names : step.terms) {
      const auto shared = std::ranges::find_first_of(names, other.names);
      terms.push_back(shared != names.end() ? *shared : "");
    }
  }

  [[nodiscard]] Box box_of(std::size_t glyph) const {
    return step.text.glyphs[glyph]->bounds().moved(origin);
  }
  [[nodiscard]] Box box_of(const std::string& term) const {
    Box box;
    for (std::size_t i = 0; i < terms.size(); ++i) {
      if (std::ranges::count(step.terms[i], term) > 0) box.include(box_of(i));
    }
    return box;
  }
  [[nodiscard]] bool is_free(std::size_t first, std::size_t count) const {
    for (std::size_t i = first; i < first + count; ++i) {
      if (is_matched[i]) return false;
    }
    return true;
  }
};

/// Neighbouring glyphs that stay together.
struct GlyphRun {
  std::size_t from = 0;
  std::size_t to = 0;
  std::size_t count = 0;
  Box start;
  Box end;
  Point detour;

  [[nodiscard]] Point way() const { return end.center() - start.center(); }
};

/// The logarithm of how much larger a glyph becomes. From text to script, that is 0.35.
double growth_of(const MorphSide& from, std::size_t i, const MorphSide& to, std::size_t j) {
  const auto size = [](const Box& box) { return std::max(box.width(), box.height()); };
  return std::log(size(to.box_of(j)) / size(from.box_of(i)));
}
constexpr double least_growth = 0.15;

/// Whether two glyphs lie to those before them in the same way. A rule must do so closely, since all rules
/// are alike.
bool stay_together(const MorphSide& from, std::size_t i, const MorphSide& to, std::size_t j) {
  const auto offset = [](const MorphSide& side, std::size_t glyph) {
    return side.box_of(glyph).center() - side.box_of(glyph - 1).center();
  };
  const bool has_rule = std::min(from.step.symbols[i], from.step.symbols[i - 1]) == GlyphShapes::rule;
  if (has_rule && from.step.wholes[i] == "\\sqrt") return true;
  if (!has_rule && std::abs(growth_of(from, i, to, j) - growth_of(from, i - 1, to, j - 1)) > least_growth)
    return false;
  return length(offset(from, i) - offset(to, j)) < (has_rule ? 0.05 : 0.35) * to.step.text.size;
}

/// The 2 of a square is seldom the 2 of a factor, so a glyph alone changes its size only in a named term.
bool may_go_alone(const MorphSide& from, std::size_t i, const MorphSide& to, std::size_t j) {
  return from.step.symbols[i] == GlyphShapes::rule || !from.terms[i].empty() ||
         std::abs(growth_of(from, i, to, j)) < least_growth;
}

std::vector<GlyphRun> longest_free_runs(const MorphSide& from, const MorphSide& to) {
  std::vector<GlyphRun> longest;
  // For each glyph of `to`, the length of the run that ends just before it.
  std::vector<std::size_t> counts(to.terms.size() + 1);
  for (std::size_t i = 0; i < from.terms.size(); ++i) {
    for (std::size_t j = to.terms.size(); j-- > 0;) {
      const bool fits = !from.is_matched[i] && !to.is_matched[j] &&
                        from.step.symbols[i] == to.step.symbols[j] && from.terms[i] == to.terms[j] &&
                        from.step.wholes[i] == to.step.wholes[j];
      const std::size_t count = counts[j + 1] = !fits ? 0
                                                : counts[j] > 0 && stay_together(from, i, to, j)
                                                    ? counts[j] + 1
                                                    : 1;
      if (count == 1 && !may_go_alone(from, i, to, j)) continue;
      if (!longest.empty() && count > longest[0].count) longest.clear();
      if (count > 0 && (longest.empty() || count == longest[0].count))
        longest.push_back({i + 1 - count, j + 1 - count, count});
    }
  }
  for (GlyphRun& run : longest) {
    for (std::size_t i = 0; i < run.count; ++i) {
      run.start.include(from.box_of(run.from + i));
      run.end.include(to.box_of(run.to + i));
    }
  }
  return longest;
}

std::vector<GlyphRun> match_runs(MorphSide& from, MorphSide& to) {
  std::vector<GlyphRun> matched;
  for (std::vector<GlyphRun> runs; !(runs = longest_free_runs(from, to)).empty();) {
    // The step as a whole may move, as it does when it is centred or stacked. The longest run tells how far.
    const Point drift = matched.empty() ? Point{0, to.origin.y - from.origin.y} : matched[0].way();
    std::ranges::stable_sort(runs, {}, [&](const GlyphRun& run) { return length(run.way() - drift); });
    for (const GlyphRun& run : runs) {
      if (!from.is_free(run.from, run.count) || !to.is_free(run.to, run.count)) continue;
      for (std::size_t i = 0; i < run.count; ++i)
        from.is_matched[run.from + i] = to.is_matched[run.to + i] = true;
      matched.push_back(run);
    }
  }
  return matched;
}

bool passes(const GlyphRun& run, const GlyphRun& other, double Box::*low, double Box::*high) {
  return (run.start.*high <= other.start.*low && run.end.*low >= other.end.*high) ||
         (run.start.*low >= other.start.*high && run.end.*high <= other.end.*low);
}

Box half_way(const GlyphRun& run) { return Morph::Move{.start = run.start, .end = run.end}.box_at(0.5); }

/// How far a run goes aside to change places with those in its column. `drop` is that of the whole step.
double sideways(const GlyphRun& run, const std::vector<GlyphRun>& all, double drop, double em) {
  const auto changes_height = [&](const GlyphRun& one) { return std::abs(one.way().y - drop) > 0.2 * em; };
  const bool sinks = run.way().y > drop;
  double most = 0;
  for (const GlyphRun& other : all) {
    const double right = half_way(other).right - half_way(run).left;
    const double left = half_way(run).right - half_way(other).left;
    if (changes_height(run) && std::min(left, right) > 0 && passes(run, other, &Box::top, &Box::bottom) &&
        !passes(run, other, &Box::left, &Box::right))
      most = std::max(most, (changes_height(other) ? 0.5 : 1) * (sinks ? right : left) + 0.05 * em);
  }
  return sinks ? most : -most;
}

/// Runs that move least for their length go straight. One that changes sides with them goes over or under,
/// whichever is nearer, but always under if it is on its way down or the step before stays above it.
void choose_detours(std::vector<GlyphRun>& runs, double drop, double em, bool stacked) {
  std::ranges::stable_sort(
      runs, {}, [](const GlyphRun& run) { return std::abs(run.way().x) / static_cast<double>(run.count); });
  for (auto run = runs.begin(); run != runs.end(); ++run) {
    double over = 0;
    double under = 0;
    for (auto other = runs.begin(); other != run; ++other) {
      if (!passes(*run, *other, &Box::left, &Box::right)) continue;
      const Box taken = half_way(*other).moved(other->detour).grown(0.2 * em);
      over = std::max(over, half_way(*run).bottom - taken.top);
      under = std::max(under, taken.bottom - half_way(*run).top);
    }
    const bool goes_under = stacked || run->way().y - drop > 0.2 * em || under < 0.9 * over;
    run->detour = {sideways(*run, runs, drop, em), goes_under ? under : -over};
  }
}

/// Whether a glyph is in a named term that has glyphs in the other step too.
bool is_replaced(const MorphSide& own, std::size_t glyph, const MorphSide& other) {
  return !own.terms[glyph].empty() && !other.box_of(own.terms[glyph]).empty();
}

/// Where a glyph that is in only one step would be in the other: it keeps its place in its term, which
/// shrinks to fit, or else beside the nearest run.
Box carried_along(const MorphSide& own, std::size_t glyph, const MorphSide& other,
                  const std::vector<GlyphRun>& runs, bool goes) {
  const Box box = own.box_of(glyph);
  if (is_replaced(own, glyph, other)) {
    const Box here = own.box_of(own.terms[glyph]);
    const Box there = other.box_of(own.terms[glyph]);
    const double scale = std::min(1.0, there.width() / here.width());
    const Point corner = there.center() + scale * (Point{box.left, box.top} - here.center());
    return {corner.x, corner.y, corner.x + scale * box.width(), corner.y + scale * box.height()};
  }
  const auto nearest = std::ranges::min_element(runs, {}, [&](const GlyphRun& run) {
    return length((goes ? run.start : run.end).nearest_to(box.center()) - box.center()) /
           static_cast<double>(run.count);
  });
  // One that fades is not carried far.
  const double most = 0.4 * own.step.text.size;
  const Point way = nearest != runs.end() ? (goes ? 1 : -1) * nearest->way() : Point{};
  return box.moved({std::clamp(way.x, -most, most), 0});
}

}  // namespace

Box Morph::Move::box_at(double share) const {
  const auto side = [&](double Box::*one) { return std::lerp(start.*one, end.*one, share); };
  // It rises before it has gone far, and so is clear of what it passes.
  const double height = std::min(1.0, 1.4 * std::sqrt(4 * share * (1 - share)));
  return Box{side(&Box::left), side(&Box::top), side(&Box::right), side(&Box::bottom)}.moved(
      smoothstep(height) * detour);
}

Morph morph_between(const SetStep& from, Point from_origin, const SetStep& to, Point to_origin,
                    bool stacked) {
  MorphSide before(from, from_origin, to);
  MorphSide after(to, to_origin, from);
  std::vector<GlyphRun> runs = match_runs(before, after);
  choose_detours(runs, to_origin.y - from_origin.y, to.text.size, stacked);
  Morph morph;
  for (std::size_t i = 0; i < from.symbols.size(); ++i) {
    if (!before.is_matched[i])
      morph.moves.push_back({.from = i,
                             .start = before.box_of(i),
                             .end = carried_along(before, i, after, runs, true),
                             .is_replaced = is_replaced(before, i, after)});
  }
  for (std::size_t i = 0; i < to.symbols.size(); ++i) {
    if (!after.is_matched[i])
      morph.moves.push_back({.to = i,
                             .start = carried_along(after, i, before, runs, false),
                             .end = after.box_of(i),
                             .is_replaced = is_replaced(after, i, before)});
  }
  for (const GlyphRun& run : runs) {
    for (std::size_t i = 0; i < run.count; ++i) {
      morph.moves.push_back({run.from + i, run.to + i, before.box_of(run.from + i), after.box_of(run.to + i),
                             run.detour,
                             has_same_outline(*from.text.glyphs[run.from + i], *to.text.glyphs[run.to + i])});
    }
  }
  return morph;
}

}  // namespace pendula
