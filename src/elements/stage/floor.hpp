#pragma once

#include <algorithm>
#include <optional>
#include "keys/element_keys.hpp"
#include "keys/facts.hpp"

namespace pendula {

/// A round floor under the pendulums of each panel.
struct Floor {
  std::optional<double> level;
  std::optional<double> radius;
  /// The metres between its lines, or 0.
  std::optional<double> grid;
  Color color;
  double shadow = 0;
};

struct FloorKeys {
  Section section{.name = "floor", .header = "`[floor]`", .example = "shadow = 0.6"};
  Key<double> level{
      section, "y", "Its height, with y up.", {.otherwise = "a little below the lowest bob", .unit = "m"}};
  Key<double> radius{section,
                     "radius",
                     "Its radius.",
                     {.otherwise = "enough to lie under all of the motion", .bounds = positive, .unit = "m"}};
  Key<double> grid{section,
                   "grid",
                   "The spacing of its lines, or 0 for none.",
                   {.otherwise = "a round number", .bounds = not_negative, .unit = "m"}};
  Key<Color> color{section, "color", "Its colour.", {.otherwise = "the theme's ink, faint"}};
  Key<double> shadow{section,
                     "shadow",
                     "How dark the shadows on it are. The light comes from straight above.",
                     {.fallback = 0.6, .bounds = any_share}};
  ElementKeys element{
      section, {.timed = true, .help = "A floor with shadows, for a view in depth.", .type = Type::table}};

  [[nodiscard]] Floor read(const Table& table, const Scene& scene) const {
    return {table.given(level), table.given(radius), table.given(grid),
            table.given(color).value_or(usual_color(scene)), table[shadow]};
  }

  /// A trail that lies on the floor brings one with it.
  void finish(Scene& scene) const {
    const auto needs_one = [](const Pendulum& one) {
      return one.visible && one.style.show_trail && one.trail.on_floor;
    };
    if (scene.all<Floor>().empty() && std::ranges::any_of(scene.pendulums, needs_one))
      element.add(Floor{.color = usual_color(scene), .shadow = shadow.fallback()}, scene);
  }

  void describe(const Floor& floor, const Scene& /*scene*/, Facts& facts) const {
    facts.add(level, floor.level);
    facts.add(radius, floor.radius);
    facts.add(grid, floor.grid);
    facts.add(color, floor.color);
    facts.add(shadow, floor.shadow);
  }

 private:
  static Color usual_color(const Scene& scene) {
    return scene.theme.ink.faded(scene.theme.dark ? 0.13 : 0.07);
  }
};

}  // namespace pendula
