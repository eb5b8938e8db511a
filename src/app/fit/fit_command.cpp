#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <optional>
#include <utility>

#include "app/commands.hpp"
#include "app/fit/fit_files.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "elements/plots/plot.hpp"
#include "fit/friction.hpp"
#include "fit/releases.hpp"
#include "motion/step_search.hpp"
#include "reading/format/key_edits.hpp"
#include "reading/pendulum/pendulum_table.hpp"
#include "toml/scene_text.hpp"

namespace pendula {
namespace {

const Pendulum& pendulum_for(const Scene& scene, const std::string& name, bool measured) {
  const char* flag = measured ? "--measured" : "--pendulum";
  const char* sort = measured ? "measured" : "computed";
  std::vector<std::string> names;
  const Pendulum* found = nullptr;
  for (const Pendulum& pendulum : scene.pendulums) {
    if (pendulum.is_measured() != measured) continue;
    names.push_back('"' + pendulum.name + '"');
    if (name.empty() || name == pendulum.name) found = &pendulum;
  }
  if (names.empty())
    throw InputError({scene.file.string()},
                     fmt::format("a fit needs a {} pendulum, and the scene has none", sort),
                     measured ? "give one a [pendulum.measured], or a sweep plot a [plot.measured]"
                              : "add one with a rough guess of its values");
  if (found == nullptr || (name.empty() && names.size() > 1))
    throw InputError({scene.file.string()},
                     name.empty()
                         ? fmt::format("{} is needed, since the scene has several {} pendulums", flag, sort)
                         : fmt::format("{} is \"{}\", which is not a {} pendulum", flag, name, sort),
                     "choose " + listed(names));
  return *found;
}

bool has_only_angles(const Pendulum& pendulum) {
  return std::ranges::all_of(
      std::span(pendulum.structure().state).first(pendulum.system().coordinate_count()), &Variable::is_angle);
}

void check_fittable(const Pendulum& model, const Pendulum& data) {
  const std::string obstacle =
      model.members.size() > 1                                    ? "is a sweep or ensemble"
      : model.is_joined()                                         ? "has a spring or a collision"
      : model.method != Method::rk4 && !uses_series(model.method) ? "has one of Euler's methods"
      : model.structure().has_state_of(data.structure())          ? ""
      : model.kind != data.kind
          ? has_only_angles(model) && has_only_angles(data) &&
                    model.system().coordinate_count() == data.system().coordinate_count()
                ? ""
                : "is of another kind than the measured one"
      : model.system().rigid_links() != nullptr ? "has another number of links than the measured one"
                                                : "has other coordinates than the measured one";
  if (!obstacle.empty())
    throw InputError(model.where,
                     fmt::format("pendulum \"{}\" {}, so it cannot be fitted", model.name, obstacle));
}

/// Each coordinate's RMS error when the model runs from one start through the first run. Whole turns are not
/// counted as error.
std::vector<double> rms_errors(const Stepping& stepping, const State& start,
                               const std::vector<double>& offsets, const Recording& recording, const Fit& fit,
                               double& follows_until, const Context& context) {
  const double seconds = fit.seconds_of_first_run;
  std::vector<double> all(recording.tracks().size(), INFINITY);
  follows_until = 0;
  try {
    const Trajectory motion(stepping, start, seconds, 64 << 20, [&](double) { context.check(); });
    follows_until = seconds;
    for (std::size_t i = 0; i < all.size(); ++i) {
      const auto& [times, values, rows] = recording.observed()[i];
      const bool is_angle = fit.observed[i].is_angle();
      double sum = 0;
      std::size_t count = 0;
      for (std::size_t row = 0; row < times.size() && times[row] <= seconds; ++row) {
        if (std::ranges::count(fit.outliers, Observation{times[row], i, values[row], rows[row]}) > 0)
          continue;
        ++count;
        const double modelled = observed_in(*stepping.system, motion.state_at(times[row]), times[row], i,
                                            recording.source().order);
        const double apart = modelled + offsets[i] - values[row];
        const double miss = is_angle ? std::remainder(apart, 2 * std::numbers::pi) : apart;
        sum += miss * miss;
        if (std::abs(miss) > 0.3 * (is_angle ? 1 : fit.amplitude[i]))
          follows_until = std::min(follows_until, times[row]);
      }
      all[i] = std::sqrt(sum / static_cast<double>(count));
    }
  } catch (const Diverged&) {
    return all;
  }
  return all;
}

class FitCommand {
 public:
  FitCommand(const Lesson& lesson, const Overrides& overrides, const FitRequest& request,
             const Context& context)
      : lesson_(lesson),
        request_(request),
        context_(context),
        files_(lesson, overrides, request, model_, context) {
    check_fittable(model_, data_);
  }

