#include "app/check.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "app/commands.hpp"
#include "app/prepared_scene.hpp"
#include "base/text.hpp"
#include "media/output.hpp"

namespace pendula {

using Json = nlohmann::ordered_json;

namespace {

std::string verdict_text(const Diagnosis::Verdict& verdict, double end) {
  return fmt::format("{}, energy error {:.2g}",
                     verdict.true_until < end
                         ? fmt::format("true until {:.1f} s of {:g} s", verdict.true_until, end)
                         : fmt::format("true until the end at {:g} s", end),
                     verdict.energy_error);
}

/// The video time at which the motion is first shown past its horizon, or else the video's length.
double true_in_video(const Scene& scene, const Diagnosis::Verdict& verdict) {
  const double length = scene.duration + scene.hold;
  if (verdict.true_until >= scene.timeline.sim_end()) return length;
  return scene.timeline.first_showing(verdict.true_until).value_or(length);
}

std::string holding_text(const Scene& scene, const std::string& subject, const Diagnosis::Verdict& verdict) {
  const double seconds = true_in_video(scene, verdict);
  return verdict.true_until < scene.timeline.sim_end()
             ? fmt::format("; {} holds for {:.1f} s of the video", subject, seconds)
             : fmt::format("; {} holds for all {:g} s of the video", subject, seconds);
}

}  // namespace

std::string worst_verdict_text(const Scene& scene, const Diagnosis& diagnosis) {
  Diagnosis::Verdict worst{0, INFINITY};
  std::string subject;
  const auto consider = [&](const Diagnosis::Verdict& verdict, const std::string& name) {
    if (verdict.true_until < worst.true_until) subject = name;
    worst = {std::max(worst.energy_error, verdict.energy_error),
             std::min(worst.true_until, verdict.true_until)};
  };
  for (std::size_t i = 0; i < diagnosis.pendulums.size(); ++i)
    consider(diagnosis.pendulums[i], "pendulum " + scene.pendulums[i].name);
  for (std::size_t i = 0; i < diagnosis.maps.size(); ++i)
    consider(diagnosis.maps[i], fmt::format("map {}", i + 1));
  const double end = scene.timeline.sim_end();
  if (worst.true_until >= end && diagnosis.pendulums.size() + diagnosis.maps.size() > 1)
    subject = diagnosis.maps.empty() ? "every pendulum" : "every pendulum and map";
  return verdict_text(worst, end) + holding_text(scene, subject, worst);
}

std::vector<Diagnostic> check_sound(const Scene& scene, double until) {
  if (scene.video.audio.empty()) return {};
  try {
    std::vector<Diagnostic> warnings;
    for (const std::string& fault : check_audio(scene.video.audio, until))
      warnings.push_back(
          warning(scene.video.audio_where, scene.video.audio.filename().string() + " " + fault));
    return warnings;
  } catch (const std::runtime_error& error) {
    throw InputError(scene.video.audio_where,
                     fmt::format("'video.audio' must be a sound file such as WAV, MP3, FLAC, Ogg or M4A ({})",
                                 error.what()));
  }
}

std::optional<Diagnostic> check_level(const Video& video, Format format) {
  const auto excess = level_warning(format, video.size, video.rate);
  return excess ? std::optional(warning(video.size_where, *excess)) : std::nullopt;
}

std::size_t check(Scene loaded, const CheckRequest& request, std::ostream& out, const Context& context) {
  const std::vector<Diagnostic> sound_warnings =
      check_sound(loaded, loaded.video.rate.time_of(loaded.frame_count()));
  const PreparedScene prepared(std::move(loaded), context);
  const Scene& scene = prepared.scene;
  const Motion& motion = prepared.motion;
  Diagnosis diagnosis = diagnose(scene, motion, prepared.picture.pixel_sizes(), context);
  if (const auto odd = odd_size_message(scene.video))
    diagnosis.warnings.push_back(warning(scene.video.size_where, *odd));
  if (const auto level = check_level(scene.video, Format::mp4)) diagnosis.warnings.push_back(*level);
  diagnosis.warnings.insert(diagnosis.warnings.end(), sound_warnings.begin(), sound_warnings.end());
  std::vector<Lyapunov> exponents;
  for (const Pendulum& pendulum : scene.pendulums) {
    if (request.lyapunov) exponents.push_back(lyapunov_of(pendulum, diagnosis.warnings, context));
  }
  const std::vector<Diagnostic> warnings = prepared.warnings(diagnosis.warnings);

  std::vector<std::string> lines;
  for (const Diagnostic& warning : warnings) lines.push_back(warning.text());
  Json json{{"scene", scene.file.string()}, {"frames", scene.frame_count()},
            {"step", motion.step()},        {"warnings", lines},
            {"pendulums", Json::array()},   {"partings", Json::array()}};
  std::string text = fmt::format("{}: {} of {}x{} at {:.4g} fps, step {} s\n", scene.file.string(),
                                 counted(scene.frame_count(), "frame"), scene.video.size.width,
                                 scene.video.size.height, scene.video.rate.per_second(), motion.step());
  for (std::size_t i = 0; i < scene.pendulums.size(); ++i) {
    const Diagnosis::Verdict& verdict = diagnosis.pendulums[i];
    Json entry{{"name", scene.pendulums[i].name},
               {"energy_error", verdict.energy_error},
               {"true_until", verdict.true_until}};
    text += fmt::format("  pendulum {}: {}", scene.pendulums[i].name, verdict_text(verdict, motion.end()));
    if (request.lyapunov) {
      const Lyapunov& found = exponents[i];
      entry["lyapunov"] = found.exponent;
      entry["lyapunov_uncertainty"] = found.uncertainty;
      text += fmt::format(", Lyapunov exponent {:.3f} ± {:.3f} per second (over {:.0f} s)", found.exponent,
                          found.uncertainty, found.seconds);
    }
    entry["true_until_time"] = true_in_video(scene, verdict);
    entry["step"] = motion.step_of(scene.pendulums[i]);
    json["pendulums"].push_back(entry);
    text += holding_text(scene, "it", verdict) + '\n';
  }
  for (const Pair& pair : scene.pairs) {
    const auto sim_time = motion.parting(pair);
    const auto time = sim_time ? scene.timeline.first_showing(*sim_time) : std::nullopt;
    const double distance = parting_distance(scene, pair);
    json["partings"].push_back({{"of", Json::array({scene.name_of(pair.a), scene.name_of(pair.b)})},
                                {"distance", distance},
                                {"sim_time", sim_time ? Json(*sim_time) : Json()},
                                {"time", time ? Json(*time) : Json()}});
    text += fmt::format("  {} and {} ", scene.name_of(pair.a), scene.name_of(pair.b));
    text += sim_time ? fmt::format(
                           "part at {:.1f} s ({:.1f} s into the video), when their tips are {:.2g} m apart\n",
                           *sim_time, time.value_or(scene.duration), distance)
                     : fmt::format("never part: their tips stay within {:.2g} m\n", distance);
  }
  json["maps"] = Json::array();
  for (std::size_t i = 0; i < scene.maps.size(); ++i) {
    const Diagnosis::Verdict& verdict = diagnosis.maps[i];
    json["maps"].push_back({{"energy_error", verdict.energy_error},
                            {"true_until", verdict.true_until},
                            {"true_until_time", true_in_video(scene, verdict)}});
    text += fmt::format("  map {}: {}{}\n", i + 1, verdict_text(verdict, motion.end()),
                        holding_text(scene, "it", verdict));
  }
  for (const Diagnostic& warning : warnings) context.report(warning);
  out << (request.json ? json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n' : text);
  return warnings.size();
}

}  // namespace pendula
