// A fit to the measured points of a sweep plot.
#include <fmt/format.h>

#include <algorithm>

#include "analysis/plots/series.hpp"
#include "analysis/survey.hpp"
#include "app/fit/fit_files.hpp"
#include "base/error.hpp"
#include "fit/points.hpp"
#include "motion/step_search.hpp"
#include "picture/quantities.hpp"
#include "scene/quantities/setting.hpp"

namespace pendula {
namespace {

struct PlottedSweep {
  const Plot* plot = nullptr;
  const Plot::Series* series = nullptr;
};

PlottedSweep plotted_sweep(const Scene& scene, const std::string& name) {
  std::vector<PlottedSweep> found;
  for (const auto& [element, plot] : scene.all<Plot>()) {
    for (const Plot::Series& series : plot.series) {
      if (plot.measured && !series.is_theory() &&
          (name.empty() || name == scene.pendulums[series.of.a.pendulum].name))
        found.push_back({&plot, &series});
    }
  }
  if (found.size() == 1) return found[0];
  throw InputError({scene.file.string()},
                   found.empty() ? fmt::format("no plot with measured points shows a sweep{}",
                                               name.empty() ? "" : " called \"" + name + '"')
                                 : "the measured points are plotted with several series, and a fit takes one",
                   "name the pendulum with --pendulum, and plot one measure of it beside the points");
}

void check_unknowns(const std::vector<Unknown>& unknowns, const Pendulum& model, const FitRequest& request) {
  if (unknowns.empty())
    throw InputError({}, "a fit to points needs something to vary", "give --vary gravity");
  if (request.compares_friction)
    throw InputError("--compare-friction needs a measured motion, and not points on a plot");
  if (model.is_joined())
    throw InputError(
        model.where,
        fmt::format("pendulum \"{}\" has a spring or a collision, so it cannot be fitted", model.name));
  for (const Unknown& unknown : unknowns) {
    if (unknown.offset_of) throw InputError("--vary has \"offset\", which only a measured motion has");
    if (unknown.name() == model.swept.value().variable.name())
      throw InputError(
          fmt::format("--vary has {}, but that is what the points themselves vary", unknown.name()));
  }
}

}  // namespace

FitResult fit_to_points(const Lesson& lesson, const Overrides& overrides, const FitRequest& request,
                        const Context& context) {
  const Scene& scene = *lesson.chapters[lesson.only_chapter("fit")].scene;
  const PlottedSweep sweep = plotted_sweep(scene, request.pendulum);
  const Plot& plot = *sweep.plot;
  const Plot::Measured& measured = plot.measured.value();
  const Pendulum& model = scene.pendulums[sweep.series->of.a.pendulum];
  const Member& guess = model.members[0];
  PointsTask task{{guess, unknowns_named(request.keys, guess), model.uncertainties}};
  check_unknowns(task.task.unknowns, model, request);
  FitFiles files(lesson, overrides, request, model, context);

  const auto member_at = [&](const SystemPtr& system, double x) {
    Member member = guess;
    member.system = system;
    apply_setting(model.swept.value(), x, member);
    return member;
  };
  double step = model.step.value_or(scene.step.value_or(INFINITY));
  const bool has_step = std::isfinite(step);
  Range extent{INFINITY, -INFINITY};
  for (const auto& [x, y, x_error, y_error] : measured.rows) {
    task.points.push_back({x, y, x_error, y_error});
    extent = extent.joined({x, x});
  }
  // Past these ends, a value may be one that no pendulum can have.
  const Range swept = swept_extent(plot, scene);
  if (swept.low > 0 && extent.low <= 0)
    throw InputError(measured.where,
                     fmt::format("a point is at {:g}, and the sweep has only values above 0", extent.low));
  if (extent.low < swept.low - 1e-9 || extent.high > swept.high + 1e-9)
    files.report(warning(
        model.where,
        fmt::format("the points go from {:g} to {:g}, and the model's curve is drawn only from {:g} to {:g}",
                    extent.low, extent.high, swept.low, swept.high),
        "widen the sweep's 'range'"));
  for (const double x : {extent.low, extent.high}) {
    const Member member = member_at(guess.system, x);
    if (!has_step) step = std::min(step, safe_step(member.system, member.start, model.where, context));
  }
  task.model = [&](const SystemPtr& system, std::span<const double> xs, Assignment nudge) {
    Survey survey{.span = {plot.sim_from, plot.sim_to}, .where = model.where};
    for (const double x : xs) {
      const Member member = member_at(system, x);
      const Assignment nudged{nudge.parameter, member.system->parameter(nudge.parameter) + nudge.value};
      survey.steppings.push_back(
          {nudge.value != 0 ? member.system->with({&nudged, 1}) : member.system, step});
      survey.starts.push_back(member.start);
    }
    const std::vector<SwingMeter> swings = measure_swings(context.quiet(), survey);
    std::vector<double> ys(xs.size());
    for (std::size_t i = 0; i < ys.size(); ++i)
      ys[i] = SweptFormula{sweep.series->y, {}, plot.x.degrees}.at_value(xs[i], &swings[i]);
    return ys;
  };

  const PointsFit found = fit_points(task);
  FitResult result{
      .pendulum = model.name, .measured = measured.file.path().filename().string(), .fit = found.fit};
  FitResult::Points& points = result.points.emplace(
      FitResult::Points{axis_name(plot.x, scene.language), axis_name(sweep.series->y, scene.language),
                        found.chi_squared, found.degrees_of_freedom});
  std::vector<double> xs(48);
  for (std::size_t i = 0; i < xs.size(); ++i)
    xs[i] = extent.at(static_cast<double>(i) / static_cast<double>(xs.size() - 1));
  for (std::size_t i = 0; const double y : task.model(found.fit.member.system, xs, {}))
    points.curve.emplace_back(xs[i++], y);
  files.finish(task.task, result);
  return result;
}

}  // namespace pendula
