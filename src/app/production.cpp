#include "app/production.hpp"

#include <fmt/format.h>

#include "media/encoding.hpp"
#include "physics/versions.hpp"

namespace pendula {

std::vector<std::string> Production::warnings(const std::vector<std::string>& more) const {
  std::vector<std::string> all;
  for (const auto* source : {&scene.warnings, &picture.warnings(), &more}) {
    for (const std::string& warning : *source) {
      if (std::ranges::count(all, warning) == 0) all.push_back(warning);
    }
  }
  return all;
}

Film::Film(const Production& production)
    : production_(production), rasterizer_(production.scene.video.size, production.scene.video.background) {
  if (production.scene.video.motion_blur > 0) shutter_.emplace(production.scene.video.size);
}

Damage Film::draw(std::int64_t frame, const Work& work) {
  const Scene& scene = production_.scene;
  const double time = scene.time_of(frame);
  const auto draw_at = [&](double early) {
    return rasterizer_.draw(production_.picture.at(time, work, early), work);
  };
  if (!shutter_) return draw_at(0);
  // The shutter closes at the frame's own time. In the hold, nothing moves.
  const int pictures = time < scene.duration ? 16 : 1;
  const double open = scene.video.motion_blur * scene.video.rate.time_of(1);
  return shutter_->expose(pictures, [&](int i) { return draw_at(open * (pictures - 1 - i) / pictures); });
}

Image draw_frame(const Production& production, std::int64_t frame, const Work& work) {
  Image image(production.scene.video.size);
  repair(image, Film(production).draw(frame, work));
  return image;
}

std::int64_t frame_for(const Scene& scene, double time, const std::string& what, const Location& where) {
  const double end = scene.duration + scene.hold;
  if (!(time >= 0 && time <= end + 1e-9)) {
    throw InputError(where, fmt::format("{} is {} s, but the video runs from 0 to {:g} s", what, time, end));
  }
  return scene.frame_at(time);
}

void protect_inputs(const Scene& scene, const std::filesystem::path& output) {
  for (const auto& input : {scene.file, scene.font.file, scene.video.audio}) {
    if (std::error_code absent; std::filesystem::equivalent(input, output, absent)) {
      throw InputError(fmt::format("{} is the scene itself or a file that it uses; choose another output",
                                   output.string()));
    }
  }
}

std::map<std::string, std::string> drawing_versions() {
  return {{"pendula", PENDULA_VERSION}, {"cairo", cairo_version_text()}, {"pango", pango_version_text()}};
}

std::string version_text() {
  return fmt::format("pendula {}\nCairo {}\nPango {}\nFFmpeg {}\n{}\nfmt {}.{}", PENDULA_VERSION,
                     cairo_version_text(), pango_version_text(), ffmpeg_version_text(),
                     numeric_versions_text(), FMT_VERSION / 10000, FMT_VERSION / 100 % 100);
}

}  // namespace pendula
