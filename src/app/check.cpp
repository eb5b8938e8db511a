#include "app/check.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "app/commands.hpp"
#include "app/production.hpp"
#include "base/text.hpp"
#include "media/output.hpp"

namespace pendula {

using Json = nlohmann::ordered_json;

std::string verdict_text(const Diagnosis::Verdict& verdict, double end) {
  return fmt::format("{}, energy error {:.2g}",
                     verdict.true_until < end
                         ? fmt::format("true until {:.1f} s of {:g} s", verdict.true_until, end)
                         : fmt::format("true until the end at {:g} s", end),
                     verdict.energy_error);
}

std::vector<std::string> check_sound(const Scene& scene, double until) {
  if (scene.video.audio.empty()) return {};
  try {
    std::vector<std::string> warnings = check_audio(scene.video.audio, until);
    for (std::string& warning : warnings)
      warning = scene.video.audio_where.say(
          fmt::format("warning: {} {}", scene.video.audio.filename().string(), warning));
    return warnings;
  } catch (const std::runtime_error& error) {
    throw InputError(scene.video.audio_where,
                     fmt::format("'video.audio' must be a sound file such as WAV, MP3, FLAC, Ogg or M4A ({})",
                                 error.what()));
  }
}

std::optional<std::string> check_level(const Video& video, Format format) {
  const auto warning = level_warning(format, video.size, video.rate);
  return warning ? std::optional(video.size_where.say("warning: " + *warning)) : std::nullopt;
}

std::size_t check(Scene loaded, const CheckRequest& request, std::ostream& out, const Work& work) {
  const std::vector<std::string> sound_warnings =
      check_sound(loaded, loaded.video.rate.time_of(loaded.frame_count()));
  const Production production(std::move(loaded), work);
  const Scene& scene = production.scene;
  const Motion& motion = production.motion;
  Diagnosis diagnosis = diagnose(scene, motion, production.picture.pixel_sizes(), work);
  if (const auto odd = odd_size_message(scene.video))
    diagnosis.warnings.push_back(scene.video.size_where.say("warning: " + *odd));
  if (const auto level = check_level(scene.video, Format::mp4)) diagnosis.warnings.push_back(*level);
  diagnosis.warnings.insert(diagnosis.warnings.end(), sound_warnings.begin(), sound_warnings.end());
  const std::vector<std::string> warnings = production.warnings(diagnosis.warnings);

  Json json{{"scene", scene.file.string()}, {"frames", scene.frame_count()}, {"step", motion.step()},
            {"warnings", warnings},         {"pendulums", Json::array()},    {"partings", Json::array()}};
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
      const Lyapunov found = lyapunov_of(scene.pendulums[i], work);
      entry["lyapunov"] = found.exponent;
      entry["lyapunov_uncertainty"] = found.uncertainty;
      text += fmt::format(", Lyapunov exponent {:.3f} ± {:.3f} per second (over {:.0f} s)", found.exponent,
                          found.uncertainty, found.seconds);
    }
    json["pendulums"].push_back(entry);
    text += '\n';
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
  for (const std::string& warning : warnings) work.notice(warning);
  out << (request.json ? json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n' : text);
  return warnings.size();
}

}  // namespace pendula
