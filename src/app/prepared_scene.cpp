#include "app/prepared_scene.hpp"

#include <fmt/format.h>

#include "media/encoding.hpp"
#include "physics/versions.hpp"

namespace pendula {

std::vector<Diagnostic> PreparedScene::warnings(const std::vector<Diagnostic>& more) const {
  std::vector<Diagnostic> all;
  for (const auto* source : {&scene.warnings, &picture.warnings(), &more}) {
    for (const Diagnostic& warning : *source) {
      if (std::ranges::count(all, warning) == 0) all.push_back(warning);
    }
  }
  return all;
}

FrameRenderer::FrameRenderer(const PreparedScene& prepared)
    : prepared_(prepared), rasterizer_(prepared.scene.video.size, prepared.scene.video.background) {
  if (prepared.scene.video.motion_blur > 0) shutter_.emplace(prepared.scene.video.size);
}

Damage FrameRenderer::draw(std::int64_t frame, const Context& context) {
  const Scene& scene = prepared_.scene;
  const double time = scene.time_of(frame);
  const auto draw_at = [&](double early) {
    return rasterizer_.draw(prepared_.picture.at(time, context, early), context);
  };
  if (!shutter_) return draw_at(0);
  // The shutter closes at the frame's own time. In the hold, nothing moves.
  const int pictures = time < scene.duration ? 16 : 1;
  const double open = scene.video.motion_blur * scene.video.rate.time_of(1);
  return shutter_->expose(pictures, [&](int i) { return draw_at(open * (pictures - 1 - i) / pictures); });
}

Image draw_frame(const PreparedScene& prepared, std::int64_t frame, const Context& context) {
  Image image(prepared.scene.video.size);
  repair(image, FrameRenderer(prepared).draw(frame, context));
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
      throw InputError({}, fmt::format("{} is the scene itself or a file that it uses", output.string()),
                       "choose another output");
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
