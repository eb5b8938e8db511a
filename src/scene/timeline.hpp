#pragma once

#include <optional>
#include <tuple>
#include <vector>

#include "base/diagnostic.hpp"

namespace pendula {

/// 0 up to 0, 1 from 1, and between them the cubic that meets both without a corner.
[[nodiscard]] double smoothstep(double x);
[[nodiscard]] double inverse_smoothstep(double share);

/// From video time `at`, the speed eases to `speed`, after a jump to `sim_from` if there is one.
struct Playback {
  double at = 0;
  double speed = 1;
  double ease = 0;
  std::optional<double> sim_from;
  Location where;
};

/// Maps video time to simulated time.
class Timeline {
 public:
  Timeline() : Timeline({}, 0) {}
  /// `changes` are in order, and each one's ease is over when the next begins.
  Timeline(const std::vector<Playback>& changes, double duration, double sim_start = 0);

  [[nodiscard]] const std::vector<Playback>& changes() const { return changes_; }
  [[nodiscard]] auto fields() const { return std::tuple(changes_, duration_, sim_start()); }
  /// Past the duration, time stands still.
  [[nodiscard]] double sim_time(double video_time) const;
  /// The least and the greatest simulated time up to a video time.
  [[nodiscard]] std::pair<double, double> extent(double until) const;
  /// Before any jump at time 0.
  [[nodiscard]] double sim_start() const { return stretches_[0].sim_time(0); }
  /// The latest simulated time that the video shows.
  [[nodiscard]] double sim_end() const { return extent(duration_).second; }
  /// Whether every frame up to a video time shows the same simulated time.
  [[nodiscard]] bool stands_still(double until) const;
  /// Whether the video ever rewinds or replays.
  [[nodiscard]] bool goes_back() const;
  /// The video time of the last jump in simulated time up to `video_time`, or 0.
  [[nodiscard]] double last_jump(double video_time) const;
  /// The first video time that shows `sim` or later.
  [[nodiscard]] std::optional<double> first_showing(double sim) const;

  /// When a moment of the motion comes. One from before the start, in a chapter that carries on, is at a
  /// negative time.
  [[nodiscard]] std::optional<double> time_of_moment(double sim) const {
    return sim < sim_start() ? sim - sim_start() : first_showing(sim);
  }

 private:
  /// A stretch of video over which simulated time runs one way.
  struct Stretch {
    double from;
    double to;
    Playback change;  // with sim_from filled in
    double old_speed;
    [[nodiscard]] double sim_time(double video_time) const;
  };

  std::vector<Playback> changes_;
  std::vector<Stretch> stretches_;
  double duration_;
};

}  // namespace pendula
