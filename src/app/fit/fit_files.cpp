#include "app/fit/fit_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/fit/fit_report.hpp"
#include "base/error.hpp"
#include "reading/format/key_paths.hpp"
#include "reading/format/written_values.hpp"
#include "reading/pendulum/pendulum_table.hpp"

namespace pendula {
namespace {

bool varies(const FitTask& task, std::size_t parameter) {
  return std::ranges::count(task.unknowns, parameter, &Unknown::index) > 0;
}

std::vector<std::string> exact_lengths_in(const FitTask& task) {
  const Structure& structure = task.guess.system->structure();
  const auto gravity = structure.find_parameter("gravity");
  std::vector<std::string> names;
  for (std::size_t i = 0; gravity && varies(task, *gravity) && i < structure.parameters.size(); ++i) {
    if (structure.parameters[i].key == "lengths" && !varies(task, i) &&
        std::ranges::count(task.uncertainties, i, &Assignment::parameter) == 0)
      names.push_back(structure.parameters[i].variable.name());
  }
  return names;
}

/// A wrong length, rate or count of swings is followed as closely as the right one.
std::optional<Diagnostic> doubt_of_gravity(const FitTask& task, const FitResult& result) {
  const auto found = std::ranges::find(result.fit.values, "gravity", &Fit::Value::name);
  const auto guessed = task.guess.system->structure().find_parameter("gravity");
  if (found == result.fit.values.end() || !found->error || !guessed) return std::nullopt;
  const auto is_near = [&](double g) {
    return std::abs(found->value - g) < 0.04 * g + 3 * found->error.value();
  };
  if (is_near(9.81) || is_near(task.guess.system->parameter(*guessed))) return std::nullopt;
  return warning(
      {}, fmt::format("g comes out as {:.3g} m/s², and on Earth it is from 9.78 to 9.83", found->value),
      result.points
          ? "check the unit of the lengths, and that each period is a whole swing, there and back"
          : "check the length, from the pivot to the middle of the bob, and the times or the sensor's axis");
}

}  // namespace

FitFiles::FitFiles(const Lesson& lesson, const Overrides& overrides, const FitRequest& request,
                   const Pendulum& model, const Context& context)
    : lesson_(lesson), request_(request), model_(model), context_(context) {
  if (model.where.file != lesson.file.string())
    throw InputError(model.where,
                     fmt::format("pendulum \"{}\" is not written in {}", model.name, lesson.file.string()),
                     "fit the file that it is in");
  if (!request.report.empty() && extension_of(request.report) != ".pdf")
    throw InputError({}, fmt::format("cannot tell the format of {}", request.report.string()),
                     "a report ends in .pdf");
  if (!request.report.empty() && fs::weakly_canonical(request.report) == fs::weakly_canonical(request.output))
    throw InputError("the report and the scene cannot be the same file");
  for (const fs::path& file : {request.output, request.report}) {
    if (file.empty()) continue;
    lesson.inputs->protect(file);
    check_writable(file);
  }
  for (const Diagnostic& found : lesson.chapters[lesson.only_chapter("fit")].scene->warnings) report(found);
  if (request.output.empty() && !request.wants_text) return;
  const SceneText& text = text_.emplace(lesson.text, Location{lesson.file.string()});
  table_ = text.table_at(model.where);
  if (!overrides.assignments.empty())
    report(warning({}, "the fit uses the values of --set, but only its results are written",
                   "give the same --set with the fitted scene"));
  for (const Node& other : text.find(above(table_))->children) {
    for (const char* key : {"like", "start_from"}) {
      if (const Node* name = other.find(key); name != nullptr && name->text == model.name && !model.swept)
        report(warning(
            name->where,
            fmt::format(
                "this pendulum takes after \"{}\", so the fitted values and starting rates change it too",
                model.name)));
    }
  }
}

void FitFiles::report(const Diagnostic& found) {
  context_.report(found);
  warnings_.push_back(found);
}

void FitFiles::finish(const FitTask& task, FitResult& result) {
  for (const Assignment& uncertain : task.uncertainties) {
    if (varies(task, uncertain.parameter))
      report(warning(model_.where,
                     fmt::format("{} is varied, so its 'uncertainty' has no effect",
                                 model_.structure().parameters[uncertain.parameter].variable.name())));
  }
  if (const auto doubt = doubt_of_gravity(task, result)) report(*doubt);
  if (!result.points) result.exact_lengths = exact_lengths_in(task);
  result.warnings = warnings_;
  if (!request_.report.empty()) write_file(request_.report, report_of(result, lesson_.file, context_));
  result.report = request_.report;
  result.file = request_.output;
  if (!text_) return;
  const SystemKeys& keys = kind_keys(model_);
  for (std::size_t i = 0; i < model_.structure().parameters.size(); ++i) {
    // A comparison may have set some friction to zero.
    if (varies(task, i) || task.guess.system->parameter(i) != model_.system().parameter(i))
      keys.write_parameter(*text_, table_, *result.fit.member.system, i);
  }
  if (!result.points) keys.write_fitted_start(*text_, table_, result.fit.member);
  result.text = text_->text();
  if (request_.output.empty()) return;
  move_scene(*text_, request_.output.parent_path());
  write_file(request_.output, text_->text());
}

}  // namespace pendula
