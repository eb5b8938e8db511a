#pragma once

#include <algorithm>
#include <vector>

#include "keys/element_keys.hpp"
#include "keys/facts.hpp"
#include "keys/names.hpp"

namespace pendula {

/// A point round which strings wrap.
struct Peg {
  Vec2 at;
  /// Those whose strings can meet it.
  std::vector<std::size_t> pendulums;
  double radius = 0;
  Color color;
};

struct PegKeys {
  Section section{.name = "peg", .header = "`[[peg]]`", .example = "at = [0, -0.5]"};
  Key<Vec2> at{section,
               "at",
               "Where it is, as `[x, y]` with y up.",
               {.required = true, .unit = "m", .role = KeyRole::physics}};
  Key<Names> of{section,
                "of",
                "The pendulums whose strings it catches.",
                {.otherwise = "every string", .refers = Refers::pendulum}};
  Key<double> radius{section,
                     "radius",
                     "The radius that it is drawn with. The string wraps round its centre.",
                     {.fallback = 8, .bounds = {0, 200}, .unit = "points"}};
  Key<Color> color{section, "color", "Its colour.", {.otherwise = "the theme's ink"}};
  ElementKeys element{
      section,
      {.timed = true, .help = "A peg that strings wrap round. It is there all the while, on screen or not."}};

  /// Whether or not they are strings.
  [[nodiscard]] std::vector<std::size_t> read_pendulums(const Table& table, const Scene& scene) const {
    std::vector<std::size_t> all;
    for (const std::string& name : read_names(table, of, scene)) {
      const std::size_t index = find_members(table, of, name, scene).front().pendulum;
      if (std::ranges::count(all, index) == 0) all.push_back(index);
    }
    return all;
  }

  [[nodiscard]] Peg read(const Table& table, const Scene& scene) const {
    Peg peg{table[at], read_pendulums(table, scene), table[radius],
            table.given(color).value_or(scene.theme.ink)};
    std::erase_if(peg.pendulums, [&](std::size_t index) {
      const Structure& structure = scene.pendulums[index].structure();
      return structure.state[0].is_made_up || structure.bobs[0].hanger != Bob::Hanger::string;
    });
    return peg;
  }

  void describe(const Peg& peg, const Scene& /*scene*/, Facts& facts) const {
    std::vector<MemberId> members;
    for (const std::size_t pendulum : peg.pendulums) members.push_back({pendulum});
    facts.add(at, peg.at);
    facts.add(of, members);
    facts.add(radius, peg.radius);
    facts.add(color, peg.color);
  }
};

}  // namespace pendula
