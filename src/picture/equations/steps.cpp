#include "picture/equations/steps.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/error.hpp"
#include "picture/equations/glyph_shapes.hpp"
#include "picture/equations/marks.hpp"
#include "typeset/tex/terms.hpp"

namespace pendula {
namespace {

using Glyphs = std::vector<std::size_t>;

class StepSetter {
 public:
  StepSetter(double size, const SetText& set) : size_(size), set_(set) {}

  SetStep set_step(const Text& source, bool aligned) {
    const TermedTex tex = find_terms(source.source, source.where);
    SetStep step{.text = formula(tex.plain, source.where)};
    step.symbols = symbols_of(step.text);
    step.terms.resize(step.symbols.size());
    step.extent = step.text.line_box();
    step.relation_x = step.extent.center().x;
    find_wholes(tex, source.where, step);
    if (!tex.terms.empty()) name_glyphs(tex, source.where, step);
    if (aligned && !tex.relation.empty()) find_relation(tex, source.where, step);
    return step;
  }

  /// Of a term that a step names, or else of a piece of LaTeX.
  std::vector<Glyphs> places_of(const Text& term, const SetStep& step, bool is_name) {
    if (!is_name) return places_of(symbols_of(formula(term.source, term.where)), step);
    std::vector<Glyphs> places;
    for (std::size_t i = 0; i < step.terms.size(); ++i) {
      if (std::ranges::count(step.terms[i], term.source) == 0) continue;
      if (places.empty() || places.back().back() + 1 != i) places.emplace_back();
      places.back().push_back(i);
    }
    return places;
  }

 private:
  [[nodiscard]] Lettering formula(const std::string& tex, const Location& where) const {
    return set_({tex, Text::Form::tex, where}, size_);
  }

  std::vector<int> symbols_of(const Lettering& text) {
    std::vector<int> symbols;
    symbols.reserve(text.glyphs.size());
    for (const SharedPath& glyph : text.glyphs) symbols.push_back(shapes_.symbol_of(*glyph));
    return symbols;
  }

  static std::vector<Glyphs> places_of(const std::vector<int>& wanted, const SetStep& step) {
    std::vector<Glyphs> places;
    const auto end = step.symbols.end();
    for (auto at = step.symbols.begin();
         !wanted.empty() && (at = std::search(at, end, wanted.begin(), wanted.end())) != end;) {
      Glyphs& place = places.emplace_back();
      for (; place.size() < wanted.size(); ++at) place.push_back(at - step.symbols.begin());
    }
    return places;
  }

  /// Colours would change the kerning, so they only say whose each glyph of the plain formula is.
  void name_glyphs(const TermedTex& tex, const Location& where, SetStep& step) const {
    const Lettering colored = formula(tex.colored, where);
    if (colored.glyphs.size() != step.text.glyphs.size())
      throw InputError(where, R"(a \term here is round only a part of something that LaTeX sets as one)",
                       "name all of it");
    for (const TermedTex::Term& term : tex.terms) step.names.push_back(term.name);
    for (std::size_t i = 0; i < colored.tints.size(); ++i) {
      const Color color = colored.tints[i].color.value_or(Color{});
      const unsigned number = to_level(color.green) * 256 + to_level(color.blue);
      if (number == 0 || number > tex.terms.size()) continue;
      for (std::optional<std::size_t> term = number - 1; term; term = tex.terms[*term].outer)
        step.terms[i].push_back(tex.terms[*term].name);
    }
  }

  void find_wholes(const TermedTex& tex, const Location& where, SetStep& step) {
    step.wholes.resize(step.symbols.size());
    for (const std::string& function : tex.functions) {
      for (const Glyphs& place : places_of(symbols_of(formula(function, where)), step)) {
        for (const std::size_t glyph : place) step.wholes[glyph] = function;
      }
    }
    for (std::size_t i = 1; i < step.symbols.size(); ++i) {
      const Box hook = step.box_of({i - 1});
      const Box bar = step.box_of({i});
      if (step.symbols[i] == GlyphShapes::rule &&
          length(Point{bar.left - hook.right, bar.top - hook.top}) < 0.04 * step.text.size)
        step.wholes[i] = "\\sqrt";
    }
  }