  FitResult run() && {
    FitTask task{model_.members[0], unknowns_named(request_.keys, model_.members[0]), model_.uncertainties};
    const FreeMotion free = free_motion_in(*data_.system().recording());
    const Recording& recording = free.recording;
    review(recording, task);
    task.step = model_.step && model_.method == Method::rk4
                    ? *model_.step
                    : scene_.step.value_or(
                          safe_step(task.guess.system, recording.state_at(0), model_.where, context_));
    if (request_.compares_friction) {
      result_.frictions = compare_friction(recording, task, context_);
      task = best_trial_of(result_.frictions).task;
    }
    result_.fit = fit_to(recording, task, context_);
    result_.releases = free.releases;
    Fit& found = result_.fit;
    if (!found.failure.empty() && !data_.likely_fault.empty()) found.remedy = data_.likely_fault;
    if (!found.failure.empty() && found.remedy.empty() && recording.is_of_derivatives())
      found.remedy =
          "take the sensor's one axis that shows the swing, choose the times at which it swung freely with "
          "'where', and check the length";
    result_.is_filmed = recording.source().arc && recording.source().arc->y_down;
    const Member& guess = model_.members[0];
    result_.rms_before =
        rms_errors({guess.system, task.step}, guess.start, std::vector<double>(found.offsets.size()),
                   recording, found, result_.follows_until, context_);
    result_.rms_after = rms_errors({found.member.system, task.step}, found.member.start, found.offsets,
                                   recording, found, result_.follows_until, context_);
    if (found.runs > 1 && found.pieces == 1) result_.rms_after = found.rms_in_pieces;
    if (SceneText* text = files_.text()) write_corrections(*text, recording);
    files_.finish(task, result_);
    return std::move(result_);
  }

 private:
  void review(const Recording& recording, const FitTask& task) {
    if (recording.interval() >= std::max(1.0, 2 / typical_rate(*task.guess.system, task.guess.start)))
      throw InputError(data_.where,
                       fmt::format(R"(the rows of "{}" are too far apart to follow a swing of "{}")",
                                   data_.name, model_.name),
                       "check the unit of its times, and the lengths of both");
    if (recording.end() > time_after(recording, Fit::most_seconds))
      files_.report(note(fmt::format("only the first {:g} s of the data are fitted", Fit::most_seconds)));
  }

  /// So that the measured motion starts where the model does, and has the same zero.
  void write_corrections(SceneText& text, const Recording& recording) {
    const Recording::Source& source = recording.source();
    const MeasuredKeys& keys = pendulum_keys().of_measured;
    std::vector<std::pair<std::string, std::string>> changes;
    if (source.skipped > data_.system().recording()->source().skipped)
      changes.emplace_back(keys.skip.name(), fmt::format("{:.6f}", source.skipped));
    // A video that ended with the data still does.
    const double end = data_.system().recording()->end();
    const Node* duration = text.find({"duration"});
    if (duration != nullptr && number_in(duration) == scene_.duration &&
        scene_.timeline.sim_time(scene_.duration) == scene_.duration && scene_.duration <= end &&
        scene_.duration > recording.end())
      set_key(text, {"duration"}, fmt::format("{:.2f}", std::floor(100 * recording.end()) / 100));
    std::vector<double> offsets = source.offsets;
    std::ranges::transform(offsets, result_.fit.offsets, offsets.begin(), std::plus());
    if (offsets != source.offsets) changes.emplace_back(keys.offsets.name(), list_literal(offsets, 1, 10));
    const KeyPath table =
        data_.where.file == lesson_.file.string() ? below(text.table_at(data_.where), "measured") : KeyPath();
    for (const auto& [key, value] : changes) {
      if (table.empty() || text.find(table) == nullptr) {
        files_.report(
            warning(data_.where,
                    fmt::format("this pendulum's 'measured' is not written in {}", lesson_.file.string()),
                    fmt::format("add {} = {} to it yourself", key, value)));
      } else {
        set_key(text, below(table, key), value);
      }
    }
  }

  const Lesson& lesson_;
  const FitRequest& request_;
  const Context& context_;
  const Scene& scene_ = *lesson_.chapters[lesson_.only_chapter("fit")].scene;
  const Pendulum& data_ = pendulum_for(scene_, request_.measured, true);
  const Pendulum& model_ = pendulum_for(scene_, request_.pendulum, false);
  FitFiles files_;
  FitResult result_{.pendulum = model_.name, .measured = data_.name};
};

}  // namespace

FitResult fit(const Lesson& lesson, const Overrides& overrides, const FitRequest& request,
              const Context& context) {
  const Scene& scene = *lesson.chapters[lesson.only_chapter("fit")].scene;
  const bool has_points = std::ranges::any_of(
      scene.all<Plot>(), [](const Instance<Plot>& plot) { return plot.value.measured.has_value(); });
  const auto is_named_sweep = [&](const Pendulum& one) { return one.swept && one.name == request.pendulum; };
  if (has_points && request.measured.empty() &&
      (std::ranges::none_of(scene.pendulums, &Pendulum::is_measured) ||
       std::ranges::any_of(scene.pendulums, is_named_sweep)))
    return fit_to_points(lesson, overrides, request, context);
  return FitCommand(lesson, overrides, request, context).run();
}

}  // namespace pendula
