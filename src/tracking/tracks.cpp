#include "tracking/tracks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

extern "C" {
#include <libavutil/frame.h>
#include <libavutil/pixdesc.h>
}

#include <algorithm>
#include <cmath>

#include <span>
#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "footage/frame_pixels.hpp"
#include "os/module.hpp"
#include "vision/entry.hpp"

namespace pendula {
namespace {

vision::Planes planes_of(const DecodedFrame& frame) {
  const AVPixFmtDescriptor& format = *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame->format));
  vision::Planes planes{.bits = format.comp[0].depth, .owner = frame};
  for (int i = 0; i < 3; ++i) {
    const auto side = [&](int whole, int halvings) {
      return i == 0 ? whole : (whole + halvings) >> halvings;
    };
    planes.planes[i] = {frame->data[i], side(frame->width, format.log2_chroma_w),
                        side(frame->height, format.log2_chroma_h),
                        static_cast<std::size_t>(frame->linesize[i])};
  }
  return planes;
}

void check_task(const Footage& footage, const TrackingTask& task) {
  constexpr int least_side = 32;
  if (std::min(footage.size.width, footage.size.height) < least_side)
    footage.fail(fmt::format("is only {}x{} pixels, which is too small to track", footage.size.width,
                             footage.size.height));
  if (footage.frames.size() < 10)
    footage.fail(
        fmt::format("has only {}, which is too few to track", counted(std::ssize(footage.frames), "frame")));
  if (task.bobs.size() > limits::tracked_bobs)
    throw InputError(fmt::format("at most {} bobs can be tracked at once", limits::tracked_bobs));
  for (const Point bob : task.bobs) {
    if (!Box{0, 0, 1.0 * footage.size.width, 1.0 * footage.size.height}.holds(bob))
      throw InputError({},
                       fmt::format("the point {:g},{:g} is outside the picture, which is {}x{} pixels", bob.x,
                                   bob.y, footage.size.width, footage.size.height),
                       "count x from the left and y from the top, as the video is shown");
  }
}

double slowness_of(const Footage& footage, const TrackingTask& task, const Context& context) {
  const double interval = footage.usual_interval();
  if (task.rate) return *task.rate * interval;
  // A phone also gives its rate for a video that plays at that rate, and then only roughly.
  if (!footage.capture_rate || *footage.capture_rate * interval < 1.5) return 1;
  context.report(note(
      fmt::format("the video says that it was filmed at {:g} frames a second, so it is taken as slow motion",
                  *footage.capture_rate)));
  return *footage.capture_rate * interval;
}

[[noreturn]] void refuse_to_choose(const Footage& footage, bool is_clicked, std::vector<Point> rivals) {
  if (rivals.empty())
    footage.fail(
        "shows nothing that swings to and fro like a pendulum",
        fmt::format("film a few swings with the camera still, or {}",
                    is_clicked ? "click the bob" : "say where the bob is in the first frame, with --at X,Y"));
  for (Point& rival : rivals) rival = footage.stored_to_shown(rival);
  std::ranges::sort(rivals);
  std::vector<std::string> flags(rivals.size());
  std::ranges::transform(rivals, flags.begin(),
                         [](Point at) { return fmt::format("--at {:.0f},{:.0f}", at.x, at.y); });
  footage.fail(fmt::format("shows {} things that swing", rivals.size()),
               is_clicked ? "click the one to track" : "say which to track: " + listed(flags));
}

