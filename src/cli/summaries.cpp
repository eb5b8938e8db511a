#include "cli/summaries.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace pendula {
namespace {

using Json = nlohmann::ordered_json;
using Verdict = Trust::Verdict;

std::string in_megabytes(std::uintmax_t bytes) {
  return fmt::format("{:.{}f} MB", static_cast<double>(bytes) / 1e6, bytes < 1'000'000 ? 2 : 1);
}

std::string verdict_text(const Verdict& verdict, double end, const std::string& subject) {
  const bool early = verdict.true_until < end;
  std::string text = early ? fmt::format("true until {:.1f} s of {:g} s", verdict.true_until, end)
                           : fmt::format("true until the end at {:g} s", end);
  text += fmt::format(", energy error {:.2g}", verdict.energy_error);
  if (const auto& found = verdict.lyapunov)
    text += fmt::format(", Lyapunov exponent {:.3f} ± {:.3f} per second (over {:.0f} s)", found->exponent,
                        found->uncertainty, found->seconds);
  return text +
         (early ? fmt::format("; {} holds for {:.1f} s of the video\n", subject, verdict.true_until_time)
                : fmt::format("; {} holds for all {:g} s of the video\n", subject, verdict.true_until_time));
}

/// Of whichever pendulum or map stops being true first, with the largest energy error of all.
std::string worst_verdict_text(const Trust& trust) {
  Verdict worst{.true_until = INFINITY};
  double energy_error = 0;
  for (const auto& [kind, verdicts] :
       {std::pair("pendulum ", &trust.pendulums), std::pair("map ", &trust.maps)}) {
    for (const Verdict& verdict : *verdicts) {
      energy_error = std::max(energy_error, verdict.energy_error);
      if (verdict.true_until >= worst.true_until) continue;
      worst = verdict;
      worst.name = kind + verdict.name;
    }
  }
  worst.energy_error = energy_error;
  if (worst.true_until >= trust.end && trust.pendulums.size() + trust.maps.size() > 1)
    worst.name = trust.maps.empty() ? "every pendulum" : "every pendulum and map";
  return verdict_text(worst, trust.end, worst.name);
}

}  // namespace

std::string summary_of(const VideoResult& video) {
  return (video.subtitles.empty() ? "" : fmt::format("wrote {}\n", video.subtitles.string())) +
         worst_verdict_text(video.trust) +
         fmt::format("wrote {} ({}x{}, {:.4g} fps, {}, {}) in {:.1f} s\n", video.file.string(),
                     video.size.width, video.size.height, video.rate.per_second(),
                     counted(video.frames, "frame"), in_megabytes(video.bytes), video.seconds_taken);
}

std::string summary_of(const StillResult& still) {
  return fmt::format("wrote {} ({}x{}, frame {} at {:g} s)\n", still.file.string(), still.size.width,
                     still.size.height, still.frame, still.time);
}

std::string summary_of(const SheetResult& sheet) {
  return fmt::format("wrote {} ({}x{}, {} pictures)\n", sheet.file.string(), sheet.size.width,
                     sheet.size.height, sheet.pictures);
}

std::string summary_of(const TableResult& table) {
  return table.file.empty() ? ""
                            : fmt::format("wrote {} ({})\n", table.file.string(), counted(table.rows, "row"));
}

std::string summary_of(const Joined& joined, const std::filesystem::path& file) {
  return fmt::format("wrote {} ({}, {})\n", file.string(), counted(joined.frames, "frame"),
                     in_megabytes(joined.bytes));
}

std::string summary_of(const CheckResult& check) {
  std::string text = fmt::format("{}: {} of {}x{} at {:.4g} fps, step {} s\n", check.scene.string(),
                                 counted(check.frames, "frame"), check.size.width, check.size.height,
                                 check.rate.per_second(), check.step);
  for (const Verdict& verdict : check.trust.pendulums)
    text += fmt::format("  pendulum {}: {}", verdict.name, verdict_text(verdict, check.trust.end, "it"));
  for (const auto& [first, second, distance, sim_time, time] : check.partings) {
    text += fmt::format("  {} and {} ", first, second);
    text +=
        sim_time && time
            ? fmt::format("part at {:.1f} s ({:.1f} s into the video), when their tips are {:.2g} m apart\n",
                          *sim_time, *time, distance)
            : fmt::format("never part: their tips stay within {:.2g} m\n", distance);
  }
  for (const Verdict& verdict : check.trust.maps)
    text += fmt::format("  map {}: {}", verdict.name, verdict_text(verdict, check.trust.end, "it"));
  return text;
}

std::string json_of(const CheckResult& check) {
  Json json{{"scene", check.scene.string()}, {"frames", check.frames}, {"step", check.step}};
  for (const char* list : {"warnings", "pendulums", "partings", "maps"}) json[list] = Json::array();
  for (const Diagnostic& warning : check.warnings) json["warnings"].push_back(warning.text());
  for (const Verdict& verdict : check.trust.pendulums) {
    Json entry{
        {"name", verdict.name}, {"energy_error", verdict.energy_error}, {"true_until", verdict.true_until}};
    if (verdict.lyapunov) {
      entry["lyapunov"] = verdict.lyapunov->exponent;
      entry["lyapunov_uncertainty"] = verdict.lyapunov->uncertainty;
    }
    entry["true_until_time"] = verdict.true_until_time;
    entry["step"] = verdict.step;
    json["pendulums"].push_back(entry);
  }
  for (const auto& [first, second, distance, sim_time, time] : check.partings) {
    json["partings"].push_back({{"of", Json::array({first, second})},
                                {"distance", distance},
                                {"sim_time", sim_time ? Json(*sim_time) : Json()},
                                {"time", time ? Json(*time) : Json()}});
  }
  for (const Verdict& verdict : check.trust.maps)
    json["maps"].push_back({{"energy_error", verdict.energy_error},
                            {"true_until", verdict.true_until},
                            {"true_until_time", verdict.true_until_time}});
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace pendula
