#pragma once

#include "keys/common_keys.hpp"
#include "keys/element_keys.hpp"
#include "keys/facts.hpp"
#include "keys/names.hpp"
#include "scene/scene.hpp"

namespace pendula {

/// It joins the last bobs of two pendulums.
struct Spring {
  Pair between;
  double stiffness = 0;
  double length = 0;
  int turns = 0;
  double radius = 0;
  Color color;
};

struct SpringKeys {
  Section section{.name = "spring", .header = "`[[spring]]`", .example = "between = NAMES\nstiffness = 2"};
  Key<Names> between{section,
                     "between",
                     "The two pendulums whose last bobs it joins.",
                     {.required = true, .refers = Refers::pendulum}};
  Key<double> stiffness{section,
                        "stiffness",
                        "Its force for each metre of stretch.",
                        {.required = true, .bounds = not_negative, .unit = "N/m", .role = KeyRole::physics}};
  Key<double> length{section,
                     "length",
                     "Its length at rest.",
                     {.otherwise = "the bobs' distance when both hang straight down",
                      .bounds = not_negative,
                      .unit = "m",
                      .role = KeyRole::physics}};
  Key<int> turns{
      section, "turns", "The turns of the coil that it is drawn as.", {.fallback = 12, .bounds = {1, 200}}};
  Key<double> radius{
      section, "radius", "That coil's radius.", {.fallback = 20, .bounds = {0, 200}, .unit = "points"}};
  Key<Color> color{section, "color", "Its colour.", {.otherwise = "that of axes"}};
  ElementKeys element{
      section,
      {.timed = true, .help = "A spring between two pendulums. It pulls all the while, on screen or not."}};

  [[nodiscard]] Spring read(const Table& table, const Scene& scene) const;
  void describe(const Spring& spring, const Scene& /*scene*/, Facts& facts) const {
    facts.add(between, std::vector{spring.between.a, spring.between.b});
    facts.add(stiffness, spring.stiffness);
    facts.add(length, spring.length);
    facts.add(turns, spring.turns);
    facts.add(radius, spring.radius);
    facts.add(color, spring.color);
  }
};

}  // namespace pendula