  void find_relation(const TermedTex& tex, const Location& where, SetStep& step) {
    const Lettering alone = formula(tex.relation, where);
    std::vector<Glyphs> places = places_of(symbols_of(alone), step);
    // One in a script or a fraction is off the line.
    std::erase_if(places, [&](const Glyphs& place) {
      return std::abs(step.box_of(place).center().y - alone.ink.center().y) > 0.05 * alone.size;
    });
    if (tex.relations_before < std::ssize(places))
      step.relation_x = step.box_of(places[tex.relations_before]).center().x;
  }

  double size_;
  const SetText& set_;
  GlyphShapes shapes_;
};

/// A brace goes below, unless its term is in a numerator, or another brace is in its way. Its note then moves
/// out until it is clear of the formula and of the other marks.
void place_marks(const std::vector<Equation::Mark>& all, SetStep& step) {
  const double em = step.text.size;
  const auto is_brace = [&](const SetMark& place) {
    return all[place.mark].kind == Equation::Mark::Kind::brace;
  };
  const auto extent_of = [&](const SetMark& place) { return extent_of_mark(all[place.mark], place, em); };
  std::vector<Box> taken;
  for (const SharedPath& glyph : step.text.glyphs) taken.push_back(glyph->bounds());
  for (const SetMark& place : step.marks) {
    if (!is_brace(place)) taken.push_back(extent_of(place));
  }
  const auto meets = [&](const Box& box, std::size_t first) {
    return std::any_of(taken.begin() + static_cast<std::ptrdiff_t>(first), taken.end(),
                       [&](const Box& other) { return !box.within(other).empty(); });
  };
  for (const std::size_t first_brace = taken.size(); SetMark & place : step.marks) {
    if (!is_brace(place)) continue;
    place.is_above = place.box.bottom < -0.25 * em || meets(extent_of(place), first_brace);
    while (!place.note.glyphs.empty() && meets(box_of_note(place, em).grown(0.08 * em), 0))
      place.note_shift += 0.05 * em;
    taken.push_back(extent_of(place));
  }
  for (const Box& box : taken) step.extent.include(box);
}

}  // namespace

Box SetStep::box_of(const std::vector<std::size_t>& glyphs) const {
  Box box;
  for (const std::size_t glyph : glyphs) box.include(text.glyphs[glyph]->bounds());
  return box;
}

std::vector<SetStep> set_steps(const Equation& equation, double size, bool aligned, const SetText& set) {
  StepSetter setter(size, set);
  std::vector<SetStep> steps;
  steps.reserve(equation.steps.size());
  for (const Equation::Step& step : equation.steps) steps.push_back(setter.set_step(step.text, aligned));
  for (std::size_t number = 0; number < equation.marks.size(); ++number) {
    const Equation::Mark& mark = equation.marks[number];
    const bool is_name = std::ranges::any_of(
        steps, [&](const SetStep& step) { return std::ranges::count(step.names, mark.term.source) > 0; });
    const Lettering note = set(mark.note, 0.6 * size);
    bool is_found = false;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      if (mark.step.value_or(i) != i) continue;
      const std::vector<Glyphs> places = setter.places_of(mark.term, steps[i], is_name);
      for (std::size_t place = 0; place < places.size(); ++place) {
        if (mark.occurrence.value_or(place) != place) continue;
        is_found = true;
        if (equation.shows(mark, i))
          steps[i].marks.push_back(
              {number, place, places[place], steps[i].box_of(places[place]), false, note});
      }
    }
    if (!is_found)
      throw InputError(
          mark.term.where,
          fmt::format("'equation.mark.term' is \"{}\", but {} that{}", mark.term.source,
                      mark.step ? fmt::format("step {} does not have", *mark.step + 1) : "no step has",
                      mark.occurrence > 0U ? fmt::format(" {} times", *mark.occurrence + 1) : ""),
          R"(write it as the step does, or name it there with \term{name}{...})");
  }
  for (SetStep& step : steps) place_marks(equation.marks, step);
  return steps;
}

std::vector<Point> stacked_origins(const std::vector<SetStep>& steps) {
  std::vector<Point> origins;
  double top = 0;
  for (const SetStep& step : steps) {
    origins.push_back({-step.relation_x, top - step.extent.top});
    top += step.extent.height() + 0.45 * step.text.size;
  }
  return origins;
}

}  // namespace pendula
