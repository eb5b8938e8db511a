#pragma once

#include "picture/equations/steps.hpp"
#include "picture/schedule.hpp"
#include "shapes/display_list.hpp"

// The boxes, strokes and braces on the terms of an equation. `em` is its font size in pixels.
namespace pendula {

[[nodiscard]] Box box_of_note(const SetMark& place, double em);
[[nodiscard]] Box extent_of_mark(const Equation::Mark& mark, const SetMark& place, double em);

/// Round a term that is now at `term`. While it is being written, it is drawn as a pen would. A colour draws
/// nothing of its own.
void draw_mark(DisplayList& list, Equation::Mark::Kind kind, const SetMark& place, const Box& term, double em,
               const Color& color, Presence presence);

}  // namespace pendula
