#include "app/pipeline.hpp"

#include <algorithm>
#include <atomic>
#include <memory>
#include <vector>

namespace pendula {
namespace {

/// Frames go to the encoder in runs, which leaves both drawing and encoding their caches for a while.
constexpr std::size_t most_frames = 12;
constexpr std::size_t most_tiles = 3000;
constexpr std::size_t runs_ahead = 3;

struct Segments {
  FrameRange frames;
  std::int64_t length;
  std::atomic<std::int64_t> taken = 0;
  std::atomic<std::int64_t> frames_written = 0;

  [[nodiscard]] std::int64_t count() const { return (frames.count() + length - 1) / length; }
  /// Empty once there are no more.
  FrameRange take() {
    const std::int64_t first = std::min(frames.first + taken++ * length, frames.end);
    return {first, std::min(first + length, frames.end)};
  }
};

}  // namespace

std::optional<Image> run_pipeline(const PipelineJob& job, Output& output, const Context& context) {
  const PreparedScene& prepared = job.prepared;
  const FrameRange frames = job.stretch.frames;
  Segments segments{frames, output.segment_frames(job.stretch), 0, frames.first - job.whole.first};
  std::optional<Image> last_picture;
  const int workers = prepared.picture.sequential()
                          ? 1
                          : static_cast<int>(std::min<std::int64_t>(context.threads, segments.count()));
  const Context quiet = context.quiet();
  std::atomic<bool> failed = false;
  const auto work_through_segments = [&] {
    FrameRenderer renderer(prepared, job.opening, job.keep_last_picture);
    const std::unique_ptr<SegmentWriter> writer =
        output.open_writer(job.stretch, (context.threads + workers - 1) / workers);
    FrameRange left;
    context.pipeline(runs_ahead, [&]() -> std::function<void()> {
      if (left.count() == 0) left = segments.take();
      if (left.count() == 0 || failed) return {};
      const std::int64_t first = left.first;
      std::vector<Damage> run;
      for (std::size_t tiles = 0; left.count() > 0 && run.size() < most_frames && tiles < most_tiles;
           ++left.first) {
        // A crowd or map may have a long way to go before the first frame, and reports that itself.
        run.push_back(renderer.draw(left.first - job.origin,
                                    left.first == frames.first && workers == 1 ? context : quiet));
        tiles += run.back().size();
        if (job.keep_last_picture && left.first + 1 == frames.end) last_picture = renderer.own_picture();
      }
      return [&, first, run = std::move(run), ends_segment = left.count() == 0] {
        for (std::int64_t frame = first; const Damage& damage : run) {
          writer->write(damage, frame++);
          context.progress("rendering", static_cast<double>(++segments.frames_written),
                           static_cast<double>(job.whole.count()));
        }
        if (ends_segment) writer->end_segment();
      };
    });
  };
  context.for_each(workers, [&](std::size_t) {
    try {
      work_through_segments();
    } catch (...) {
      failed = true;
      throw;
    }
  });
  return last_picture;
}

}  // namespace pendula