void review(const Footage& footage, const TrackingTask& task, const Tracks& tracks, std::size_t bob,
            const Context& context) {
  const std::vector<Point> marks = tracks.marks_of(bob);
  Box reach;
  for (const Point mark : marks) reach.include(mark);
  const std::string place =
      task.bobs.empty() ? "" : fmt::format(" at {:.0f},{:.0f}", task.bobs[bob].x, task.bobs[bob].y);
  if (marks.size() < 5 || std::max(reach.width(), reach.height()) < 2)
    footage.fail(fmt::format("shows nothing{} that moves and can be followed", place),
                 "give a point on the bob in the very first frame, counted from the top left");

  const std::vector<Tracks::Gap> gaps = tracks.gaps_of(bob);
  if (gaps.empty()) return;
  std::vector<std::string> times;
  for (const auto& [first, end] : std::span(gaps).first(std::min<std::size_t>(gaps.size(), 4))) {
    times.push_back(end - first == 1 ? fmt::format("at {:.2f} s", tracks.rows[first].time)
                                     : fmt::format("from {:.2f} to {:.2f} s", tracks.rows[first].time,
                                                   tracks.rows[end - 1].time));
  }
  if (gaps.size() > times.size())
    times.push_back("in " + counted(std::ssize(gaps) - std::ssize(times), "more place"));
  context.report(
      warning({},
              fmt::format("{} was lost in {} of {} frames, which are left as gaps: {}",
                          tracks.radii.size() > 1 ? fmt::format("bob {}", bob + 1) : "the bob",
                          tracks.rows.size() - marks.size(), tracks.rows.size(), listed(times, "and")),
              task.is_clicked ? "" : "a fit has no data there; to mark a frame yourself, use the studio"));
}

}  // namespace

std::vector<Point> Tracks::marks_of(std::size_t bob) const {
  std::vector<Point> marks;
  for (const Row& row : rows) {
    if (const std::optional<Point>& mark = row.marks[bob]) marks.push_back(*mark);
  }
  return marks;
}

std::vector<Tracks::Gap> Tracks::gaps_of(std::size_t bob) const {
  std::vector<Gap> gaps;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].marks[bob]) continue;
    if (gaps.empty() || gaps.back().end != i) gaps.push_back({i});
    gaps.back().end = i + 1;
  }
  return gaps;
}

std::vector<std::string> header_of_marks(std::size_t bobs) {
  std::vector<std::string> header{"t"};
  for (std::size_t bob = 1; bob <= bobs; ++bob) {
    for (const char* axis : {"x", "y"}) header.push_back(axis + std::to_string(bob));
  }
  return header;
}

Tracks track_bobs(const Footage& footage, const TrackingTask& task, const Context& context) {
  check_task(footage, task);
  Tracks tracks{.slowness = slowness_of(footage, task, context)};
  const Affine to_stored = footage.stored_to_shown.inverse();
  FootageReader reader(footage, context.threads);
  vision::Job job{.down = to_stored.direction({0, 1})};
  job.frame = [&](std::size_t number) {
    const DecodedFrame frame = reader.at(number, context);
    if (task.on_frame) task.on_frame(number, frame);
    return planes_of(as_planar(footage, frame));
  };
  job.progress = [&](const char* work, std::size_t done, std::size_t total) {
    context.progress(work, static_cast<double>(done), static_cast<double>(total));
  };
  job.for_each = [&](std::size_t count, const std::function<void(std::size_t)>& body) {
    context.for_each(count, body);
  };
  for (std::size_t frame = 0; frame < footage.frames.size(); ++frame) {
    job.times.push_back(footage.time_of(frame) / tracks.slowness);
    job.keyframes.push_back(footage.frames[frame].keyframe);
  }
  std::ranges::transform(task.bobs, std::back_inserter(job.bobs), to_stored);

  vision::Outcome outcome;
  reinterpret_cast<decltype(&pendula_track_bobs)>(function_of_module("vision", "pendula_track_bobs"))(
      job, outcome);
  if (outcome.tracks.empty()) refuse_to_choose(footage, task.is_clicked, outcome.rivals);
  for (const vision::Track& track : outcome.tracks) tracks.radii.push_back(track.radius);
  for (std::size_t frame = 0; frame < job.times.size(); ++frame) {
    if (outcome.repeats[frame]) continue;
    Tracks::Row& row = tracks.rows.emplace_back(Tracks::Row{frame, job.times[frame]});
    for (const vision::Track& track : outcome.tracks) {
      const std::optional<Point>& mark = track.marks[frame];
      row.marks.push_back(mark ? std::optional(footage.stored_to_shown(*mark)) : std::nullopt);
    }
  }
  for (std::size_t bob = 0; bob < tracks.radii.size(); ++bob) review(footage, task, tracks, bob, context);
  return tracks;
}

}  // namespace pendula
