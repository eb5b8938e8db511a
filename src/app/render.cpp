#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "app/commands.hpp"
#include "app/output/default_output.hpp"
#include "app/output/sequence_files.hpp"
#include "app/output/size_limit.hpp"
#include "app/output/video_file.hpp"
#include "base/text.hpp"
#include "media/numbering.hpp"
#include "resolve/variants.hpp"

namespace pendula {
namespace {

FrameRange frames_for(const Lesson& lesson, const RenderRequest& request) {
  FrameRange frames{0, lesson.frame_count()};
  const auto bound = [&](double time, const char* flag) {
    static_cast<void>(lesson.frame_for(time, flag));
    return std::min(lesson.video().rate.first_frame_from(time), frames.end);
  };
  if (request.from) frames.first = bound(*request.from, "--from");
  if (request.to) frames.end = bound(*request.to, "--to");
  if (frames.count() < 1)
    throw InputError({}, "there is no frame from --from up to --to", "--to must be at least a frame later");
  return frames;
}

void check_format(const Video& video, const RenderRequest& request, Format format, const fs::path& output) {
  if (format == Format::png) static_cast<void>(Numbering(output));
  if (request.transparent && (format == Format::mp4 || format == Format::gif)) {
    throw InputError({}, "MP4 and GIF cannot hold transparency",
                     "with -t, write MOV (.mov), WebM (.webm) or PNG (frames/%05d.png)");
  }
  if (const auto odd = odd_size_warning(video); odd && format <= Format::webm)
    throw InputError(odd->where, odd->message, odd->remedy);
  if (request.most_megabytes && format > Format::webm)
    throw InputError("--max-size is for MP4 and WebM, whose quality can be lowered");
  if (request.subtitle_track && format >= Format::gif)
    throw InputError({}, "GIF and PNG cannot hold a subtitle track",
                     "draw the subtitles with a [subtitles] table");
  if (request.part && format >= Format::gif)
    throw InputError("--part writes MP4, WebM or MOV, which `pendula join` can join");
}

/// Throws for all that can be known to be wrong before any work, and fits the video to its format.
void fit_to_format(Lesson& lesson, const RenderRequest& request, const fs::path& file,
                   const Context& context) {
  lesson.inputs->protect(file);
  for (const auto& [subtitles, name] : {std::pair(request.srt, "srt"), std::pair(request.vtt, "vtt")}) {
    if (subtitles.empty()) continue;
    lesson.inputs->protect(subtitles);
    if (extension_of(subtitles) != fmt::format(".{}", name))
      throw InputError(fmt::format("--{0} takes the name of a .{0} file", name));
    check_writable(subtitles);
  }
  const Format format = format_of(file);
  check_format(lesson.video(), request, format, file);
  if (request.transparent) lesson = with_video(lesson, [](Video& video) { video.background.alpha = 0; });
  if (const FrameRate wanted = lesson.video().rate; format == Format::gif && gif_rate(wanted) != wanted) {
    context.report(note(fmt::format("a GIF cannot hold {:.4g} frames per second, so this one has {:.4g}",
                                    wanted.per_second(), gif_rate(wanted).per_second())));
    lesson = with_video(lesson, [&](Video& video) { video.rate = gif_rate(wanted); });
  }
  const FrameRange frames = frames_for(lesson, request);
  if (format == Format::png) protect_from_sequence(*lesson.inputs, file, frames);
  if (request.part && request.part->count > frames.count())
    throw InputError(fmt::format("--part cannot make {} parts of {}", request.part->count,
                                 counted(frames.count(), "frame")));
  check_writable(file);
}

/// The lesson has been fitted to the file's format.
std::variant<VideoResult, StillResult> render_to(Lesson lesson, const RenderRequest& request,
                                                 const fs::path& file, const Context& context) {
  if (request.last_frame) {
    const double end = lesson.video().rate.time_of(frames_for(lesson, request).end - 1);
    return write_frame(std::move(lesson), end, {file, request.transparent}, context);
  }
  const FrameRange frames = frames_for(lesson, request);
  if (!request.most_megabytes) return write_video(lesson, request, {file, frames}, context);
  const auto attempt = [&](const fs::path& folder, std::optional<int> quality, const Context& own) {
    return write_video(with_quality(lesson, quality), request, {folder / file.filename(), frames}, own);
  };
  const ScratchFolder scratch(fs::absolute(file).parent_path());
  VideoResult best = best_within(size_limit_of(lesson, request), scratch.path(), attempt, context);
  move_file(std::exchange(best.file, file), file);
  return best;
}

}  // namespace

std::variant<VideoResult, StillResult> render(Lesson lesson, const RenderRequest& request,
                                              const Context& context) {
  if (!request.output.empty()) {
    if (!request.last_frame) fit_to_format(lesson, request, request.output, context);
    return render_to(std::move(lesson), request, request.output, context);
  }
  const DefaultOutput output(lesson, request);
  if (request.last_frame) {
    lesson.inputs->protect(output.usual());
    check_writable(output.usual());
  } else {
    fit_to_format(lesson, request, output.usual(), context);
  }
  // A render that fails makes no folder.
  const fs::path folder = output.usual().parent_path();
  const ScratchFolder scratch(fs::exists(folder) ? folder : ".");
  auto result = render_to(std::move(lesson), request, scratch.path() / output.usual().filename(), context);
  std::visit([&](auto& either) { either.file = output.place(either.file, context); }, result);
  return result;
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
