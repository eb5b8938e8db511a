#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

#include "app/output/default_output.hpp"
#include "app/output/size_limit.hpp"
#include "app/output/video_file.hpp"
#include "app/page/page_files.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "media/subtitle_formats.hpp"
#include "png/png.hpp"
#include "render/chapter_cursor.hpp"
#include "render/subtitles.hpp"
#include "resolve/variants.hpp"

namespace pendula {
namespace {

PageForm form_of_page(const fs::path& output) {
  const std::string extension = extension_of(output);
  if (std::error_code absent; !output.has_filename() || fs::is_directory(output, absent))
    return PageForm::folder;
  if (extension == ".html" || extension == ".htm") return PageForm::one_file;
  throw InputError({}, fmt::format("cannot tell the form of the page {}", output.string()),
                   "end it in .html for one file, or in / for a folder");
}

/// The end of the first chapter, since a first frame is often empty.
std::string poster_of(const Lesson& lesson, const Context& context) {
  const Lesson small = with_video(lesson, [](Video& video) {
    video.size = resized(video.size, std::min({video.size.width, video.size.height, 270}));
  });
  ChapterCursor cursor(small, ChapterCursor::Warnings::left_to_caller);
  const std::size_t chapter = small.chapter_at(0);
  const std::vector<Stop>& stops = small.chapters[chapter].stops;
  // It must not give an answer away.
  return encode_png(cursor.draw(stops.empty() ? small.frames_of(chapter).end - 1 : 0, context));
}

class PageWriter {
 public:
  PageWriter(const Lesson& lesson, const PageRequest& request, const fs::path& output, const Context& context)
      : request_(request.render), form_(form_of_page(output)), versions_(lesson, context) {
    if (request.size) versions_.change_video([&](Video& video) { video.size = *request.size; });
    for (const std::size_t version : versions_.order()) {
      versions_.work_on(version, context, [](const Lesson& own, const Context&) {
        if (const auto odd = odd_size_warning(own.video()))
          throw InputError(odd->where, odd->message, odd->remedy);
      });
    }
    // Only now are the files known that the choices name.
    lesson.inputs->protect(form_ == PageForm::folder ? output / "index.html" : output);
    form_ == PageForm::folder ? check_page_folder(output) : check_writable(output);
    check_length(first().seconds());
    plan_ = plan_page(lesson, versions_, context);
    for (const auto& [version, frames] : plan_.videos) {
      frames_ += frames.count();
      seconds_ += versions_.all()[version].lesson.video().rate.time_of(frames.count());
    }
    check_length(seconds_);
    media_.poster = poster_of(first(), context.quiet());
    if (const auto cues = subtitles_of(first(), {0, first().frame_count()}); !cues.empty())
      media_.subtitles = webvtt_of(cues);
  }

  /// Its file is then index.html, in a folder under `scratch`.
  [[nodiscard]] VideoResult write(const fs::path& scratch, const Context& context) const {
    announce(scratch, context);
    const auto attempt = [&](const fs::path& folder, std::optional<int> quality, const Context& own) {
      return write_at(folder, quality, own);
    };
    return request_.most_megabytes ? best_within(size_limit_of(first(), request_), scratch, attempt, context)
                                   : attempt(scratch, {}, context);
  }

 private:
  [[nodiscard]] const Lesson& first() const { return versions_.all()[versions_.order()[0]].lesson; }

  static void check_length(double seconds) {
    if (seconds > 3600 * limits::page_hours)
      throw InputError({},
                       fmt::format("the page would hold {:.3g} hours of video, and the limit is {}",
                                   seconds / 3600, limits::page_hours),
                       "give fewer values, or make a page of each chapter with --chapter");
  }

