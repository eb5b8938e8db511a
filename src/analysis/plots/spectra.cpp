// The series of a spectrum plot.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numbers>

#include "analysis/plots/series.hpp"
#include "analysis/ranges.hpp"
#include "elements/plots/kinds/spectrum.hpp"

namespace pendula {
namespace {

std::vector<double> take_samples(const Context& context, const Signal& signal, double from, double interval,
                                 std::size_t count) {
  std::vector<double> all(count);
  for (std::size_t i = 0; i < count; ++i) {
    context.check();
    all[i] = signal(from + (static_cast<double>(i) + 0.5) * interval);
  }
  return all;
}
constexpr CachedFunction signal_samples{"samples", keep::on_disk_if_slow, take_samples};

/// The spectrum of the first share of some samples.
struct GrowingSpectrum {
  Cached<std::vector<double>> samples;
  double interval;
  Range band;
  Window window;

  std::vector<Datum> operator()(double share) const {
    std::vector<Datum> points;
    const auto seen = static_cast<std::size_t>(share * static_cast<double>(samples->size()));
    if (seen < 16) return points;
    const Spectrum spectrum =
        spectrum_of(std::span(*samples).first(seen), interval, window, share < 1 ? 0.01 : 0.002);
    for (std::size_t k = 0; k < spectrum.amplitudes.size(); ++k) {
      const double hertz = static_cast<double>(k) * spectrum.spacing;
      if (hertz >= band.low && hertz <= band.high) points.push_back({hertz, spectrum.amplitudes[k], 0});
    }
    return points;
  }
};

std::vector<Datum> find_whole_spectrum(const Context& /*context*/, const GrowingSpectrum& spectrum) {
  return spectrum(1);
}
constexpr CachedFunction whole_spectrum{"spectrum", keep::on_disk_if_slow, find_whole_spectrum};

std::vector<Datum> drop_past(const Context& /*context*/, const Points& points, double highest) {
  std::vector<Datum> kept;
  std::ranges::copy_if(*points, std::back_inserter(kept),
                       [&](const Datum& point) { return point.x <= highest; });
  return kept;
}
constexpr CachedFunction spectrum_up_to{"spectrum up to", keep::nowhere, drop_past};

/// An angle that turns over runs away, and the spectrum of that drift hides the rest.
void warn_of_turns(const PlotSources& sources, const Plot::Series& look, const std::vector<double>& samples,
                   double seconds) {
  const Plot& plot = sources.plot;
  const auto [least, most] = std::ranges::minmax(samples);
  for (const Quantity& term : look.y.terms()) {
    if (!term.is_angle()) continue;
    const double turn = term.degrees ? 360 : 2 * std::numbers::pi;
    const Signal angle = sources.motion.signal(term, look.of);
    if (most - least <= turn || extent_of(angle, plot.sim_from, plot.sim_from + seconds).width() <= turn)
      continue;
    const MemberId id = term.owner.value_or(look.of.a);
    const Structure& structure = sources.scene.member(id).system->structure();
    return sources.warnings.push_back(
        warning(look.where,
                fmt::format("{} of \"{}\" turns over, so the drift of its angle makes a peak near 0 Hz that "
                            "hides the spectrum",
                            structure.owner_of(term.variable), sources.scene.name_of(id)),
                fmt::format(R"-(plot y = "{}" or y = "sin({})")-",
                            structure.rate_of(term.variable.coordinate).name(), term.variable.name())));
  }
}

Series series_of_spectrum(const PlotSources& sources, const Plot::Series& look) {
  const Plot& plot = sources.plot;
  std::vector<Diagnostic>& warnings = sources.warnings;
  const Signal signal = sources.motion.signal(look.y, look.of);
  const double seconds = std::min(plot.sim_to, signal.known_until()) - plot.sim_from;
  if (seconds <= 0) return {&look};
  const Stepping& stepping = sources.motion[look.of.a].stepping();
  // 250 samples a second, or as many more as a short step, a fast drive or the axis calls for.
  const double fastest = std::max({125.0, 4 * stepping.system->drive().fastest / std::numbers::pi,
                                   2 * plot.x_range.value_or(Range{}).high});
  const double wanted = seconds / std::max(stepping.step, std::min(0.5 / fastest, 16 * stepping.step));
  const auto count = static_cast<std::size_t>(std::clamp(std::round(wanted), 16.0, 0x1p20));
  const double interval = seconds / static_cast<double>(count);
  const auto samples = signal_samples(sources.context, signal, plot.sim_from, interval, count);
  if (!std::ranges::all_of(*samples, [](double sample) { return std::isfinite(sample); })) {
    warnings.push_back(warning(
        look.where, fmt::format("\"{}\" is not finite at times, so it has no spectrum", look.y.name())));
    return {&look};
  }
  warn_of_turns(sources, look, *samples, seconds);
  if (plot.x_range && plot.x_range->high > 0.5 / interval)
    warnings.push_back(warning(
        look.where,
        fmt::format("the spectrum ends at {:.4g} Hz, which is half the rate of its samples", 0.5 / interval),
        "shorten the 'step', or the time that is measured"));
  // Less than one cycle in all the time says nothing.
  const Range band = plot.x_range.value_or(Range{plot.x_axis.log ? 1 / seconds : 0, INFINITY});
  const GrowingSpectrum spectrum{samples, interval, band,
                                 std::any_cast<const SpectrumOptions&>(plot.options).window};
  Series series = sources.of_points(look, whole_spectrum(sources.context, spectrum));
  series.so_far = spectrum;
  return series;
}

/// Drops the frequencies past those that can be seen in any of them.
void trim_spectra(const Plot& plot, std::vector<Series>& all) {
  double peak = 0;
  double highest = 8 / (plot.sim_to - plot.sim_from);
  for (const Series& series : all) {
    for (const Datum& point : *series.points) peak = std::max(peak, point.y);
  }
  for (const Series& series : all) {
    for (const Datum& point : *series.points) {
      if (point.y > peak * (plot.y_axis.log ? 1e-4 : 1e-2)) highest = std::max(highest, 1.4 * point.x);
    }
  }
  for (Series& series : all) series.points = spectrum_up_to({}, series.points, highest);
}

}  // namespace

std::vector<Series> spectrum_series(const PlotSources& sources) {
  std::vector<Series> all = sources.each(series_of_spectrum);
  if (!sources.plot.x_range) trim_spectra(sources.plot, all);
  return all;
}

}  // namespace pendula
