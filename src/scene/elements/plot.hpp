#pragma once

#include <optional>
#include <vector>

#include "scene/element_keys.hpp"
#include "scene/facts.hpp"

namespace pendula {

struct Plot {
  enum class Kind { time, phase, separation, energy, poincare };
  Kind kind{};
  std::vector<MemberId> of;
  Quantity x;
  std::vector<Quantity> y;
  /// A Poincaré section is taken as this angle passes through zero, or else once each period of the drive.
  std::optional<Quantity> section;
  bool wrap = false;
  std::optional<Range> x_range;
  std::optional<Range> y_range;
  double sim_from = 0;
  Text label;

  [[nodiscard]] bool against_time() const { return kind == Kind::time || kind == Kind::separation; }
  /// Whether it may show more than its pendulums' own colours can tell apart.
  [[nodiscard]] bool takes_palette() const {
    return kind == Kind::energy || (kind == Kind::time && of.size() == 1 &&
                                    (y.size() > 1 || y[0].kind->of != QuantityKind::Of::link));
  }
};

struct PlotKeys {
  Section section{"plot", "`[[plot]]`"};
  Key<Plot::Kind> kind{section,
                       "kind",
                       "What sort of graph it is.",
                       {.required = true, .words = "time phase separation energy poincare"}};
  Key<Names> of{section,
                "of",
                "The pendulums shown. A separation takes two, and energy bars one.",
                {.otherwise = "all that it can take"}};
  Key<std::string> x{section,
                     "x",
                     "The quantity across a phase or Poincaré plot.",
                     {.otherwise = "`\"theta1\"`, or `\"theta2\"` where that is the section"}};
  Key<Names> y{section,
               "y",
               "The quantity up the plot. A time plot takes several of one unit.",
               {.otherwise = "the angles, or the rate of the usual `x`"}};
  Key<std::string> section_angle{
      section,
      "section",
      "A Poincaré plot gets a dot as this angle passes through 0, or for `\"drive\"` once each period.",
      {.otherwise = "the drive, or `\"theta1\"`"}};
  Key<bool> wrap{section,
                 "wrap",
                 "Whether angles are kept within half a turn of 0, or of the middle of a given range.",
                 {.otherwise = "true, but false against time"}};
  Key<Range> x_range{section, "x_range", "The lowest and highest value across.", {.otherwise = "automatic"}};
  Key<Range> y_range{section, "y_range", "The lowest and highest value up.", {.otherwise = "automatic"}};
  Key<double> sim_from{section,
                       "sim_from",
                       "The simulated time before which nothing is plotted.",
                       {.fallback = 0, .bounds = any_time, .unit = "s"}};
  TextKeys label{section, "label"};
  ElementKeys element{section, {.slot = Slot::chart, .timed = true, .help = "A graph drawn as time passes."}};

  [[nodiscard]] Plot read(const Table& table, Scene& scene) const {
    Plot plot{.kind = table[kind], .y_range = table.given(y_range), .label = label.read(table)};
    if (plot.kind == Plot::Kind::energy) {
      plot.of = {read_member(table, of, scene)};
      return plot;
    }
    if (plot.kind == Plot::Kind::separation) {
      const Pair pair = read_pair(table, of, scene);
      plot.of = {pair.a, pair.b};
      plot.y = {{find_quantity("separation")}};
      if (plot.y_range && plot.y_range->low <= 0)
        table.fail(y_range, "must be positive, since the axis is logarithmic");
    } else {
      read_quantities(table, scene, plot);
    }
    plot.x_range = table.given(x_range);
    plot.sim_from = table[sim_from];
    if (plot.sim_from > 0 && plot.sim_from >= scene.timeline.sim_end())
      table.warn(sim_from, "is not before the end of the motion, so the plot stays empty");
    return plot;
  }

  void describe(const Plot& plot, const Scene& /*scene*/, Facts& facts) const {
    facts.add(kind, plot.kind);
    facts.add(of, plot.of);
    facts.add(x, plot.x);
    facts.add(y, plot.y);
    facts.add(section_angle, plot.section);
    facts.add(wrap, plot.wrap);
    facts.add(x_range, plot.x_range);
    facts.add(y_range, plot.y_range);
    facts.add(sim_from, plot.sim_from);
    facts.add(label.plain, plot.label);
  }

 private:
  void read_quantities(const Table& table, const Scene& scene, Plot& plot) const;
  void read_section(const Table& table, const Scene& scene, std::size_t links, Plot& plot) const;
};

}  // namespace pendula
