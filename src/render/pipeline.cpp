#include "render/pipeline.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace pendula {
namespace {

/// Frames go to the encoder in runs, so that drawing and encoding do not evict each other from the
/// processor's cache at every frame.
constexpr std::size_t most_frames = 12;
constexpr std::size_t most_tiles = 1500;
constexpr std::size_t runs_ahead = 3;
/// Of a crowd or map, whose every frame is a whole picture.
constexpr std::size_t whole_frames_ahead = 2;

struct Segment {
  FrameRange frames;
  /// Empty where the output cannot use a segment again.
  FramesIdentity identity;
  /// The first frames of later segments that show the same.
  std::vector<std::int64_t> copies;

  [[nodiscard]] std::int64_t all_frames() const { return frames.count() * (1 + std::ssize(copies)); }
};

/// They are counted from the chapter's start, so a long excerpt has those of the whole.
std::vector<Segment> cut_segments(const PipelineJob& job, std::int64_t length) {
  const FrameRange frames = job.stretch.frames;
  std::vector<Segment> all;
  for (std::int64_t first = frames.first; first < frames.end; first = all.back().frames.end)
    all.push_back({{first, length >= frames.count()
                               ? frames.end
                               : std::min(first + length - (first - job.origin) % length, frames.end)}});
  return all;
}

void identify_segments(std::vector<Segment>& segments, const PipelineJob& job, const std::string& encoder_key,
                       const Context& context) {
  std::atomic<std::size_t> finished = 0;
  context.for_each(segments.size(), [&](std::size_t i) {
    Segment& segment = segments[i];
    segment.identity = identify_frames(job.prepared, job.opening,
                                       {segment.frames.first - job.origin, segment.frames.end - job.origin},
                                       context.quiet());
    segment.identity.key += encoder_key;
    context.progress("looking for changes", static_cast<double>(++finished),
                     static_cast<double>(segments.size()));
  });
  std::map<std::string, Segment*> firsts;
  for (Segment& segment : segments) {
    const auto [known, is_new] = firsts.emplace(segment.identity.key, &segment);
    if (!is_new) known->second->copies.push_back(std::exchange(segment.frames, {}).first);
  }
  std::erase_if(segments, [](const Segment& segment) { return segment.frames.count() == 0; });
}

/// The larger a crowd is, the more of its time goes on physics and light, which one worker spreads over the
/// threads.
int most_workers(const PreparedScene& prepared, int threads) {
  if (!prepared.picture.sequential()) return threads;
  constexpr std::size_t members_for_a_thread = 125'000;
  std::size_t members = 0;
  for (const Pendulum& pendulum : prepared.scene.pendulums)
    members += pendulum.is_crowd() ? pendulum.ensemble->count : 0;
  for (const StartGrid& grid : prepared.scene.grids) members += grid.cells.area();
  return std::max(1, threads / (threads_for_a_lane + static_cast<int>(members / members_for_a_thread)));
}

class PipelineRun {
 public:
  PipelineRun(const PipelineJob& job, Output& output, const Context& context)
      : job_(job), output_(output), context_(context) {
    if (const std::string key = output.encoder_key(job.stretch, encoder_threads_); !key.empty())
      identify_segments(segments_, job, key, context);
  }

  PipelineResult run() {
    if (workers_ > 1 && job_.prepared.picture.sequential()) leave_checkpoints();
    context_.for_each(workers_, [&](std::size_t) {
      try {
        work();
      } catch (...) {
        failed_ = true;
        throw;
      }
    });
    return {std::move(last_picture_), reused_};
  }

 private:
  /// One pass on all the threads, so that no worker has to step a crowd from the start.
  void leave_checkpoints() const {
    const auto last = std::find_if(segments_.rbegin(), segments_.rend(), [&](const Segment& segment) {
      return job_.cache == nullptr || segment.identity.key.empty() || !job_.cache->find(segment.identity.key);
    });
    if (last == segments_.rend()) return;
    const PreparedScene& prepared = job_.prepared;
    static_cast<void>(prepared.picture.at(prepared.scene.time_of(last->frames.first - job_.origin),
                                          prepared.with_cache(context_)));
  }

