#include "elements/equation.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <cmath>
#include "base/text.hpp"

namespace pendula {

bool Equation::shows(const Mark& mark, std::size_t step) const {
  const bool is_gone = !stack && step + 1 < steps.size() && mark.at >= steps[step + 1].at;
  return !is_gone && mark.to.value_or(INFINITY) > steps[step].at;
}

Equation::Mark MarkKeys::read(const Table& table, std::size_t step_count, const Theme& theme) const {
  Equation::Mark mark{.kind = table[kind],
                      .term = {table[term], Text::Form::tex, table.where(term)},
                      .at = table.given(at),
                      .to = table.given(to)};
  if (trimmed(mark.term.source).empty()) table.fail(term, "is empty");
  if (const auto number = table.given(step, {Bounds{1, static_cast<double>(step_count)}}))
    mark.step = *number - 1;
  if (const auto number = table.given(occurrence)) mark.occurrence = *number - 1;
  const Color usual = mark.kind == Equation::Mark::Kind::strike
                          ? Color::from_hex(theme.dark ? 0xFC6255 : 0xC62828)
                          : Color::from_hex(theme.dark ? 0xFFD75E : 0xB35C00);
  mark.color = table.given(color).value_or(usual);
  if (mark.kind == Equation::Mark::Kind::brace) {
    mark.note = note.read(table);
    mark.occurrence = mark.occurrence.value_or(0);
  } else if (table.has(note.plain)) {
    table.fail(note.plain, "is only for a brace", "add a second mark with kind = \"brace\"");
  }
  if (mark.to && *mark.to <= mark.at.value_or(0)) table.fail(to, "must be later than 'at'");
  return mark;
}

void MarkKeys::describe(const Equation::Mark& mark, Facts& facts) const {
  const auto from_1 = [](std::optional<std::size_t> position) {
    return position ? std::optional(static_cast<int>(*position) + 1) : std::nullopt;
  };
  facts.add(kind, mark.kind);
  facts.add(term, mark.term);
  facts.add(step, from_1(mark.step));
  facts.add(occurrence, from_1(mark.occurrence));
  facts.add(color, mark.color);
  facts.add(note.plain, mark.note);
  facts.add(at, mark.at);
  facts.add(to, mark.to);
}

Equation EquationKeys::read(const Table& table, const Scene& scene) const {
  Equation equation{.ease = table[ease],
                    .stack = table[stack],
                    .size = table[size],
                    .color = table.given(color).value_or(scene.theme.ink)};
  const Names sources = table[steps];
  if (sources.empty() || sources.size() > limits::equation_steps)
    table.fail(steps, fmt::format("must have from 1 to {} formulas", limits::equation_steps));
  const auto times = table.given(at, {.items = sources.size(), .meaning = "one for each step"});
  const double from = element.from_in(table).value_or(0);
  for (std::size_t i = 0; i < sources.size(); ++i) {
    if (trimmed(sources[i]).empty())
      throw InputError(table.where(steps, i), "this step of the equation is empty");
    const double time = times ? (*times)[i] : from + static_cast<double>(i) * (equation.ease + 2);
    if (i > 0) {
      Equation::Step& before = equation.steps.back();
      if (time <= before.at && times)
        throw InputError(
            table.where(at, i),
            fmt::format("'equation.at' starts step {} at {:.7g} s, which is not after step {} at {:.7g} s",
                        i + 1, time, i, before.at));
      before.ease = std::min(before.ease, time - before.at);
    }
    equation.steps.push_back({{sources[i], Text::Form::tex, table.where(steps, i)}, time, equation.ease});
  }
  const double last = equation.steps.back().at + equation.ease;
  if (sources.size() > 1 && std::isfinite(last) && last > scene.duration + 1e-9)
    table.warn(at,
               fmt::format("leaves the last step unfinished at the duration of {:.7g} s", scene.duration));
  for (const Table& own : table.tables(mark))
    equation.marks.push_back(keys_of<MarkKeys>().read(own, sources.size(), scene.theme));
  return equation;
}

void EquationKeys::describe(const Equation& equation, const Scene& /*scene*/, Facts& facts) const {
  std::vector<Text> texts;
  std::vector<double> times;
  for (const Equation::Step& step : equation.steps) {
    texts.push_back(step.text);
    times.push_back(step.at);
  }
  facts.add(steps, texts);
  facts.add(at, times);
  facts.add(ease, equation.ease);
  facts.add(stack, equation.stack);
  facts.add(size, equation.size);
  facts.add(color, equation.color);
  facts.add("marks", std::to_string(equation.marks.size()), "0");
  for (std::size_t i = 0; i < equation.marks.size(); ++i) {
    Described described;
    Facts own(described);
    keys_of<MarkKeys>().describe(equation.marks[i], own);
    facts.add_table(fmt::format("mark.{}", i + 1), described);
  }
}

}  // namespace pendula
