#pragma once

#include <functional>
#include <optional>
#include <variant>
#include <vector>

#include "base/context.hpp"
#include "elements/plots/plot.hpp"
#include "motion/motion.hpp"
#include "physics/measures/swing_meter.hpp"

namespace pendula {

// The numbers that a plot shows, whatever its size and place.

/// A plot's clock is the simulated time, or for one that measures, the share of it that has filled in.
struct Datum {
  double x = 0;
  double y = 0;
  double clock = 0;
};

using Points = Cached<std::vector<Datum>>;

/// A formula of what a sweep varies, as a function of the share of the way across the sweep.
struct SweptFormula {
  /// With none, the swept value itself.
  std::optional<Quantity> formula;
  Range extent;
  bool in_degrees = false;

  /// `swing` is needed only by a formula that has a measure in it.
  [[nodiscard]] double at_value(double swept, const SwingMeter* swing) const;
  [[nodiscard]] double operator()(double share) const { return at_value(extent.at(share), nullptr); }
};

/// One coordinate of a curve, as a function of its plot's clock.
struct Coordinate {
  std::variant<Signal, SweptFormula> source;
  double least = -INFINITY;

  [[nodiscard]] double operator()(double clock) const;
};

struct SeriesCurve {
  Coordinate x;
  Coordinate y;
  /// Of the clock. The curve changes little within `finest`.
  Range span;
  double finest = 0;
};

struct Series {
  const Plot::Series* look;
  std::optional<SeriesCurve> curve;
  /// With no curve, its points, by their clocks. Where one is not finite, there is a gap.
  Points points = Points::of({});
  /// For points that change as the plot fills in: those when a share of its time has been seen.
  std::function<std::vector<Datum>(double share)> so_far;
};

/// What a plot's series are found from.
struct PlotSources {
  const Plot& plot;
  const Scene& scene;
  const Motion& motion;
  std::vector<Diagnostic>& warnings;
  const Context& context;

  /// What `make` gives for each of the plot's, with progress.
  [[nodiscard]] std::vector<Series> each(Series (*make)(const PlotSources&, const Plot::Series&)) const;
  /// The two quantities of a series as its motion goes.
  [[nodiscard]] SeriesCurve curve_of(const Plot::Series& look) const;
  /// Warns if its points leave gaps.
  [[nodiscard]] Series of_points(const Plot::Series& look, Points points) const;
};

#define PENDULA_DECLARE_SERIES(name, series) \
  [[nodiscard]] std::vector<Series> series(const PlotSources& sources);
PENDULA_PLOT_KINDS(PENDULA_DECLARE_SERIES)
#undef PENDULA_DECLARE_SERIES

[[nodiscard]] std::vector<Series> series_of(const PlotSources& sources);

[[nodiscard]] double clock_of(const Plot& plot, double time, double sim_time);

/// A whole turn in the quantity's unit if it wraps in this plot, or else 0.
[[nodiscard]] double turn_of(const Plot& plot, const Quantity& quantity);

/// What a plot's bars show of a pendulum's energy.
[[nodiscard]] Energy energy_in_bars(const Plot& plot, const Scene& scene, const Motion& motion,
                                    double sim_time);

/// It is 0 unless the bars show it.
[[nodiscard]] double heat_in_bars(const Plot& plot, const Motion& motion, double sim_time);

}  // namespace pendula