  void count(std::int64_t frames) {
    context_.progress("rendering", static_cast<double>(written_ += frames),
                      static_cast<double>(job_.whole.count()));
  }

  /// The next that must be drawn, or null. Those on the way to it are written from the cache.
  const Segment* take() {
    for (std::size_t next = taken_++; next < segments_.size() && !failed_; next = taken_++) {
      const Segment& segment = segments_[next];
      auto kept = job_.cache != nullptr && !segment.identity.key.empty()
                      ? job_.cache->find(segment.identity.key)
                      : std::nullopt;
      if (!kept) return &segment;
      const auto bytes = std::make_shared<const std::string>(std::move(*kept));
      output_.write_encoded(bytes, segment.frames.first);
      for (const std::int64_t first : segment.copies) output_.write_encoded(bytes, first);
      reused_ += segment.all_frames();
      count(segment.all_frames());
    }
    return nullptr;
  }

  void finish(const Segment& segment, SegmentWriter& writer) {
    const auto bytes = std::make_shared<const std::string>(writer.end_segment());
    if (job_.cache != nullptr && !segment.identity.key.empty())
      job_.cache->keep(segment.identity.key, *bytes, context_);
    for (const std::int64_t first : segment.copies) output_.write_encoded(bytes, first);
    count(segment.all_frames() - segment.frames.count());
  }

  void work() {
    const Segment* segment = take();
    if (segment == nullptr) return;
    FrameRenderer renderer(job_.prepared, job_.opening, job_.keep_last_picture);
    const std::unique_ptr<SegmentWriter> writer = output_.open_writer(job_.stretch, encoder_threads_);
    const Context quiet = context_.quiet();
    std::int64_t next = segment->frames.first;
    context_.pipeline(
        job_.prepared.picture.sequential() ? whole_frames_ahead : runs_ahead, [&]() -> std::function<void()> {
          if (segment != nullptr && next == segment->frames.end && (segment = take()) != nullptr)
            next = segment->frames.first;
          if (segment == nullptr || failed_) return {};
          const std::int64_t first = next;
          const std::vector<bool>& repeats = segment->identity.repeats;
          std::vector<Damage> run;
          for (std::size_t tiles = 0;
               next < segment->frames.end && run.size() < most_frames && tiles < most_tiles; ++next) {
            // A crowd or map may have a long way to go before a segment's first frame, and reports that
            // itself.
            const Context& reporting =
                workers_ == 1 && next == segment->frames.first && next != drawn_until_ ? context_ : quiet;
            run.push_back(!repeats.empty() && repeats[next - segment->frames.first]
                              ? Damage()
                              : renderer.draw(next - job_.origin, reporting));
            tiles += run.back().size();
            if (job_.keep_last_picture && next + 1 == job_.stretch.frames.end)
              last_picture_ = renderer.own_picture();
          }
          drawn_until_ = next;
          return [this, &writer, first, run = std::move(run),
                  ended = next == segment->frames.end ? segment : nullptr] {
            for (std::int64_t frame = first; const Damage& damage : run) {
              writer->write(damage, frame++);
              count(1);
            }
            if (ended != nullptr) finish(*ended, *writer);
          };
        });
  }

  const PipelineJob& job_;
  Output& output_;
  const Context& context_;
  std::vector<Segment> segments_ = cut_segments(job_, output_.segment_frames(job_.stretch));
  /// These do not depend on what the cache has, since an encoder's threads change its bytes.
  const int workers_ = static_cast<int>(
      std::min<std::int64_t>(most_workers(job_.prepared, context_.threads), std::ssize(segments_)));
  const int encoder_threads_ = (context_.threads + workers_ - 1) / workers_;
  std::atomic<std::size_t> taken_ = 0;
  std::atomic<std::int64_t> written_ = job_.stretch.frames.first - job_.whole.first;
  std::atomic<std::int64_t> reused_ = 0;
  std::atomic<std::int64_t> drawn_until_ = -1;
  std::atomic<bool> failed_ = false;
  std::optional<Image> last_picture_;
};

}  // namespace

PipelineResult run_pipeline(const PipelineJob& job, Output& output, const Context& context) {
  return PipelineRun(job, output, context).run();
}

}  // namespace pendula
