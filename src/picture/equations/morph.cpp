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

  [[nodiscard]] Point way() const { return end.center() - start.center(); }
};

/// Whether two glyphs lie to those before them in the same way. A rule must do so closely, since all rules
/// are alike.
bool stay_together(const MorphSide& from, std::size_t i, const MorphSide& to, std::size_t j) {
  const auto offset = [](const MorphSide& side, std::size_t glyph) {
    return side.box_of(glyph).center() - side.box_of(glyph - 1).center();
  };
  const bool has_rule = std::min(from.step.symbols[i], from.step.symbols[i - 1]) == GlyphShapes::rule;
  return length(offset(from, i) - offset(to, j)) < (has_rule ? 0.05 : 0.35) * to.step.text.size;
}

std::vector<GlyphRun> longest_free_runs(const MorphSide& from, const MorphSide& to) {
  std::vector<GlyphRun> longest;
  // For each glyph of `to`, the length of the run that ends just before it.
  std::vector<std::size_t> counts(to.terms.size() + 1);
  for (std::size_t i = 0; i < from.terms.size(); ++i) {
    for (std::size_t j = to.terms.size(); j-- > 0;) {
      const bool fits = !from.is_matched[i] && !to.is_matched[j] &&
                        from.step.symbols[i] == to.step.symbols[j] && from.terms[i] == to.terms[j];
      const std::size_t count = counts[j + 1] = !fits ? 0
                                                : counts[j] > 0 && stay_together(from, i, to, j)
                                                    ? counts[j] + 1
                                                    : 1;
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

/// Of two runs that change sides, the shorter goes over the other, or under it if it is on its way down or
/// the step before stays above it. Two that change places in a column both step aside.
Point detour_of(const GlyphRun& run, const std::vector<GlyphRun>& all, double drop, double em, bool stacked) {
  Point detour;
  const bool sinks = run.way().y - drop > 0.2 * em;
  const bool goes_under = sinks || stacked;
  const auto half_way = [](const GlyphRun& one, double Box::*side) {
    return (one.start.*side + one.end.*side) / 2;
  };
  for (const GlyphRun& other : all) {
    const auto passes = [&](double Box::*low, double Box::*high) {
      return (run.start.*high <= other.start.*low && run.end.*low >= other.end.*high) ||
             (run.start.*low >= other.start.*high && run.end.*high <= other.end.*low);
    };
    // How far it must go towards the low side, or else the high one, to be clear of the other half way.
    const auto overlap = [&](double Box::*low, double Box::*high, bool upwards) {
      return upwards ? half_way(other, high) - half_way(run, low)
                     : half_way(run, high) - half_way(other, low);
    };
    const bool gives_way = run.count != other.count ? run.count < other.count
                                                    : std::pair(std::abs(run.way().x), run.way().x) >
                                                          std::pair(std::abs(other.way().x), other.way().x);
    if (passes(&Box::left, &Box::right)) {
      if (gives_way) detour.y = std::max(detour.y, overlap(&Box::top, &Box::bottom, goes_under) + 0.2 * em);
    } else if (passes(&Box::top, &Box::bottom) &&
               std::min(overlap(&Box::left, &Box::right, true), overlap(&Box::left, &Box::right, false)) >
                   0 &&
               std::abs(run.way().y - drop) > 0.2 * em) {
      const double own_share = std::abs(other.way().y - drop) > 0.2 * em ? 0.5 : 1;
      detour.x = std::max(detour.x, own_share * overlap(&Box::left, &Box::right, sinks) + 0.05 * em);
    }
  }
  return {sinks ? detour.x : -detour.x, goes_under ? detour.y : -detour.y};
}

/// Where a glyph that is in only one step would be in the other: it keeps its place in its term, or else
/// beside the nearest run.
Box carried_along(const MorphSide& own, std::size_t glyph, const MorphSide& other,
                  const std::vector<GlyphRun>& runs, bool goes) {
  const Box box = own.box_of(glyph);
  if (const std::string& term = own.terms[glyph]; !term.empty() && !other.box_of(term).empty())
    return box.moved(other.box_of(term).center() - own.box_of(term).center());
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
  const std::vector<GlyphRun> runs = match_runs(before, after);
  Morph morph;
  for (std::size_t i = 0; i < from.symbols.size(); ++i) {
    if (!before.is_matched[i])
      morph.moves.push_back({i, {}, before.box_of(i), carried_along(before, i, after, runs, true)});
  }
  for (std::size_t i = 0; i < to.symbols.size(); ++i) {
    if (!after.is_matched[i])
      morph.moves.push_back({{}, i, carried_along(after, i, before, runs, false), after.box_of(i)});
  }
  for (const GlyphRun& run : runs) {
    const Point detour = detour_of(run, runs, to_origin.y - from_origin.y, to.text.size, stacked);
    for (std::size_t i = 0; i < run.count; ++i) {
      morph.moves.push_back({run.from + i, run.to + i, before.box_of(run.from + i), after.box_of(run.to + i),
                             detour,
                             has_same_outline(*from.text.glyphs[run.from + i], *to.text.glyphs[run.to + i])});
    }
  }
  return morph;
}

}  // namespace pendula
