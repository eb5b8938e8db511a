#include "app/pipeline.hpp"

#include <condition_variable>
#include <deque>

namespace pendula {
namespace {

struct Drawn {
  std::int64_t frame;
  bool ends_segment;
  Damage damage;
};

/// Frames on their way from one thread to another.
class Queue {
 public:
  /// Waits for room. Returns false if the queue is closed.
  bool push(Drawn drawn) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return closed_ || (frames_.size() < most_frames && tiles_ < most_tiles); });
    tiles_ += drawn.damage.size();
    frames_.push_back(std::move(drawn));
    changed_.notify_all();
    return !closed_;
  }

  /// Waits for a frame. Returns nothing once the queue is closed and empty.
  std::optional<Drawn> pop() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return closed_ || !frames_.empty(); });
    if (frames_.empty()) return std::nullopt;
    Drawn drawn = std::move(frames_.front());
    frames_.pop_front();
    tiles_ -= drawn.damage.size();
    // Waking the drawer for a run of frames, not for each one, leaves both threads their caches.
    if (frames_.size() <= most_frames / 4) changed_.notify_all();
    return drawn;
  }

  void close() {
    const std::lock_guard lock(mutex_);
    closed_ = true;
    changed_.notify_all();
  }

 private:
  static constexpr std::size_t most_frames = 16;
  static constexpr std::size_t most_tiles = 10'000;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Drawn> frames_;
  std::size_t tiles_ = 0;
  bool closed_ = false;
};

}  // namespace

void run_pipeline(const Production& production, FrameRange frames, Output& output, const Work& work) {
  const std::int64_t length = output.segment_frames();
  const std::int64_t segments = (frames.count() + length - 1) / length;
  const int lanes =
      production.picture.sequential() ? 1 : static_cast<int>(std::min<std::int64_t>(work.threads, segments));
  const int threads_each = (work.threads + lanes - 1) / lanes;
  std::vector<Queue> queues(lanes);
  std::atomic<std::int64_t> next_segment = 0;
  std::atomic<std::int64_t> written = 0;

  const auto draw = [&](Queue& queue) {
    Film film(production);
    for (std::int64_t segment = next_segment++; segment < segments; segment = next_segment++) {
      const std::int64_t first = frames.first + segment * length;
      const std::int64_t end = std::min(first + length, frames.end);
      for (std::int64_t frame = first; frame < end; ++frame) {
        // A crowd or map may have a long way to go before the first frame, and reports that itself.
        const Work drawing = frame == frames.first && lanes == 1 ? work : work.nested(threads_each);
        if (!queue.push({frame, frame + 1 == end, film.draw(frame, drawing)})) return;
      }
    }
    queue.close();
  };
  const auto encode = [&](Queue& queue) {
    const std::unique_ptr<Lane> lane = output.open_lane(threads_each);
    while (const auto drawn = queue.pop()) {
      lane->write(drawn->damage, drawn->frame);
      if (drawn->ends_segment) lane->end_segment();
      work.progress("rendering", static_cast<double>(++written), static_cast<double>(frames.count()));
    }
  };
  // Every one of these must run at once, so none may be skipped on a stop: each notices that for itself.
  Work{2 * lanes}.for_each(2 * queues.size(), [&](std::size_t i) {
    try {
      i % 2 == 0 ? draw(queues[i / 2]) : encode(queues[i / 2]);
    } catch (...) {
      for (Queue& queue : queues) queue.close();
      throw;
    }
  });
}

}  // namespace pendula
