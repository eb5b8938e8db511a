// The series that have a value, or many, for each member of a sweep.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "analysis/plots/series.hpp"
#include "analysis/ranges.hpp"
#include "analysis/survey.hpp"
#include "base/text.hpp"

namespace pendula {
namespace {

Survey survey_for(const PlotSources& sources, const Plot::Series& look) {
  return survey_of(sources.scene, sources.motion, look.of.a.pendulum,
                   {sources.plot.sim_from, sources.plot.sim_to});
}

/// Each member's x, and the share of the plot that has filled in when it appears.
std::vector<Datum> places_of_members(const PlotSources& sources, const Plot::Series& look) {
  const Range extent = swept_extent(sources.plot, sources.scene);
  std::vector<Datum> places;
  for (const Member& member : sources.scene.pendulums[look.of.a.pendulum].members)
    places.push_back({member.swept, 0, extent.high > extent.low ? extent.share_of(member.swept) : 0});
  return places;
}

void warn_of_short_span(const PlotSources& sources, const Plot::Series& look) {
  const Plot& plot = sources.plot;
  const Pendulum& pendulum = sources.scene.pendulums[look.of.a.pendulum];
  const auto count = std::ranges::count_if(pendulum.members, [&](const Member& member) {
    const double rate = member.system->drive().repeats;
    return rate > 0 && rate * (plot.sim_to - plot.sim_from) < 2 * std::numbers::pi * (1 - 1e-9);
  });
  if (count > 0)
    sources.warnings.push_back(
        warning(look.where,
                fmt::format("from {:g} s to {:g} s is less than a period of the drive for {} of \"{}\", so "
                            "the plot is wrong or empty there",
                            plot.sim_from, plot.sim_to, counted(count, "member"), pendulum.name),
                "give a later 'sim_to'"));
}

Series series_of_swings(const PlotSources& sources, const Plot::Series& look) {
  const Plot& plot = sources.plot;
  std::vector<Diagnostic>& warnings = sources.warnings;
  const SweptFormula y{look.y, swept_extent(plot, sources.scene), plot.x.degrees};
  if (look.is_theory()) return {&look, SeriesCurve{{SweptFormula{{}, y.extent}}, {y}, {0, 1}, 1e-3}};
  const Pendulum& pendulum = sources.scene.pendulums[look.of.a.pendulum];
  const auto swings = swings_in(survey_for(sources, look), sources.context);
  const bool needs_period = std::ranges::any_of(
      look.y.terms(), [](const Quantity& term) { return term.variable.stem == "period"; });
  std::vector<Datum> points = places_of_members(sources, look);
  long long turning = 0;
  long long still = 0;
  bool lost = false;
  for (std::size_t m = 0; m < points.size(); ++m) {
    const SwingMeter& swing = (*swings)[m];
    points[m].y = y.at_value(points[m].x, &swing);
    if (needs_period && !swing.period()) {
      ++(swing.turns_over() ? turning : still);
    } else {
      lost = lost || !std::isfinite(points[m].y);
    }
  }
  std::ranges::stable_sort(points, {}, &Datum::clock);
  Series series{.look = &look, .points = Points::of(std::move(points))};
  if (lost) warnings.push_back(gap_warning(look.y, look.where));
  warn_of_short_span(sources, look);
  if (const auto count = std::ranges::count_if(*swings, &SwingMeter::turns_over); !needs_period && count > 0)
    warnings.push_back(warning(
        look.where,
        fmt::format("\"{}\" has {} turning over, whose amplitude is only half of how far it has turned",
                    pendulum.name, counted(count, "member"))));
  if (turning + still == 0) return series;
  std::vector<std::string> causes;
  if (turning > 0) causes.push_back(fmt::format("{} turning over", turning));
  if (still > 0)
    causes.push_back(
        fmt::format("{} making no whole swing from {:g} s to {:g} s", still, plot.sim_from, plot.sim_to));
  warnings.push_back(
      warning(look.where,
              fmt::format("the plot leaves out {} of \"{}\" with no period: {}",
                          counted(turning + still, "member"), pendulum.name, listed(causes, "and")),
              still > 0 ? "if any is only slow, give a later 'sim_to'" : ""));
  return series;
}

std::vector<Datum> place_strobes(const Context& /*context*/,
                                 const Cached<std::vector<std::vector<double>>>& strobes,
                                 const std::vector<Datum>& places) {
  std::size_t count = 0;
  for (const std::vector<double>& own : *strobes) count += own.size();
  std::vector<Datum> dots;
  dots.reserve(count);
  for (std::size_t m = 0; m < places.size(); ++m) {
    for (const double y : (*strobes)[m]) dots.push_back({places[m].x, y, places[m].clock});
  }
  if (!std::ranges::is_sorted(dots, {}, &Datum::clock)) std::ranges::stable_sort(dots, {}, &Datum::clock);
  return dots;
}
constexpr CachedFunction strobe_dots{"strobe dots", keep::nowhere, place_strobes};

Series series_of_strobes(const PlotSources& sources, const Plot::Series& look) {
  const auto strobes =
      strobes_in(survey_for(sources, look), sources.motion.signal(look.y, look.of), sources.context);
  warn_of_short_span(sources, look);
  return sources.of_points(look, strobe_dots(sources.context, strobes, places_of_members(sources, look)));
}

}  // namespace

std::vector<Series> sweep_series(const PlotSources& sources) { return sources.each(series_of_swings); }

std::vector<Series> strobe_series(const PlotSources& sources) { return sources.each(series_of_strobes); }

}  // namespace pendula
