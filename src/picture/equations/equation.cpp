#include "elements/equation.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "picture/builder.hpp"
#include "picture/equations/glyph_shapes.hpp"
#include "picture/equations/marks.hpp"
#include "picture/equations/morph.hpp"

namespace pendula {
namespace {

/// How long a mark takes to be drawn, and to go.
constexpr double mark_seconds = 0.4;

/// From 0 to 1 between two shares of a morph. What goes has nearly gone before the rest sets off, and what
/// comes waits until there is room for it.
double phase(double share, double from, double to) { return smoothstep((share - from) / (to - from)); }

struct EquationPainter {
  const Equation& equation;
  Schedule schedule;
  std::vector<SetStep> steps;
  std::vector<Point> origins;
  /// Into each step but the first.
  std::vector<Morph> morphs;

  void operator()(const Moment& moment, DisplayList& list) const {
    const Presence presence = schedule.at(moment);
    if (!presence.visible()) return;
    const double time = moment.time;
    const auto later = std::ranges::upper_bound(equation.steps, time, {}, &Equation::Step::at);
    const std::size_t step = std::max<std::ptrdiff_t>(later - equation.steps.begin(), 1) - 1;
    for (std::size_t i = 0; equation.stack && i < step; ++i) draw_rest(i, time, presence, list);
    if (step == 0 || time >= whole_at(step)) return draw_rest(step, time, presence, list);
    const double share = (time - equation.steps[step].at) / equation.steps[step].ease;
    draw_glyphs(step, share, time, presence.level(), list);
    if (!equation.stack) draw_passing_marks(step, share, time, presence.level(), list);
  }

  [[nodiscard]] double whole_at(std::size_t step) const {
    return step > 0                                    ? equation.steps[step].at + equation.steps[step].ease
           : schedule.timing.enter == Transition::none ? -INFINITY
                                                       : schedule.timing.from + schedule.timing.transition;
  }

  /// The same mark in another step, or null.
  [[nodiscard]] const SetMark* counterpart(const SetMark& place, std::size_t step) const {
    const auto found = std::ranges::find_if(steps[step].marks, [&](const SetMark& other) {
      return other.mark == place.mark && other.occurrence == place.occurrence &&
             other.is_above == place.is_above;
    });
    return found != steps[step].marks.end() ? &*found : nullptr;
  }

  /// A colour comes with its glyphs. Any other mark waits until its step is whole, unless it has come along
  /// from the step before.
  [[nodiscard]] Presence presence_of(const SetMark& place, std::size_t step, double time) const {
    const Equation::Mark& mark = equation.marks[place.mark];
    while (!equation.stack && step > 0 && counterpart(place, step - 1) != nullptr) --step;
    const double from = std::max(mark.at.value_or(-INFINITY),
                                 mark.kind == Equation::Mark::Kind::color ? -INFINITY : whole_at(step));
    return {smoothstep((mark.to.value_or(INFINITY) - time) / mark_seconds),
            smoothstep((time - from) / mark_seconds)};
  }

  [[nodiscard]] Color color_of(std::size_t step, std::size_t glyph, double time) const {
    Color color = steps[step].text.tints[glyph].applied_to(equation.color);
    for (const SetMark& place : steps[step].marks) {
      const Equation::Mark& mark = equation.marks[place.mark];
      if (mark.kind == Equation::Mark::Kind::color && std::ranges::count(place.glyphs, glyph) > 0)
        color = color_between(color, mark.color, presence_of(place, step, time).level());
    }
    return color;
  }

  void add_mark(const SetMark& place, std::size_t step, const Box& term, double time, double opacity,
                DisplayList& list) const {
    const Equation::Mark& mark = equation.marks[place.mark];
    draw_mark(list, mark.kind, place, term, steps[step].text.size, mark.color.faded(opacity),
              presence_of(place, step, time));
  }

  void draw_rest(std::size_t step, double time, Presence presence, DisplayList& list) const {
    const SetStep& own = steps[step];
    const auto colors = [&](const SetMark& place) {
      return equation.marks[place.mark].kind == Equation::Mark::Kind::color;
    };
    if (std::ranges::none_of(own.marks, colors)) {
      write(list, own.text, origins[step], equation.color, presence);
    } else {
      Lettering text = own.text;
      text.runs.clear();
      for (std::size_t i = 0; i < text.glyphs.size(); ++i) {
        text.tints[i] = {color_of(step, i, time)};
        text.runs.push_back({text.glyphs[i], text.tints[i]});
      }
      write(list, text, origins[step], equation.color, presence);
    }
    for (const SetMark& place : own.marks)
      add_mark(place, step, place.box.moved(origins[step]), time, presence.level(), list);
  }

  [[nodiscard]] static double glided(double share) { return phase(share, 0.1, 0.9); }

