#pragma once

#include "picture/schedule.hpp"
#include "shapes/display_list.hpp"
#include "typeset/lettering.hpp"

// Adding text, and faded copies, to a display list.
namespace pendula {

/// The offset that puts a point of the text's line box, given in shares of that box, at `at`.
[[nodiscard]] Point aligned(const Lettering& text, Point at, Point anchor);
constexpr Point middle{0.5, 0.5};

void write(DisplayList& list, const Lettering& text, Point offset, const Color& color, Presence presence = {},
           const Box& clip = everywhere);

/// The plate that a backing puts behind a box of text.
[[nodiscard]] Item plate_behind(const Box& box, const Lettering& text, double opacity,
                                const Box& clip = everywhere);

/// Appends `items` at an opacity.
void add_faded(DisplayList& list, const DisplayList& items, double opacity);

}  // namespace pendula
