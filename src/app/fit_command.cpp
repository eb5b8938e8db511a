#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/commands.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "files/files.hpp"
#include "fit/fit.hpp"
#include "motion/step_search.hpp"
#include "reading/format/written_values.hpp"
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
    throw InputError(
        {scene.file.string()}, fmt::format("a fit needs a {} pendulum, and the scene has none", sort),
        measured ? "give one a [pendulum.measured]" : "add one with a rough guess of its values");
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

void check_fittable(const Pendulum& model, const Pendulum& data, const Lesson& lesson) {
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
  if (model.where.file != lesson.file.string())
    throw InputError(model.where,
                     fmt::format("pendulum \"{}\" is not written in {}", model.name, lesson.file.string()),
                     "fit the file that it is in");
}

/// Each coordinate's RMS error when the model runs from one start. Whole turns are not counted as error.
std::vector<double> rms_errors(const Stepping& stepping, const State& start, const Recording& recording,
                               const Fit& fit, double& follows_until, const Context& context) {
  const double seconds = fit.seconds;
  std::vector<double> all(recording.tracks().size(), INFINITY);
  follows_until = 0;
  try {
    const Trajectory motion(stepping, start, seconds, 64 << 20, [&](double) { context.check(); });
    follows_until = seconds;
    for (std::size_t i = 0; i < all.size(); ++i) {
      const auto& [times, values, rows] = recording.tracks()[i];
      const bool is_angle = stepping.system->structure().state[i].is_angle();
      double sum = 0;
      std::size_t count = 0;
      for (std::size_t row = 0; row < times.size() && times[row] <= seconds; ++row) {
        if (std::ranges::count(fit.outliers, Observation{times[row], i, values[row], rows[row]}) > 0)
          continue;
        ++count;
        const double apart = motion.coordinates_at(times[row])[i] - values[row];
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

/// The text is then that of a scene in `folder`.
void write_results(const Pendulum& model, const Member& fitted, const std::vector<Unknown>& unknowns,
                   const fs::path& folder, SceneText& text) {
  std::vector<std::size_t> parameters(unknowns.size());
  std::ranges::transform(unknowns, parameters.begin(), &Unknown::index);
  kind_keys(model).write_fit(text, text.table_at(model.where), fitted, parameters);
  std::vector<SceneText::Path> files;
  for (const WrittenValue& name : files_named_in(text.document())) files.push_back(name.path);
  text.move_to(folder, files);
}

}  // namespace

FitResult fit(const Lesson& lesson, const Overrides& overrides, const FitRequest& request,
              const Context& context) {
  const Scene& scene = *lesson.chapters[lesson.only_chapter("fit")].scene;
  const Pendulum& data = pendulum_for(scene, request.measured, true);
  const Pendulum& model = pendulum_for(scene, request.pendulum, false);
  check_fittable(model, data, lesson);
  const Member& guess = model.members[0];
  const std::vector<Unknown> unknowns = unknowns_named(request.keys, guess);
  lesson.inputs->protect(request.output);
  check_writable(request.output);
  SceneText text(read_file(lesson.file), {lesson.file.string()});
  const SceneText::Path table = text.table_at(model.where);
  for (const Diagnostic& warning : scene.warnings) context.report(warning);
  if (!overrides.assignments.empty())
    context.report(warning({}, "the fit uses the values of --set, but only its results are written",
                           "give the same --set with the fitted scene"));
  for (const Node& other : text.find({table.begin(), table.end() - 1})->children) {
    for (const char* key : {"like", "start_from"}) {
      if (const Node* name = other.find(key); name != nullptr && name->text == model.name)
        context.report(warning(
            name->where,
            fmt::format(
                "this pendulum takes after \"{}\", so the fitted values and starting rates change it too",
                model.name)));
    }
  }
  const Recording& recording = *data.system().recording();
  if (recording.interval() >= std::max(1.0, 2 / typical_rate(*guess.system, guess.start)))
    throw InputError(
        data.where,
        fmt::format(R"(the rows of "{}" are too far apart to follow a swing of "{}")", data.name, model.name),
        "check the unit of its times, and the lengths of both");
  if (recording.end() > Fit::most_seconds)
    context.report(note(fmt::format("only the first {:g} s of the data are fitted", Fit::most_seconds)));

  const double step =
      model.step && model.method == Method::rk4
          ? *model.step
          : scene.step.value_or(safe_step(guess.system, recording.state_at(0), model.where, context));
  FitResult result{request.output, model.name, data.name, fit_to(recording, guess, unknowns, step, context)};
  const Fit& found = result.fit;
  if (!found.failure.empty() && !data.likely_fault.empty()) result.fit.remedy = data.likely_fault;
  result.rms_before =
      rms_errors({guess.system, step}, guess.start, recording, found, result.follows_until, context);
  result.rms_after = rms_errors({found.member.system, step}, found.member.start, recording, found,
                                result.follows_until, context);
  write_results(model, found.member, unknowns, request.output.parent_path(), text);
  write_file(request.output, text.text());
  return result;
}

}  // namespace pendula