  void draw_glyphs(std::size_t step, double share, double time, double opacity, DisplayList& list) const {
    const double glide = glided(share);
    for (const Morph::Move& move : morphs[step - 1].moves) {
      const auto add = [&](std::size_t its_step, std::size_t glyph, const Color& color) {
        if (color.alpha > 0)
          list.push_back(filled(fitted_into(*steps[its_step].text.glyphs[glyph], move.box_at(glide)),
                                color.faded(opacity)));
      };
      if (move.from && move.to) {
        const Color color =
            color_between(color_of(step - 1, *move.from, time), color_of(step, *move.to, time), glide);
        // In a stack, it sets off from a glyph that stays, and would make that look bolder.
        const double level = equation.stack ? phase(share, 0.1, 0.25) : 1;
        if (!move.keeps_outline) add(step - 1, *move.from, color.faded(level * (1 - phase(glide, 0.5, 1))));
        add(step, *move.to, color.faded(level * (move.keeps_outline ? 1 : phase(glide, 0, 0.5))));
      } else if (move.to) {
        const double level = move.is_replaced ? phase(glide, 0.1, 0.7) : phase(share, 0.5, 1);
        add(step, *move.to, color_of(step, *move.to, time).faded(level));
      } else if (move.from && !equation.stack) {
        const double gone = move.is_replaced ? phase(glide, 0, 0.6) : phase(share, 0, 0.4);
        add(step - 1, *move.from, color_of(step - 1, *move.from, time).faded(1 - gone));
      }
    }
  }

  /// A mark that both steps have glides with its term, and any other goes.
  void draw_passing_marks(std::size_t step, double share, double time, double opacity,
                          DisplayList& list) const {
    for (const SetMark& place : steps[step - 1].marks) {
      const SetMark* next = counterpart(place, step);
      Morph::Move term{.start = place.box.moved(origins[step - 1])};
      term.end = next != nullptr ? next->box.moved(origins[step]) : term.start;
      for (const Morph::Move& move : morphs[step - 1].moves) {
        if (move.from == place.glyphs[0]) term.detour = move.detour;
        if (move.from == place.glyphs[0] && next == nullptr)
          term.end = term.start.moved(move.end.center() - move.start.center());
      }
      add_mark(place, step - 1, term.box_at(glided(share)), time,
               opacity * (next != nullptr ? 1 : 1 - phase(share, 0, 0.35)), list);
    }
  }
};

/// Each step alone is centred as a caption would be, and a stack as a whole.
std::vector<Point> centered_origins(const std::vector<SetStep>& steps, bool stack) {
  std::vector<Point> origins = stacked_origins(steps);
  Box all;
  for (std::size_t i = 0; i < steps.size(); ++i) all.include(steps[i].extent.moved(origins[i]));
  for (std::size_t i = 0; i < steps.size(); ++i)
    origins[i] = stack ? origins[i] - all.center() : aligned(steps[i].text, {}, middle);
  return origins;
}

void warn_of_idle_parts(const Equation& equation, const std::vector<SetStep>& steps,
                        PictureBuilder& builder) {
  for (std::size_t mark = 0; mark < equation.marks.size(); ++mark) {
    const auto has_it = [&](const SetStep& step) {
      return std::ranges::count(step.marks, mark, &SetMark::mark) > 0;
    };
    if (std::ranges::none_of(steps, has_it))
      builder.warn(equation.marks[mark].term.where,
                   "no step that has this term is shown at the time of the mark, so the mark is never drawn");
  }
  for (std::size_t i = 0; i < steps.size(); ++i) {
    for (const std::string& name : steps[i].names) {
      const auto has_it = [&](const SetStep& step) { return std::ranges::count(step.names, name) > 0; };
      const auto marks_it = [&](const Equation::Mark& mark) { return mark.term.source == name; };
      if (std::ranges::count_if(steps, has_it) == 1 && std::ranges::none_of(equation.marks, marks_it))
        builder.warn(
            equation.steps[i].text.where,
            fmt::format("no other step or mark names the term \"{}\", so the name has no effect", name));
    }
  }
}

void add_equation(const Element& element, const Equation& equation, const Box& room,
                  PictureBuilder& builder) {
  const SetText set = [&](const Text& text, double size) { return builder.letter(text, size); };
  EquationPainter painter{equation, builder.schedule(element),
                          set_steps(equation, equation.size, equation.stack, set)};
  painter.origins = centered_origins(painter.steps, equation.stack);
  warn_of_idle_parts(equation, painter.steps, builder);
  double shrink = 1;
  for (std::size_t i = 0; i < painter.steps.size(); ++i) {
    const Box extent = painter.steps[i].extent.moved(painter.origins[i]);
    shrink = std::min({shrink, 0.48 * room.width() / std::max(-extent.left, extent.right),
                       0.48 * room.height() / std::max(-extent.top, extent.bottom)});
  }
  if (shrink < 1) {
    painter.steps = set_steps(equation, shrink * equation.size, equation.stack, set);
    painter.origins = centered_origins(painter.steps, equation.stack);
  }
  for (Point& origin : painter.origins) origin = origin + room.center();
  for (std::size_t i = 1; i < painter.steps.size(); ++i)
    painter.morphs.push_back(morph_between(painter.steps[i - 1], painter.origins[i - 1], painter.steps[i],
                                           painter.origins[i], equation.stack));
  builder.add(element, {Depth::charts}, std::move(painter));
}

}  // namespace

PictureBuilder::Finish prepare(const std::vector<Instance<Equation>>& equations, PictureBuilder& builder) {
  return prepare_each(equations, [&](const Element& element, const Equation& equation) {
    return [&, request = builder.request_box(element, {0, 0, 1.5, 1})] {
      add_equation(element, equation, builder.placement(request).box, builder);
    };
  });
}

}  // namespace pendula
