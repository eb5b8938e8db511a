#include <cmath>
#include <numbers>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "app/json/json.hpp"

namespace pendula {
namespace {

using OrderedJson = nlohmann::ordered_json;

void add_values(const std::vector<Fit::Value>& values, OrderedJson& table) {
  for (const Fit::Value& one : values) {
    OrderedJson budget = OrderedJson::object();
    for (const auto& [source, share] : one.budget) budget[source] = share;
    table[one.name] = {{"value", one.value},
                       {"error", one.error ? OrderedJson(*one.error) : OrderedJson()},
                       {"unit", one.unit},
                       {"budget", budget}};
  }
}

/// Over those that are angles or their rates. Null if none is.
OrderedJson rms_in_degrees(const Fit& fit, const std::vector<double>& amounts) {
  double squares = 0;
  double count = 0;
  for (std::size_t i = 0; i < amounts.size(); ++i) {
    if (fit.observed[i].degree_unit.empty()) continue;
    squares += amounts[i] * amounts[i];
    ++count;
  }
  return count > 0 ? OrderedJson(std::sqrt(squares / count) * 180 / std::numbers::pi) : OrderedJson();
}

}  // namespace

std::string json_of(const FitResult& result) {
  const Fit& fit = result.fit;
  OrderedJson json{{"converged", fit.failure.empty()},
                   {"warnings", OrderedJson::array()},
                   {"rms_deg", rms_in_degrees(fit, result.rms_after)},
                   {"noise_deg", rms_in_degrees(fit, fit.noise)},
                   {"values", OrderedJson::object()},
                   {"swing", OrderedJson::object()},
                   {"seconds", fit.seconds},
                   {"runs", fit.runs},
                   {"releases", OrderedJson::array()},
                   {"explains_the_data", fit.failure.empty() && !fit.structured},
                   {"remedy", fit.remedy.empty() ? OrderedJson() : OrderedJson(fit.remedy)},
                   {"friction", OrderedJson::array()}};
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
    json["chi_squared"] = points->chi_squared ? OrderedJson(*points->chi_squared) : OrderedJson();
    for (const char* key : {"seconds", "runs", "explains_the_data"}) json[key] = nullptr;
  }
  return json.dump(-1, ' ', false, OrderedJson::error_handler_t::replace) + "\n";
}

}  // namespace pendula
