#pragma once

#include <algorithm>
#include <optional>
#include <vector>
#include "keys/element_keys.hpp"
#include "keys/facts.hpp"
#include "keys/names.hpp"
#include "keys/quantity_names.hpp"

namespace pendula {

/// A part of an apparatus that is drawn, and has no effect on its motion.
struct Scenery {
  enum class Kind { rail, hoop, pulley, magnet };

  Kind kind{};
  MemberId of;
  /// From its pendulum's pivot: x and y, and perhaps z. With none, it is the pivot.
  std::vector<Quantity> at;
  std::vector<Quantity> end;
  std::optional<Quantity> radius;
  std::optional<Quantity> angle;
  double width = 0;
  Color color;

  [[nodiscard]] static bool looks_ahead() { return true; }
};

struct SceneryKeys {
  Section section{.name = "scenery", .header = "`[[scenery]]`", .example = "kind = \"hoop\"\nradius = 1"};
  Key<Scenery::Kind> kind{
      section, "kind", "What is drawn.", {.required = true, .words = "rail hoop pulley magnet"}};
  Key<Names> of{section,
                "of",
                "The pendulum that it belongs to. Its numbers can be expressions of that one's quantities.",
                {.otherwise = "the first", .refers = Refers::pendulum}};
  Key<std::vector<ExpressionText>> at{
      section,
      "at",
      "Its centre, or one end of a rail, as `[x, y]` or `[x, y, z]` from the pivot.",
      {.otherwise = "the pivot", .unit = "m", .refers = Refers::quantity}};
  Key<std::vector<ExpressionText>> end{
      section, "end", "The other end of a rail.", {.unit = "m", .refers = Refers::quantity}};
  Key<ExpressionText> radius{section,
                             "radius",
                             "The radius of a hoop, a pulley or a magnet.",
                             {.bounds = positive, .unit = "m", .refers = Refers::quantity}};
  Key<ExpressionText> angle{
      section,
      "angle",
      "How far a pulley has turned counter-clockwise, or a hoop about the vertical, from x towards z.",
      {.otherwise = "0", .unit = "rad", .refers = Refers::quantity}};
  Key<double> width{
      section, "width", "The width of its lines.", {.fallback = 6, .bounds = {0, 200}, .unit = "points"}};
  Key<Color> color{
      section, "color", "Its colour.", {.otherwise = "that of rods, and for magnets the palette's in turn"}};
  ElementKeys element{
      section,
      {.timed = true,
       .help = "A rail, hoop, pulley or magnet, which can move with a pendulum. It is only drawn."}};

  [[nodiscard]] Scenery read(const Table& table, const Scene& scene) const {
    Scenery scenery{table[kind], read_member(table, of, scene)};
    if (const Pendulum& pendulum = scene.pendulums[scenery.of.pendulum]; !pendulum.visible)
      table.fail(of, "is \"" + pendulum.name + "\", which has visible = false");
    scenery.at = read_point(table, at, scenery.of, scene);
    if (scenery.kind == Scenery::Kind::rail) {
      table.require(end);
      scenery.end = read_point(table, end, scenery.of, scene);
    } else {
      scenery.radius = to_own_quantity(table, radius, table[radius].text, scenery.of, scene);
    }
    if ((scenery.kind == Scenery::Kind::hoop || scenery.kind == Scenery::Kind::pulley) && table.given(angle))
      scenery.angle = to_own_quantity(table, angle, table[angle].text, scenery.of, scene);
    scenery.width = scenery.kind == Scenery::Kind::magnet ? width.fallback() : table[width];
    const auto magnets = std::ranges::count_if(
        scene.all<Scenery>(), [](const auto& other) { return other.value.kind == Scenery::Kind::magnet; });
    scenery.color = table.given(color).value_or(
        scenery.kind == Scenery::Kind::magnet ? scene.theme.color(magnets) : scene.theme.rod);
    return scenery;
  }

  void describe(const Scenery& scenery, const Scene& /*scene*/, Facts& facts) const {
    facts.add(kind, scenery.kind);
    facts.add(of, scenery.of);
    facts.add(at, scenery.at);
    facts.add(end, scenery.end);
    facts.add(radius, scenery.radius);
    facts.add(angle, scenery.angle);
    facts.add(width, scenery.width);
    facts.add(color, scenery.color);
  }
};

}  // namespace pendula
