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
#include "physics/chain/modes.hpp"
#include "scene/quantities/setting.hpp"
#include "scene/reading/step.hpp"
#include "scene/toml/scene_text.hpp"

namespace pendula {
namespace {

const Pendulum& pendulum_for(const Scene& scene, const std::string& name, bool measured) {
  const char* flag = measured ? "--measured" : "--pendulum";
  const char* sort = measured ? "measured" : "computed";
  std::vector<std::string> names;
  const Pendulum* found = nullptr;
  for (const Pendulum& pendulum : scene.pendulums) {
    if (pendulum.measured.has_value() != measured) continue;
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

void check_fittable(const Pendulum& model, const Pendulum& data, const Lesson& lesson) {
  const char* obstacle = model.members.size() > 1 ? "is a sweep or ensemble"
                         : model.system           ? "has a spring"
                         : model.method != Method::rk4 && model.method != Method::exact
                             ? "has one of Euler's methods"
                         : model.links() != data.links() ? "has another number of links than the measured one"
                                                         : nullptr;
  if (obstacle != nullptr)
    throw InputError(model.where,
                     fmt::format("pendulum \"{}\" {}, so it cannot be fitted", model.name, obstacle));
  if (model.where.file != lesson.file.string())
    throw InputError(model.where,
                     fmt::format("pendulum \"{}\" is not written in {}", model.name, lesson.file.string()),
                     "fit the file that it is in");
}

/// Each link's RMS error when the model runs from one start. Whole turns are not counted as error.
std::vector<double> rms_errors(const Stepping& stepping, const State& start, const Recording& recording,
                               const Fit& fit, double& follows_until, const Context& context) {
  const double seconds = fit.seconds;
  std::vector<double> all(recording.links().size(), INFINITY);
  follows_until = 0;
  try {
    const Trajectory motion(stepping, start, seconds, 64 << 20, [&](double) { context.check(); });
    follows_until = seconds;
    for (std::size_t link = 0; link < all.size(); ++link) {
      const auto& [times, angles, rows] = recording.links()[link];
      double sum = 0;
      std::size_t count = 0;
      for (std::size_t row = 0; row < times.size() && times[row] <= seconds; ++row) {
        if (std::ranges::count(fit.outliers, Observation{times[row], link, angles[row], rows[row]}) > 0)
          continue;
        ++count;
        const double miss =
            std::remainder(motion.angles_at(times[row])[link] - angles[row], 2 * std::numbers::pi);
        sum += miss * miss;
        if (std::abs(miss) > 0.3) follows_until = std::min(follows_until, times[row]);
      }
      all[link] = std::sqrt(sum / static_cast<double>(count));
    }
  } catch (const Diverged&) {
    return all;
  }
  return all;
}

void write_results(const Fit& found, const std::vector<Unknown>& unknowns, const SceneText::Path& table,
                   SceneText& text) {
  const auto under = [&](const std::vector<std::string>& key) {
    SceneText::Path path = table;
    path.insert(path.end(), key.begin(), key.end());
    return path;
  };
  const auto list = [](const std::vector<double>& values) {
    return fmt::format("[{:.10g}]", fmt::join(values, ", "));
  };
  for (const Unknown& unknown : unknowns) {
    std::vector<double> values;
    for (std::size_t link = 0; link < (unknown.setting.kind->per_link ? found.member.chain.links() : 1);
         ++link)
      values.push_back(value_of_setting({unknown.setting.kind, link}, found.member));
    SceneText::Path path = under(unknown.key);
    if (unknown.key.size() > 1 && text.find(path) == nullptr) {
      // The torque was inherited through `like`.
      const Torque& torque = found.member.chain.forces.get<Torque>();
      text.set(under({"torque"}),
               fmt::format("{{ amplitude = {:.10g}, frequency_hz = {:.10g}, phase_deg = {:.10g} }}",
                           torque.amplitude, torque.rate / (2 * std::numbers::pi),
                           torque.phase * 180 / std::numbers::pi));
    }
    // Of a list, the other links' values stay as they were written.
    const bool in_place = unknown.setting.kind->per_link && text.find(path) != nullptr;
    if (in_place) path.push_back(std::to_string(unknown.setting.link));
    text.set(path, in_place || !unknown.setting.kind->per_link
                       ? fmt::format("{:.10g}", values[unknown.setting.link])
                       : list(values));
  }
  for (const char* key : {"start_from", "mode", "angles_deg", "velocities_deg", "nudge_deg", "nudge_rad"})
    text.erase(under({key}));
  text.set(under({"angles_rad"}), list(found.member.start.theta));
  text.set(under({"velocities_rad"}), list(found.member.start.omega));
}

}  // namespace

FitResult fit(const Lesson& lesson, const Overrides& overrides, const FitRequest& request,
              const Context& context) {
  const Scene& scene = lesson.chapters[lesson.only_chapter("fit")].scene;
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
  const Recording& recording = *data.measured.value().recording;
  if (recording.interval() >= std::max(1.0, 2 / typical_rate(guess.chain, guess.start)))
    throw InputError(
        data.where,
        fmt::format(R"(the rows of "{}" are too far apart to follow a swing of "{}")", data.name, model.name),
        "check the unit of its times, and the lengths of both");
  if (recording.end() > Fit::most_seconds)
    context.report(note(fmt::format("only the first {:g} s of the data are fitted", Fit::most_seconds)));

  const double step =
      model.step && model.method == Method::rk4
          ? *model.step
          : scene.step.value_or(safe_step(guess.chain, recording.state_at(0), model.where, context));
  FitResult result{request.output, model.name, data.name, fit_to(recording, guess, unknowns, step, context)};
  const Fit& found = result.fit;
  if (const std::string& fault = data.measured.value().likely_fault; !found.failure.empty() && !fault.empty())
    result.fit.remedy = fault;
  result.rms_before =
      rms_errors({guess.chain, step}, guess.start, recording, found, result.follows_until, context);
  result.rms_after = rms_errors({found.member.chain, step}, found.member.start, recording, found,
                                result.follows_until, context);
  write_results(found, unknowns, table, text);
  text.move_to(request.output.parent_path());
  write_file(request.output, text.text());
  return result;
}

}  // namespace pendula
