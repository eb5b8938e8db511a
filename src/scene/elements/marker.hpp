#pragma once

#include <algorithm>

#include "scene/elements/plot.hpp"
#include "scene/facts.hpp"

namespace pendula {

/// A moment marked on every plot against time.
struct Marker {
  std::optional<Pair> after_parting;
  double sim_at = 0;
  Text label;
  Color color;
};

struct MarkerKeys {
  Section section{"marker", "`[[marker]]`"};
  Key<double> sim_at{section,
                     "sim_at",
                     "The simulated time to mark.",
                     {.otherwise = "required, or 0 with `after_parting`", .unit = "s"}};
  Key<Names> after_parting{
      section, "after_parting",
      "Two pendulums. `sim_at` then counts from the moment they visibly part, and may be negative."};
  TextKeys label{section, "label"};
  Key<Color> color = ink_key(section);
  ElementKeys element{section, {.timed = true, .help = "A moment marked on the plots against time."}};

  [[nodiscard]] Marker read(const Table& table, Scene& scene) const {
    if (std::ranges::none_of(scene.all<Plot>(),
                             [](const Instance<Plot>& plot) { return plot.value.against_time(); }))
      table.fail(R"(is drawn on plots of kind "time" or "separation", and the scene has none)");
    const auto pair = given_pair(table, after_parting, scene);
    if (!pair) table.require(sim_at);
    return {pair, table.given(sim_at, {pair ? any_value : any_time}).value_or(0), label.read(table),
            table.given(color).value_or(scene.theme.ink)};
  }

  void describe(const Marker& marker, const Scene& /*scene*/, Facts& facts) const {
    facts.add(sim_at, marker.sim_at);
    facts.add(after_parting, marker.after_parting ? std::optional(std::vector{marker.after_parting->a,
                                                                              marker.after_parting->b})
                                                  : std::nullopt);
    facts.add(label.plain, marker.label);
    facts.add(color, marker.color);
  }
};

}  // namespace pendula
