// The dots of a Poincaré plot.
#include <algorithm>

#include "analysis/plots/series.hpp"
#include "analysis/section.hpp"
#include "elements/plots/kinds/poincare.hpp"

namespace pendula {
namespace {

/// An angle and a rate leave two states of one energy, and the momentum tells them apart where the rate does
/// not. With a momentum on the plot, it is the other way round.
Crossing crossing_of(const Plot& plot) {
  const auto has_rate = [](const Quantity& quantity) {
    return std::ranges::any_of(quantity.terms(), &Quantity::is_rate);
  };
  return has_rate(plot.x) || has_rate(plot.y.front()) ? Crossing::positive_momentum : Crossing::positive_rate;
}

std::vector<Datum> find_section(const Context& /*context*/, const SeriesCurve& curve,
                                const Cached<Trajectory>& trajectory, const PoincareOptions& options,
                                Crossing crossing) {
  std::vector<Datum> dots;
  for (const double time :
       section_times(*trajectory, options.section, crossing, curve.span.low, curve.span.high))
    dots.push_back({curve.x(time), curve.y(time), time});
  return dots;
}
constexpr CachedFunction section_dots{"section", keep::on_disk_if_slow, find_section};

}  // namespace

std::vector<Series> section_series(const PlotSources& sources) {
  return sources.each([](const PlotSources& own, const Plot::Series& look) {
    return own.of_points(
        look, section_dots(own.context, own.curve_of(look), own.motion.trajectory(look.of.a),
                           std::any_cast<const PoincareOptions&>(own.plot.options), crossing_of(own.plot)));
  });
}

}  // namespace pendula
