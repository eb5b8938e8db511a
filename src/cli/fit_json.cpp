#include <cmath>
#include <numbers>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "cli/summaries.hpp"

namespace pendula {
namespace {

using FitJson = nlohmann::ordered_json;

void add_values(const std::vector<Fit::Value>& values, FitJson& table) {
  for (const Fit::Value& one : values) {
    FitJson budget = FitJson::object();
    for (const auto& [source, share] : one.budget) budget[source] = share;
    table[one.name] = {{"value", one.value},
                       {"error", one.error ? FitJson(*one.error) : FitJson()},
                       {"unit", one.unit},
                       {"budget", budget}};
  }
}

/// Over those that are angles or their rates. Null if none is.
FitJson rms_in_degrees(const Fit& fit, const std::vector<double>& amounts) {
  double squares = 0;
  double count = 0;
  for (std::size_t i = 0; i < amounts.size(); ++i) {
    if (fit.observed[i].degree_unit.empty()) continue;
    squares += amounts[i] * amounts[i];
    ++count;
  }
  return count > 0 ? FitJson(std::sqrt(squares / count) * 180 / std::numbers::pi) : FitJson();
}

}  // namespace

std::string json_of(const FitResult& result) {
  const Fit& fit = result.fit;
  FitJson json{{"converged", fit.failure.empty()},
               {"warnings", FitJson::array()},
               {"rms_deg", rms_in_degrees(fit, result.rms_after)},
               {"noise_deg", rms_in_degrees(fit, fit.noise)},
               {"values", FitJson::object()},
               {"swing", FitJson::object()},
               {"seconds", fit.seconds},
               {"runs", fit.runs},
               {"releases", FitJson::array()},
               {"explains_the_data", fit.failure.empty() && !fit.structured},
               {"remedy", fit.remedy.empty() ? FitJson() : FitJson(fit.remedy)},
               {"friction", FitJson::array()}};
  for (const Diagnostic& found : result.warnings) json["warnings"].push_back(found.text());
  add_values(fit.values, json["values"]);
  add_values(fit.combinations, json["values"]);
  add_values(fit.of_swing, json["swing"]);
  for (const Release& release : result.releases)
    json["releases"].push_back(
        {{"run", release.run + 1}, {"seconds", release.seconds}, {"row", release.row}});
  for (const FrictionTrial& trial : result.frictions)
    json["friction"].push_back({{"name", trial.name},
                                {"converged", trial.fit.failure.empty()},
                                {"rms_deg", rms_in_degrees(trial.fit, trial.fit.rms_in_pieces)},
                                {"supported", trial.is_supported}});
  if (const auto& points = result.points) {
    json["points"] = fit.samples.size();
    json["chi_squared"] = points->chi_squared ? FitJson(*points->chi_squared) : FitJson();
    for (const char* key : {"seconds", "runs", "explains_the_data"}) json[key] = nullptr;
  }
  return json.dump(-1, ' ', false, FitJson::error_handler_t::replace) + "\n";
}

}  // namespace pendula
