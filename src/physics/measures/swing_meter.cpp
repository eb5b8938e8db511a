#include "physics/measures/swing_meter.hpp"

#include <algorithm>
#include <numbers>

#include "physics/hermite.hpp"

namespace pendula {

namespace {

/// The time in a step at which one number passes a level. An event may lie in the step, so nothing is
/// interpolated.
double change_of_sign(const StepRun& run, std::int64_t step, std::size_t index, double level) {
  double early = static_cast<double>(step) * run.stepping.step;
  double late = static_cast<double>(step + 1) * run.stepping.step;
  const double way = run.number(step + 1, index) - level;
  for (int halving = 0; halving < 30; ++halving)
    (way * (run.state_at((early + late) / 2)[index] - level) > 0 ? late : early) = (early + late) / 2;
  return early;
}

}  // namespace

void SwingMeter::add(const StepRun& run) {
  const bool has_events = run.stepping.system->events() != nullptr;
  const double step = run.stepping.step;
  const std::int64_t first = std::max(run.first, StepTime(from_, step).steps_needed());
  const std::int64_t last = std::min(run.last, StepTime(to_, step).index);
  const auto include = [&](double value) {
    lowest_ = std::min(lowest_, value);
    highest_ = std::max(highest_, value);
  };
  for (std::int64_t k = first; k < last; ++k) {
    if (std::isnan(down_)) {
      is_angle_ = run.stepping.system->structure().state[0].is_angle();
      down_ = is_angle_ ? run.coordinate(k) - std::remainder(run.coordinate(k), 2 * std::numbers::pi) : 0;
      include(run.coordinate(k) - down_);
    }
    const double before = run.coordinate(k) - down_;
    const double after = run.coordinate(k + 1) - down_;
    const double rate = run.rate(k);
    const double next_rate = run.rate(k + 1);
    include(after);
    // A swing that has died away to the last digits no longer keeps time.
    if (std::abs(after) + std::abs(next_rate) < 1e-200 + 1e-9 * std::abs(down_)) continue;
    if ((rate >= 0 && next_rate < 0) || (rate <= 0 && next_rate > 0)) {
      const double share = rate / (rate - next_rate);
      const double time =
          has_events ? change_of_sign(run, k, run.coordinates, 0) : (static_cast<double>(k) + share) * step;
      include(has_events ? run.state_at(time)[0] - down_ : before + rate * share * step / 2);
      turnings_[next_rate > 0 ? 1 : 0].add(time);
    }
    if ((before >= 0 && after < 0) || (before <= 0 && after > 0)) {
      // The chord's zero, and a step of Newton's method on the cubic.
      double share = before / (before - after);
      share -= Hermite(share, step)(before, rate, after, next_rate) / (after - before);
      passages_[after > 0 ? 1 : 0].add(has_events ? change_of_sign(run, k, 0, down_)
                                                  : (static_cast<double>(k) + share) * step);
    }
  }
}

bool SwingMeter::turns_over() const { return is_angle_ && std::max(highest_, -lowest_) > std::numbers::pi; }

std::optional<double> SwingMeter::period() const {
  if (turns_over()) return std::nullopt;
  for (const auto* both : {&passages_, &turnings_}) {
    const Beats& beats = std::ranges::max((*both)[0], (*both)[1], {}, &Beats::count);
    // Rounding alone makes a pendulum that has come to rest tremble.
    if (beats.count > 1 && amplitude() > 1e-12 * std::abs(down_ + highest_))
      return (beats.last - beats.first) / static_cast<double>(beats.count - 1);
  }
  return std::nullopt;
}

}  // namespace pendula