  /// From a few segments, spread evenly over all that there is to render.
  [[nodiscard]] double likely_video_bytes(const fs::path& scratch, const Context& context) const {
    const std::int64_t count =
        std::clamp<std::int64_t>(frames_ / (std::int64_t{8} * page_segment_frames), 3, 12);
    Context silent = context.quiet();
    silent.on_diagnostic = {};
    RenderRequest uncached = request_;
    uncached.cached = false;
    double bytes_in_frame = 0;
    for (std::int64_t i = 0; i < count; ++i) {
      context.progress("estimating the size", static_cast<double>(i), static_cast<double>(count));
      // Evenly spaced samples would meet each version at the same moment.
      auto frame = static_cast<std::int64_t>(static_cast<double>(frames_) *
                                             std::fmod(0.5 + 0.618034 * static_cast<double>(i), 1));
      auto video = plan_.videos.begin();
      for (; frame >= video->frames.count(); ++video) frame -= video->frames.count();
      versions_.work_on(video->version, silent, [&](const Lesson& lesson, const Context&) {
        frame += video->frames.first;
        const FrameRange chapter = lesson.frames_of(lesson.chapter_at(frame));
        const std::int64_t start = frame - (frame - chapter.first) % page_segment_frames;
        const VideoResult sample = write_video(
            lesson, uncached,
            {scratch / "sample.mp4", {start, std::min(start + page_segment_frames, chapter.end)}, true},
            silent);
        bytes_in_frame += static_cast<double>(sample.bytes) / static_cast<double>(sample.frames * count);
      });
    }
    return bytes_in_frame * static_cast<double>(frames_);
  }

  void announce(const fs::path& scratch, const Context& context) const {
    const double likely = likely_page_bytes(plan_, media_, form_, likely_video_bytes(scratch, context)) / 1e6;
    const double most = request_.most_megabytes.value_or(INFINITY);
    const std::string forecast = fmt::format(
        "the page has {}, with {} of video in all, and will take about {:.{}f} MB",
        counted(std::ssize(versions_.all()), "version"), clock_time(std::ceil(seconds_ - 1e-6)), likely,
        likely < 1    ? 2
        : likely < 10 ? 1
                      : 0);
    if (form_ == PageForm::one_file && std::min(likely, most) > limits::page_megabytes)
      throw InputError(
          {}, fmt::format("{}, but the limit for one file is {} MB", forecast, limits::page_megabytes),
          "make it smaller with -q m or --max-size, or write a folder, with an output that ends in /");
    context.report(
        note(likely > most ? fmt::format("{} before its quality is lowered to fit in {:g} MB", forecast, most)
                           : forecast));
  }

  [[nodiscard]] VideoResult write_at(const fs::path& folder, std::optional<int> quality,
                                     const Context& context) const {
    PageMedia media = media_;
    VideoResult result{.file = folder / "index.html",
                       .size = first().video().size,
                       .rate = first().video().rate,
                       .trust = plan_.trust,
                       .versions = versions_.all().size()};
    for (const PagePlan::Excerpt& video : plan_.videos) {
      const fs::path& file = media.videos.emplace_back(folder / fmt::format("{}.mp4", media.videos.size()));
      Context counting = context;
      counting.on_progress = [&](std::string_view task, double done, double /*total*/) {
        if (task == "rendering" && context.on_progress)
          context.on_progress(task, static_cast<double>(result.frames) + done, static_cast<double>(frames_));
      };
      versions_.work_on(video.version, counting, [&](const Lesson& lesson, const Context& own) {
        result.reused_frames +=
            write_video(with_quality(lesson, quality), request_, {file, video.frames, true}, own)
                .reused_frames;
      });
      result.frames += video.frames.count();
    }
    result.bytes = write_page_files(plan_, media, form_, folder);
    return result;
  }

  const RenderRequest& request_;
  PageForm form_;
  LessonVersions versions_;
  PagePlan plan_;
  PageMedia media_;
  /// Of all its videos.
  std::int64_t frames_ = 0;
  double seconds_ = 0;
};

}  // namespace

VideoResult write_page(const Lesson& lesson, const PageRequest& request, const Context& context) {
  const auto started = std::chrono::steady_clock::now();
  RenderRequest naming = request.render;
  naming.extension = "html";
  const DefaultOutput usual(lesson, naming);
  const fs::path& named = request.render.output;
  const PageWriter writer(lesson, request, named.empty() ? usual.usual() : named, context);
  fs::path beside = fs::absolute(named.empty() ? usual.usual() : named).parent_path();
  while (!fs::exists(beside)) beside = beside.parent_path();
  const ScratchFolder scratch(beside);
  VideoResult result = writer.write(scratch.path(), context);
  if (named.empty()) {
    result.file = usual.place(result.file, context);
  } else if (form_of_page(named) == PageForm::folder) {
    move_page_folder(std::exchange(result.file, named / "index.html").parent_path(), named);
  } else {
    move_file(std::exchange(result.file, named), named);
  }
  result.seconds_taken = std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
  return result;
}

}  // namespace pendula
