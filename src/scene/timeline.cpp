#include "scene/timeline.hpp"

#include <algorithm>
#include <cmath>

namespace pendula {

double smoothstep(double x) {
  x = std::clamp(x, 0.0, 1.0);
  return x * x * (3 - 2 * x);
}

double inverse_smoothstep(double share) { return 0.5 - std::sin(std::asin(1 - 2 * share) / 3); }

double Timeline::Stretch::sim_time(double video_time) const {
  const double elapsed = video_time - change.at;
  const double start = change.sim_from.value_or(0);
  if (elapsed >= change.ease) {
    return start + change.ease * (old_speed + change.speed) / 2 + (elapsed - change.ease) * change.speed;
  }
  // The integral of smoothstep is x³ - x⁴/2.
  const double x = elapsed / change.ease;
  return start + old_speed * elapsed + (change.speed - old_speed) * change.ease * x * x * x * (1 - x / 2);
}

Timeline::Timeline(const std::vector<Playback>& changes, double duration, double sim_start)
    : changes_(changes), duration_(duration) {
  stretches_.push_back({0, duration, {0, 1, 0, sim_start}, 1});
  for (Playback change : changes) {
    const Stretch before = stretches_.back();
    stretches_.back().to = change.at;
    if (!change.sim_from) change.sim_from = before.sim_time(change.at);
    const double old_speed = before.change.speed;
    Stretch stretch{change.at, duration, change, old_speed};
    if (change.ease > 0 && old_speed * change.speed < 0) {
      // Time turns round during this ease, where smoothstep reaches the share at which the speed is zero.
      const double share = old_speed / (old_speed - change.speed);
      const double turn = change.at + change.ease * inverse_smoothstep(share);
      stretches_.push_back({change.at, std::min(turn, duration), change, old_speed});
      stretch.from = stretches_.back().to;
    }
    stretches_.push_back(stretch);
  }
}

double Timeline::sim_time(double video_time) const {
  const double time = std::clamp(video_time, 0.0, duration_);
  const auto after = std::ranges::upper_bound(stretches_, time, {}, &Stretch::from);
  return std::max(0.0, std::prev(after)->sim_time(time));
}

std::pair<double, double> Timeline::extent(double until) const {
  std::pair<double, double> extent{INFINITY, -INFINITY};
  for (const Stretch& stretch : stretches_) {
    if (stretch.from > until) break;
    for (const double time : {stretch.from, std::min(stretch.to, until)}) {
      extent.first = std::min(extent.first, stretch.sim_time(time));
      extent.second = std::max(extent.second, stretch.sim_time(time));
    }
  }
  return extent;
}

bool Timeline::stands_still(double until) const {
  return std::ranges::all_of(stretches_, [&, first = sim_time(0)](const Stretch& stretch) {
    // A jump at time 0 leaves a stretch that no frame shows.
    return stretch.from > until || stretch.to == 0 ||
           (stretch.sim_time(stretch.from) == first &&
            stretch.sim_time(std::min(stretch.to, until)) == first);
  });
}

bool Timeline::goes_back() const {
  return std::ranges::any_of(stretches_, [&](const Stretch& stretch) {
    return stretch.sim_time(stretch.to) < stretch.sim_time(stretch.from) ||
           stretch.sim_time(stretch.from) < extent(stretch.from).second;
  });
}

double Timeline::last_jump(double video_time) const {
  double last = 0;
  for (std::size_t i = 1; i < stretches_.size() && stretches_[i].from <= video_time; ++i) {
    const double at = stretches_[i].from;
    if (std::abs(stretches_[i].sim_time(at) - stretches_[i - 1].sim_time(at)) > 1e-9) last = at;
  }
  return last;
}

std::optional<double> Timeline::first_showing(double sim) const {
  for (const Stretch& stretch : stretches_) {
    if (stretch.sim_time(stretch.from) >= sim) return stretch.from;
    if (stretch.sim_time(stretch.to) < sim) continue;
    double early = stretch.from;
    double late = stretch.to;
    while (late - early > 1e-9) {
      const double middle = (early + late) / 2;
      (stretch.sim_time(middle) < sim ? early : late) = middle;
    }
    return late;
  }
  return std::nullopt;
}

}  // namespace pendula
