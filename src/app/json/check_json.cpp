#include <algorithm>
#include <complex>
#include <nlohmann/json.hpp>
#include <string>

#include "app/json/json.hpp"

namespace pendula {
namespace {

using OrderedJson = nlohmann::ordered_json;

/// Video times are those of the whole video, in which the chapter starts at `start`.
void add_to_json(const CheckResult::Chapter& chapter, double start, OrderedJson& json) {
  const auto add = [&](const char* list, OrderedJson entry) {
    if (!chapter.trust.chapter.empty()) entry["chapter"] = chapter.trust.chapter;
    json[list].push_back(entry);
  };
  for (const Trust::Verdict& verdict : chapter.trust.pendulums) {
    OrderedJson entry{
        {"name", verdict.name}, {"energy_error", verdict.energy_error}, {"true_until", verdict.true_until}};
    if (verdict.lyapunov) {
      entry["lyapunov"] = verdict.lyapunov->exponent;
      entry["lyapunov_uncertainty"] = verdict.lyapunov->uncertainty;
    }
    entry["true_until_time"] = start + verdict.true_until_time;
    entry["step"] = verdict.step;
    entry["modes_hz"] = verdict.modes_hz;
    if (verdict.measured_until) {
      for (const char* claim : {"energy_error", "true_until", "true_until_time", "step"})
        entry[claim] = nullptr;
      entry["measured_until"] = *verdict.measured_until;
    }
    if (const auto& controller = verdict.controller) {
      entry["lqr"] = {
          {"input", controller->input}, {"state", controller->state}, {"gains", controller->gains}};
      for (const std::complex<double> pole : controller->poles)
        entry["lqr"]["poles"].push_back({pole.real(), pole.imag()});
    }
    if (!verdict.rough_term.empty()) entry["not_smooth"] = verdict.rough_term;
    add("pendulums", entry);
  }
  const auto add_moment = [&](const char* list, const OrderedJson& of, const auto& moment) {
    add(list, {{"of", of},
               {"distance", moment.distance},
               {"sim_time", moment.sim_time ? OrderedJson(*moment.sim_time) : OrderedJson()},
               {"time", moment.time ? OrderedJson(start + *moment.time) : OrderedJson()}});
  };
  for (const CheckResult::Parting& parting : chapter.partings)
    add_moment("partings", OrderedJson::array({parting.first, parting.second}), parting);
  for (const CheckResult::Spreading& spreading : chapter.spreadings)
    add_moment("spreadings", spreading.of, spreading);
  for (const Trust::Verdict& verdict : chapter.trust.maps)
    add("maps", {{"energy_error", verdict.energy_error},
                 {"true_until", verdict.true_until},
                 {"true_until_time", start + verdict.true_until_time}});
}

}  // namespace

std::string json_of(const CheckResult& check) {
  OrderedJson json{{"scene", check.scene.string()},
                   {"frames", check.frames},
                   {"step", std::ranges::min(check.chapters, {}, &CheckResult::Chapter::step).step}};
  for (const char* list : {"warnings", "pendulums", "partings", "maps", "chapters", "spreadings"})
    json[list] = OrderedJson::array();
  for (const Diagnostic& warning : check.warnings) json["warnings"].push_back(warning.text());
  for (const CheckResult::Chapter& chapter : check.chapters) {
    const double start = check.rate.time_of(chapter.frames.first);
    add_to_json(chapter, start, json);
    if (!chapter.trust.chapter.empty())
      json["chapters"].push_back(
          {{"name", chapter.trust.chapter}, {"start", start}, {"frames", chapter.frames.count()}});
  }
  return json.dump(-1, ' ', false, OrderedJson::error_handler_t::replace) + '\n';
}

}  // namespace pendula
