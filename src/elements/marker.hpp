#pragma once

#include <algorithm>

#include "elements/plots/plot_keys.hpp"
#include "keys/facts.hpp"

namespace pendula {

/// A moment marked on the plots against time.
struct Marker {
  std::optional<Pair> after_parting;
  double sim_at = 0;
  Text label;
  Color color;
  /// The number of the one plot that it is for.
  std::optional<int> plot;
};

struct MarkerKeys {
  Section section{.name = "marker", .header = "`[[marker]]`", .example = "sim_at = 1"};
  Key<double> sim_at{
      section,
      "sim_at",
      "The simulated time to mark.",
      {.otherwise = "required, or 0 with `after_parting`", .unit = "s", .refers = Refers::moment}};
  Key<Names> after_parting{
      section,
      "after_parting",
      "Two pendulums. `sim_at` then counts from the moment they visibly part, and may be negative.",
      {.refers = Refers::pendulum}};
  Key<int> plot{
      section,
      "plot",
      "The one plot to mark, counted from 1.",
      {.otherwise = "all that are against time", .bounds = {1, limits::elements}, .refers = Refers::plot}};
  TextKeys label{section, "label"};
  Key<Color> color = ink_key(section);
  ElementKeys element{section, {.timed = true, .help = "A moment marked on the plots against time."}};

  [[nodiscard]] Marker read(const Table& table, Scene& scene) const {
    if (std::ranges::none_of(scene.all<Plot>(),
                             [](const Instance<Plot>& one) { return one.value.against_time(); }))
      table.fail(R"(is drawn on plots of kind "time" or "separation", and the scene has none)");
    const std::vector<Instance<Plot>> plots = scene.all<Plot>();
    const auto number = table.given(plot, {Bounds{1, static_cast<double>(plots.size())}});
    if (number && !plots[*number - 1].value.against_time())
      table.fail(plot, fmt::format("is {}, which is not a plot against time", *number),
                 "give that plot a [[plot.line]]");
    const auto pair = given_pair(table, after_parting, scene);
    if (!pair) table.require(sim_at);
    return {pair, table.given(sim_at, {pair ? any_value : any_time}).value_or(0), label.read(table),
            table.given(color).value_or(scene.theme.ink), number};
  }

  void describe(const Marker& marker, const Scene& /*scene*/, Facts& facts) const {
    facts.add(sim_at, marker.sim_at);
    facts.add(after_parting, marker.after_parting ? std::optional(std::vector{marker.after_parting->a,
                                                                              marker.after_parting->b})
                                                  : std::nullopt);
    facts.add(label.plain, marker.label);
    facts.add(color, marker.color);
    facts.add(plot, marker.plot);
  }
};

}  // namespace pendula
