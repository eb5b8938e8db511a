#pragma once

#include <optional>
#include <string>
#include <vector>

#include "keys/element_keys.hpp"
#include "keys/facts.hpp"

namespace pendula {

/// Formulas that turn into each other.
struct Equation {
  struct Step {
    Text text;
    /// The video time at which it starts to appear.
    double at = 0;
    /// The equation's `ease`, or less if the next step comes sooner.
    double ease = 0;
  };
  struct Mark {
    enum class Kind { box, color, strike, brace };

    Kind kind{};
    /// The name of a \term, or else LaTeX.
    Text term;
    /// Its position among the steps. With none, it is for each step that has the term.
    std::optional<std::size_t> step;
    /// From 0, if it is for only one of the places where a step has the term.
    std::optional<std::size_t> occurrence;
    Color color;
    Text note;
    std::optional<double> at;
    std::optional<double> to;
  };

  std::vector<Step> steps;
  double ease = 0;
  bool stack = false;
  double size = 0;
  Color color;
  std::vector<Mark> marks;

  [[nodiscard]] Entrance entrance() const { return {steps[0].at, steps[0].ease}; }
  /// Whether the times of the two meet.
  [[nodiscard]] bool shows(const Mark& mark, std::size_t step) const;
};

struct MarkKeys {
  Section section{.name = "mark", .header = "`[[equation.mark]]`", .example = "kind = \"box\"\nterm = \"=\""};
  Key<Equation::Mark::Kind> kind{
      section, "kind", "What is done to the term.", {.required = true, .words = "box color strike brace"}};
  Key<std::string> term{section,
                        "term",
                        "A piece of the formula in LaTeX, or the name that `\\term{name}{...}` gives to one.",
                        {.required = true, .refers = Refers::tex}};
  Key<int> step{section,
                "step",
                "The one step to mark it in, counted from 1.",
                {.otherwise = "each step that has it", .bounds = {1, limits::equation_steps}}};
  Key<int> occurrence{section,
                      "occurrence",
                      "Which one is meant, counted from 1, where a step has it more than once.",
                      {.otherwise = "all of them, or for a brace the first", .bounds = {1, 1000}}};
  Key<Color> color{section, "color", "Its colour.", {.otherwise = "yellow, or red to strike out"}};
  TextKeys note{section, "note", "Plain text beside a brace."};
  Key<double> at{section,
                 "at",
                 "The video time at which it appears.",
                 {.otherwise = "with its step", .bounds = any_time, .unit = "s", .refers = Refers::moment}};
  Key<double> to{section,
                 "to",
                 "The video time by which it has gone.",
                 {.otherwise = "with its step", .bounds = any_time, .unit = "s", .refers = Refers::moment}};

  [[nodiscard]] Equation::Mark read(const Table& table, std::size_t step_count, const Theme& theme) const;
  void describe(const Equation::Mark& mark, Facts& facts) const;
};

struct EquationKeys {
  Section section{
      .name = "equation", .header = "`[[equation]]`", .example = R"(steps = ['F = m a', 'a = \frac{F}{m}'])"};
  Key<Names> steps{
      section, "steps", "The formulas, in LaTeX's math mode.", {.required = true, .refers = Refers::tex}};
  Key<std::vector<double>> at{section,
                              "at",
                              "For each step, the video time at which it starts to appear.",
                              {.otherwise = "`from`, and then two seconds after each is whole",
                               .bounds = any_time,
                               .unit = "s",
                               .refers = Refers::moment}};
  Key<double> ease{
      section,
      "ease",
      "How long one step takes to become the next. It takes less if the one after it comes sooner.",
      {.fallback = 1, .bounds = any_time, .unit = "s", .refers = Refers::moment}};
  Key<bool> stack{section,
                  "stack",
                  "Whether the steps stay, one below the other and aligned at their relations, and do not "
                  "replace each other.",
                  {.fallback = false}};
  Key<double> size = font_size_key(section, 72, "The font size. A formula that does not fit shrinks.");
  Key<Color> color = ink_key(section);
  TableKey mark{section, "mark", keys_of<MarkKeys>().section,
                "A term that is boxed, coloured, struck out or braced.", Type::tables};
  ElementKeys element{
      section,
      {.slot = Slot::chart, .timed = true, .help = "A derivation, whose steps turn into each other."}};

  [[nodiscard]] Equation read(const Table& table, const Scene& scene) const;
  void describe(const Equation& equation, const Scene& scene, Facts& facts) const;
};

}  // namespace pendula
