#include "analysis/plots/series.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "analysis/ranges.hpp"
#include "physics/measures/history.hpp"

namespace pendula {

double SweptFormula::at_value(double swept, const SwingMeter* swing) const {
  if (!formula) return swept;
  return formula->value([&](const Quantity& term) {
    if (term.of == Quantity::Of::setting) return in_degrees ? swept * (std::numbers::pi / 180) : swept;
    return term.variable.stem == "period" ? swing->period().value_or(NAN) : swing->amplitude();
  });
}

double Coordinate::operator()(double clock) const {
  return std::max(std::visit([&](const auto& function) { return function(clock); }, source), least);
}

std::vector<Series> PlotSources::each(Series (*make)(const PlotSources&, const Plot::Series&)) const {
  std::vector<Series> all;
  all.reserve(plot.series.size());
  for (const Plot::Series& look : plot.series) {
    all.push_back(make(*this, look));
    context.progress("plotting", static_cast<double>(all.size()), static_cast<double>(plot.series.size()));
  }
  return all;
}

SeriesCurve PlotSources::curve_of(const Plot::Series& look) const {
  const Signal x = motion.signal(look.x, look.of);
  const Signal y = motion.signal(look.y, look.of);
  return {{x},
          {y},
          {plot.sim_from, std::min({motion.end(), x.known_until(), y.known_until()})},
          8 * motion[look.of.a].stepping().step};
}

Series PlotSources::of_points(const Plot::Series& look, Points points) const {
  for (const auto& [quantity, part] : {std::pair(&look.x, &Datum::x), std::pair(&look.y, &Datum::y)}) {
    if (!std::ranges::all_of(
            *points, [](double value) { return std::isfinite(value); }, part))
      warnings.push_back(gap_warning(*quantity, look.where));
  }
  return {.look = &look, .points = std::move(points)};
}

std::vector<Series> series_of(const PlotSources& sources) {
#define PENDULA_LIST_SERIES(name, series) series,
  constexpr std::array finders{PENDULA_PLOT_KINDS(PENDULA_LIST_SERIES)};
#undef PENDULA_LIST_SERIES
  return finders[static_cast<std::size_t>(sources.plot.kind)](sources);
}

double clock_of(const Plot& plot, double time, double sim_time) {
  return !plot.measures() ? sim_time : plot.fill ? std::min(plot.fill->share_of(time), 1.0) : 1;
}

double turn_of(const Plot& plot, const Quantity& quantity) {
  return !plot.wrap || !quantity.is_angle() || quantity.of == Quantity::Of::setting ? 0
         : quantity.degrees                                                         ? 360
                                                                                    : 2 * std::numbers::pi;
}

Energy energy_in_bars(const Plot& plot, const Scene& scene, const Motion& motion, double sim_time) {
  Energy sum;
  for (const MemberId id : plot.of) {
    const Energy own =
        Probe{{motion[id], sim_time}, scene.pendulums[id.pendulum].pivot, zero_of_bars(scene)}.energy();
    sum = {sum.kinetic + own.kinetic, sum.potential + own.potential};
  }
  return sum;
}

double heat_in_bars(const Plot& plot, const Motion& motion, double sim_time) {
  double sum = 0;
  for (std::size_t i = 0; plot.heat && i < plot.of.size(); ++i)
    sum += heat_at({motion[plot.of[i]], sim_time});
  return sum;
}

}  // namespace pendula
