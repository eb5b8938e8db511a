// The series that follow the motion as it goes.

#include "analysis/plots/series.hpp"

namespace pendula {

std::vector<Series> motion_series(const PlotSources& sources) {
  return sources.each([](const PlotSources& own, const Plot::Series& look) {
    return Series{&look, own.curve_of(look)};
  });
}

std::vector<Series> separation_series(const PlotSources& sources) {
  return sources.each([](const PlotSources& own, const Plot::Series& look) {
    SeriesCurve curve = own.curve_of(look);
    // Below the rounding of a position, a separation means nothing.
    curve.y.least = 1e-16 * own.scene.member(look.of.a).system->reach();
    return Series{&look, curve};
  });
}

}  // namespace pendula
