#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "analysis/plots/series.hpp"
#include "app/commands.hpp"
#include "app/tables/table_writer.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "cache/memory_cache.hpp"
#include "picture/quantities.hpp"
#include "render/prepared_scene.hpp"
#include "resolve/steps.hpp"

namespace pendula {
namespace {

std::string series_name(const Plot& plot, const Plot::Series& series, const Scene& scene) {
  const std::string owner =
      plot.across_sweep() ? scene.pendulums[series.of.a.pendulum].name : scene.name_of(series.of.a);
  if (!series.label.empty()) {
    const bool shared = std::ranges::count_if(plot.series, [&](const Plot::Series& other) {
                          return other.label.source == series.label.source;
                        }) > 1;
    if (!shared) return series.label.source;
  }
  const std::string quantity = series.y.compound ? series.y.compound->text : series.y.name();
  return series.is_theory() || series.of.a != series.of.b ? quantity : owner + ": " + quantity;
}

/// A curve gets a row for every ten of its steps, or across a sweep for each thousandth.
std::vector<Datum> samples_of(const Plot& plot, const Series& series, double until, const Context& context) {
  if (series.so_far && until < 1) return series.so_far(std::max(until, 0.0));
  std::vector<Datum> points;
  std::ranges::copy_if(*series.points, std::back_inserter(points),
                       [&](const Datum& point) { return point.clock <= until; });
  if (!series.curve) return points;
  const SeriesCurve& curve = *series.curve;
  const double end = std::min(until, curve.span.high);
  if (end < curve.span.low) return points;
  const double interval =
      std::max(plot.measures() ? 1e-3 : curve.finest * 10 / 8, (end - curve.span.low) / 1e6);
  for (std::int64_t k = 0; points.empty() || points.back().clock < end; ++k) {
    context.check();
    const double clock = std::min(round_decimal(curve.span.low + static_cast<double>(k) * interval), end);
    points.push_back({curve.x(clock), curve.y(clock), clock});
  }
  return points;
}

}  // namespace

TableResult export_plot(const Lesson& lesson, int number, const TableOutput& output, const Context& context) {
  const std::size_t chapter = lesson.only_chapter("plot");
  const Scene& scene = *lesson.chapters[chapter].scene;
  const std::vector<Instance<Plot>> plots = scene.all<Plot>();
  if (number < 1 || number > std::ssize(plots))
    throw InputError({scene.file.string()}, fmt::format("there is no plot {}: the scene has {}", number,
                                                        counted(std::ssize(plots), "[[plot]] table")));
  const Plot& plot = plots[number - 1].value;
  TableWriter::check_output(scene, output);
  MemoryCache memory_cache;
  Context keeping = context;
  keeping.memory_cache = &memory_cache;
  const Motion motion(scene, resolve_steps(lesson, chapter, keeping), keeping);
  report_motion_warnings(scene, motion, keeping);
  const double sim_time = scene.timeline.sim_time(scene.duration);
  std::vector<Diagnostic> warnings;
  const std::vector<Series> all = series_of({plot, scene, motion, warnings, keeping});
  TableWriter table(output, {"series", "x", "y"});
  if (plot.has_bars()) {
    const Energy now = energy_in_bars(plot, scene, motion, sim_time);
    const double heat = heat_in_bars(plot, motion, sim_time);
    for (const auto& [name, joules] :
         {std::pair("kinetic", now.kinetic), {"potential", now.potential}, {"total", now.total() + heat}})
      table.add_row({name, sim_time, joules});
    if (plot.heat) table.add_row({"heat", sim_time, heat});
  }
  const auto shown = [&](double value, const Quantity& quantity, const std::optional<Range>& range) {
    const double turn = turn_of(plot, quantity);
    const double center = range.value_or(Range{}).at(0.5);
    return turn == 0 || std::abs(value - center) <= turn / 2 ? value
                                                             : center + std::remainder(value - center, turn);
  };
  for (const Series& series : all) {
    const std::string name = series_name(plot, *series.look, scene);
    for (const auto& [x, y, clock] :
         samples_of(plot, series, clock_of(plot, scene.duration, sim_time), context)) {
      if (std::isfinite(x) && std::isfinite(y)) {
        table.add_row({name, shown(x, plot.x, plot.x_range), shown(y, plot.y[0], plot.y_range)});
      } else if (const Diagnostic gap =
                     gap_warning(std::isfinite(y) ? series.look->x : series.look->y, series.look->where);
                 series.curve && std::ranges::count(warnings, gap) == 0) {
        warnings.push_back(gap);
      }
    }
  }
  if (const auto& measured = plot.measured) {
    const std::string name = measured->label.empty() ? "measured" : measured->label.source;
    for (const Plot::Measured::Row& row : measured->rows) table.add_row({name, row.x, row.y});
  }
  for (auto one = warnings.begin(); one != warnings.end(); ++one) {
    if (std::find(warnings.begin(), one, *one) == one) context.report(*one);
  }
  return table.commit();
}

}  // namespace pendula
