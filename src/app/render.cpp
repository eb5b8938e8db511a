#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "app/check.hpp"
#include "app/commands.hpp"
#include "app/frame_renderer.hpp"
#include "app/pipeline.hpp"
#include "app/subtitles.hpp"
#include "base/text.hpp"
#include "media/palette.hpp"

namespace pendula {
namespace {

/// A preview or an excerpt gets a suffix, so that it never replaces the full video.
fs::path default_output(const Scene& scene, const RenderRequest& request) {
  std::string name = scene.file.stem().string();
  const Video& video = scene.video;
  if (request.resized)
    name += fmt::format("-{}x{}-{:.4g}fps", video.size.width, video.size.height, video.rate.per_second());
  if (request.effort == Effort::draft) name += "-draft";
  if (request.from || request.to)
    name += fmt::format("-{:g}s-{:g}s", request.from.value_or(0),
                        request.to.value_or(scene.duration + scene.hold));
  if (request.part) name += fmt::format("-part{}of{}", request.part->number, request.part->count);
  return fs::path("output") / (name + (request.last_frame ? ".png" : request.transparent ? ".mov" : ".mp4"));
}

FrameRange frames_for(const Scene& scene, const RenderRequest& request) {
  FrameRange frames{0, scene.frame_count()};
  const auto bound = [&](double time, const char* flag) {
    static_cast<void>(frame_for(scene, time, flag));
    return std::min(scene.video.rate.first_frame_from(time), frames.end);
  };
  if (request.from) frames.first = bound(*request.from, "--from");
  if (request.to) frames.end = bound(*request.to, "--to");
  if (frames.count() < 1)
    throw InputError({}, "there is no frame from --from up to --to", "--to must be at least a frame later");
  return frames;
}

void check_format(const Scene& scene, const RenderRequest& request, Format format, const fs::path& output) {
  if (format == Format::png) check_sequence_name(output);
  if (request.transparent && (format == Format::mp4 || format == Format::gif)) {
    throw InputError({}, "MP4 and GIF cannot hold transparency",
                     "with -t, write MOV (.mov), WebM (.webm) or PNG (frames/%05d.png)");
  }
  if (const auto odd = odd_size_warning(scene.video); odd && format <= Format::webm)
    throw InputError(odd->where, odd->message, odd->remedy);
  if (request.part && format >= Format::gif)
    throw InputError("--part writes MP4, WebM or MOV, which `pendula join` can join");
}

bool is_busy(const PreparedScene& prepared) {
  const auto many = [](const Pendulum& pendulum) { return pendulum.members.size() > 30; };
  return prepared.picture.sequential() || prepared.picture.camera_moves() ||
         std::ranges::any_of(prepared.scene.pendulums, many);
}

std::vector<Pixel> gif_palette(const PreparedScene& prepared, FrameRange frames, const Context& context) {
  const int count = static_cast<int>(std::min<std::int64_t>(frames.count(), 24));
  StillRenderer renderer(prepared);
  return choose_palette(
      count,
      [&](int i) -> const Image& {
        context.progress("choosing colours", i, count);
        return renderer.draw(frames.first + (frames.count() * (i + 1) - 1) / count, context.quiet());
      },
      to_pixel(prepared.scene.video.background));
}

Encoding encoding_for(const PreparedScene& prepared, const RenderRequest& request, Format format,
                      FrameRange whole, const Context& context) {
  const Video& video = prepared.scene.video;
  Encoding encoding{format,
                    video.size,
                    video.rate,
                    whole,
                    request.effort,
                    video.quality,
                    video.background.alpha < 1 && format != Format::mp4 && format != Format::gif,
                    is_busy(prepared)};
  encoding.excerpt = whole.count() < prepared.scene.frame_count();
  if (format == Format::gif) encoding.palette = gif_palette(prepared, whole, context);
  // Sound cannot be cut and joined without clicks, so the first part carries all of it.
  if (video.audio && format < Format::gif && (!request.part || request.part->number == 1)) {
    encoding.audio = {video.audio->path(), video.rate.time_of(whole.first), video.rate.time_of(whole.end)};
  }
  if (video.audio && format >= Format::gif)
    context.report(note("GIF and PNG have no sound, so 'video.audio' is left out"));
  if (request.part) {
    std::string identity = fmt::format("{} {} {}x{} {} {} {} {}", PENDULA_VERSION, prepared.scene.fingerprint,
                                       video.size.width, video.size.height, whole.first, whole.end,
                                       static_cast<int>(request.effort), encoding.alpha);
    for (const auto& font : prepared.picture.fonts()) identity += font.second;
    // The scene's own file is there by its values, whatever its layout.
    for (const InputFile& input : prepared.scene.inputs->list()) {
      if (input.path() != prepared.scene.file) identity += input.digest();
    }
    encoding.frames = request.part->share_of(whole);
    encoding.comment = PartLabel{*request.part, whole.count(), video.rate, digest(identity)}.comment();
    encoding.checksum = true;
  }
  return encoding;
}

}  // namespace

std::variant<VideoResult, StillResult> render(Scene scene, const RenderRequest& request,
                                              const Context& context) {
  const auto started = std::chrono::steady_clock::now();
  const fs::path file = request.output.empty() ? default_output(scene, request) : request.output;
  if (request.last_frame) {
    const double end = scene.video.rate.time_of(frames_for(scene, request).end - 1);
    return write_frame(std::move(scene), end, file, request.transparent, context);
  }
  scene.inputs->protect(file);
  scene.inputs->protect(request.subtitles);
  if (!request.subtitles.empty() && extension_of(request.subtitles) != ".srt")
    throw InputError("--srt takes the name of a .srt file");
  const Format format = format_of(file);
  check_format(scene, request, format, file);
  if (request.transparent) scene.video.background.alpha = 0;
  if (const FrameRate rate = gif_rate(scene.video.rate); format == Format::gif && rate != scene.video.rate) {
    context.report(note(fmt::format("a GIF cannot hold {:.4g} frames per second, so this one has {:.4g}",
                                    scene.video.rate.per_second(), rate.per_second())));
    scene.video.rate = rate;
  }
  const FrameRange frames = frames_for(scene, request);
  if (request.part && request.part->count > frames.count()) {
    throw InputError(fmt::format("--part cannot make {} parts of {}", request.part->count,
                                 counted(frames.count(), "frame")));
  }
  check_writable(file);
  if (!request.subtitles.empty()) check_writable(request.subtitles);
  const double sound_until = format < Format::gif ? scene.video.rate.time_of(frames.end) : 0;
  for (const Diagnostic& warning : check_sound(scene, sound_until)) context.report(warning);
  if (const auto warning = level_warning(format, scene.video.size, scene.video.rate, scene.video.size_where))
    context.report(*warning);

  const PreparedScene prepared(std::move(scene), context);
  const Diagnosis diagnosis =
      diagnose(prepared.scene, prepared.motion, prepared.picture.pixel_sizes(), context);
  for (const Diagnostic& warning : prepared.warnings(diagnosis.warnings)) context.report(warning);
  const Encoding encoding = encoding_for(prepared, request, format, frames, context);
  const std::unique_ptr<Output> output = (format == Format::png ? open_sequence : open_video)(file, encoding);
  run_pipeline(prepared, encoding.frames, *output, context);
  context.check();
  const auto [bytes, stale_frames] = output->commit();
  if (stale_frames > 0)
    context.report(note("removed " + counted(static_cast<long long>(stale_frames), "frame") +
                        " of an older sequence with the same name"));

  if (!request.subtitles.empty()) {
    write_file(request.subtitles,
               subtitles(prepared, encoding.rate.time_of(frames.first), encoding.rate.time_of(frames.end)));
  }
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - started;
  return VideoResult{file,
                     encoding.size,
                     encoding.rate,
                     encoding.frames.count(),
                     bytes,
                     took.count(),
                     trust_of(prepared.scene, prepared.motion, diagnosis),
                     request.subtitles};
}

Joined join(const std::vector<fs::path>& parts, const fs::path& output, const Context& context) {
  for (const fs::path& part : parts) {
    if (std::error_code absent; fs::equivalent(part, output, absent))
      throw InputError({}, output.string() + " is one of the parts", "choose another output");
  }
  check_writable(output);
  return join_parts(parts, output, context);
}

}  // namespace pendula
