#pragma once

#include <algorithm>
#include <optional>
#include <vector>
#include "keys/element_keys.hpp"

namespace pendula {

/// What lies behind everything.
struct Backdrop {
  std::vector<Color> colors;
  /// In degrees. With none, its colours run from the middle outward.
  std::optional<double> angle;
  double vignette = 0;
  /// The points between the lines of a grid, or 0.
  double grid = 0;
  Color grid_color;
};

struct BackdropKeys {
  Section section{
      .name = "backdrop", .header = "`[backdrop]`", .example = R"(colors = ["#16204a", "#05060f"])"};
  Key<std::vector<Color>> colors{section,
                                 "colors",
                                 "A gradient, from the middle of the frame to its corners.",
                                 {.otherwise = "the background's"}};
  Key<double> angle{section,
                    "angle_deg",
                    "Makes the gradient run straight across: at 0 downward, and at 90 to the right.",
                    {.bounds = {-360, 360}, .unit = "°"}};
  Key<double> vignette{
      section, "vignette", "How far the corners darken.", {.fallback = 0, .bounds = any_share}};
  Key<double> grid{section,
                   "grid",
                   "The spacing of a grid of faint lines, from 4, or 0 for none.",
                   {.fallback = 0, .bounds = {0, 1000}, .unit = "points"}};
  Key<Color> grid_color{
      section, "grid_color", "The colour of those lines.", {.otherwise = "the theme's ink, faint"}};
  ElementKeys element{
      section,
      {.timed = true, .help = "A gradient, vignette or grid behind everything.", .type = Type::table}};

  /// The one colour that stands for its gradient, from which the theme follows.
  [[nodiscard]] std::optional<Color> typical_color(const Table& table) const {
    const auto given = table.given(colors);
    if (!given) return std::nullopt;
    if (given->empty() || given->size() > 256) table.fail(colors, "must have from 1 to 256 colours");
    if (std::ranges::any_of(*given, [](const Color& color) { return color.alpha < 1; }))
      table.fail(colors, "must have only opaque colours");
    return color_along(*given, 0.5);
  }

  [[nodiscard]] Backdrop read(const Table& table, const Scene& scene) const {
    Backdrop backdrop{table.given(colors).value_or(std::vector{scene.video.background}), table.given(angle),
                      table[vignette], table[grid],
                      table.given(grid_color).value_or(scene.theme.ink.faded(0.09))};
    if (backdrop.grid > 0 && backdrop.grid < 4) table.fail(grid, "must be 0, or at least 4");
    table.warn_if_idle(scene.video.background.alpha < 1, {colors, vignette, grid},
                       "'video.background' is see-through");
    table.warn_if_idle(backdrop.colors.size() == 1, {angle}, "there is only one colour");
    table.warn_if_idle(backdrop.colors == std::vector{Color{}}, {vignette}, "the background is black");
    table.warn_if_idle(backdrop.grid == 0, {grid_color}, "'grid' is 0");
    return backdrop;
  }

  void describe(const Backdrop& backdrop, const Scene& /*scene*/, Facts& facts) const {
    facts.add(colors, backdrop.colors);
    facts.add(angle, backdrop.angle);
    facts.add(vignette, backdrop.vignette);
    facts.add(grid, backdrop.grid);
    facts.add(grid_color, backdrop.grid_color);
  }
};

}  // namespace pendula
