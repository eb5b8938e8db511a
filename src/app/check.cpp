#include "app/check.hpp"

#include <fmt/format.h>

#include "app/commands.hpp"
#include "app/prepared_scene.hpp"
#include "media/output.hpp"

namespace pendula {

Trust trust_of(const Scene& scene, const Motion& motion, const Diagnosis& diagnosis) {
  const double length = scene.duration + scene.hold;
  const auto verdict_of = [&](const std::string& name, const Diagnosis::Verdict& found,
                              const Pendulum& pendulum) {
    const double time = found.true_until < motion.end()
                            ? scene.timeline.first_showing(found.true_until).value_or(length)
                            : length;
    return Trust::Verdict{name, found.energy_error, found.true_until, time, motion.step_of(pendulum)};
  };
  Trust trust{motion.end()};
  for (std::size_t i = 0; i < scene.pendulums.size(); ++i)
    trust.pendulums.push_back(
        verdict_of(scene.pendulums[i].name, diagnosis.pendulums[i], scene.pendulums[i]));
  for (std::size_t i = 0; i < scene.grids.size(); ++i)
    trust.maps.push_back(
        verdict_of(std::to_string(i + 1), diagnosis.maps[i], scene.pendulums[scene.grids[i].of.pendulum]));
  return trust;
}

std::vector<Diagnostic> check_sound(const Scene& scene, double until) {
  if (!scene.video.audio) return {};
  try {
    std::vector<Diagnostic> warnings;
    for (const std::string& fault : check_audio(scene.video.audio->path(), until))
      warnings.push_back(
          warning(scene.video.audio->where(), scene.video.audio->path().filename().string() + " " + fault));
    return warnings;
  } catch (const std::runtime_error& error) {
    throw InputError(scene.video.audio->where(),
                     fmt::format("'video.audio' must be a sound file such as WAV, MP3, FLAC, Ogg or M4A ({})",
                                 error.what()));
  }
}

CheckResult check(Scene loaded, bool with_lyapunov, const Context& context) {
  const std::vector<Diagnostic> sound_warnings =
      check_sound(loaded, loaded.video.rate.time_of(loaded.frame_count()));
  const PreparedScene prepared(std::move(loaded), context);
  const Scene& scene = prepared.scene;
  const Video& video = scene.video;
  const Motion& motion = prepared.motion;
  Diagnosis diagnosis = diagnose(scene, motion, prepared.picture.pixel_sizes(), context);
  std::vector<Diagnostic>& warnings = diagnosis.warnings;
  for (const auto& found :
       {odd_size_warning(video), level_warning(Format::mp4, video.size, video.rate, video.size_where)}) {
    if (found) warnings.push_back(*found);
  }
  warnings.insert(warnings.end(), sound_warnings.begin(), sound_warnings.end());

  CheckResult result{scene.file,          video.size,    video.rate,
                     scene.frame_count(), motion.step(), trust_of(scene, motion, diagnosis)};
  for (std::size_t i = 0; with_lyapunov && i < scene.pendulums.size(); ++i)
    result.trust.pendulums[i].lyapunov = lyapunov_of(scene.pendulums[i], warnings, context);
  for (const Pair& pair : scene.pairs) {
    const auto sim_time = motion.parting(pair);
    result.partings.push_back({scene.name_of(pair.a), scene.name_of(pair.b), parting_distance(scene, pair),
                               sim_time, sim_time ? scene.timeline.first_showing(*sim_time) : std::nullopt});
  }
  result.warnings = prepared.warnings(warnings);
  return result;
}

}  // namespace pendula
