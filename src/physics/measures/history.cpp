#include "physics/measures/history.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include "physics/hermite.hpp"

namespace pendula {
namespace {

constexpr std::int64_t steps_per_heat = 8;

/// After every so many steps, by Simpson's rule.
std::vector<double> find_heats(const Trajectory& trajectory) {
  const Energetics& energetics = *trajectory.system().energetics();
  const double step = trajectory.stepping().step;
  std::vector<double> heats;
  double sum = 0;
  trajectory.for_each_step([&](std::int64_t k, const State& state) {
    const double share = step / 3 * energetics.dissipation(state, static_cast<double>(k) * step);
    if (k > 0) sum += k % 2 == 1 ? 4 * share : share;
    if (k % steps_per_heat == 0) heats.push_back(sum);
    if (k % 2 == 0) sum += share;
  });
  return heats;
}

/// A smaller share of the widest swing cannot be seen, and is not counted.
constexpr double least_swing = 1e-3;

class SwingCounter {
 public:
  explicit SwingCounter(const Trajectory& trajectory) : trajectory_(trajectory) {}

  std::vector<double> ends;

  void add(std::int64_t steps, const State& state) {
    time_ = static_cast<double>(steps) * step_;
    const double rate = state[rate_];
    fastest_ = std::max(fastest_, std::abs(rate));
    // What is left when a ball of a cradle stops is no motion.
    const double still = 1e-7 * fastest_ + 1e-11;
    const int way = std::abs(rate) <= still ? 0 : rate > 0 ? 1 : -1;
    if (steps == 0) {
      start_ = last_ = low_ = high_ = state[0];
      from_rest_ = way == 0;
    }
    low_ = std::min(low_, state[0]);
    high_ = std::max(high_, state[0]);
    if (way_ != 0 && way != way_ && ++turnings_ == (from_rest_ ? 2 : 3)) {
      end_when([&](const State& now) { return way_ * now[rate_] <= (way == 0 ? still : 0); }, state);
      turnings_ = from_rest_ ? 0 : 1;
    }
    way_ = way;
    if (first_way_ == 0) first_way_ = way;
    if (!from_rest_ && turnings_ == 2 && way != 0 && first_way_ * (state[0] - start_) >= 0) {
      end_when([&](const State& now) { return first_way_ * (now[0] - start_) >= 0; }, state);
      turnings_ = 0;
    }
    if (is_angle_ && turnings_ == 0 && std::abs(state[0] - last_) >= 2 * std::numbers::pi) {
      const double turned = last_ + std::copysign(2 * std::numbers::pi, rate);
      start_ += turned - last_;
      end_when([&](const State& now) { return way * (now[0] - turned) >= 0; }, state);
      last_ = turned;
    }
  }

 private:
  /// Notes the moment in the last step from which a test holds.
  template <class Test>
  void end_when(const Test& has_ended, const State& state) {
    double early = time_ - step_;
    double late = time_;
    for (int halving = 0; halving < 36; ++halving)
      (has_ended(trajectory_.state_at((early + late) / 2)) ? late : early) = (early + late) / 2;
    widest_ = std::max(widest_, high_ - low_);
    if (high_ - low_ >= least_swing * widest_) ends.push_back(late);
    low_ = high_ = state[0];
    last_ = state[0];
  }

  const Trajectory& trajectory_;
  double step_ = trajectory_.stepping().step;
  std::size_t rate_ = trajectory_.system().coordinate_count();
  bool is_angle_ = trajectory_.system().structure().state[0].is_angle();
  double time_ = 0;
  double fastest_ = 0;
  double start_ = 0;
  /// The coordinate when the last swing ended.
  double last_ = 0;
  /// Its range in this swing, and the widest range of any.
  double low_ = 0;
  double high_ = 0;
  double widest_ = 0;
  bool from_rest_ = true;
  int first_way_ = 0;
  int way_ = 0;
  int turnings_ = 0;
};

}  // namespace

double heat_at(const Instant& now) {
  const Energetics& energetics = *now.system.energetics();
  if (const Events* events = now.system.events())
    return now.state().size() < events->state_size() ? 0 : events->heat(now.state());
  const Trajectory* trajectory = now.trajectory();
  if (trajectory == nullptr) return NAN;
  if (now.system.recording() != nullptr)
    return energetics.energy(trajectory->state_at(0), 0).total() -
           energetics.energy(now.state(), now.time).total();
  if (energetics.conservative()) return 0;
  const std::vector<double>& heats = trajectory->history().heats([&] { return find_heats(*trajectory); });
  const double interval = steps_per_heat * trajectory->stepping().step;
  const auto known = std::min(static_cast<std::size_t>(std::max(now.time, 0.0) / interval), heats.size() - 1);
  const double rest = now.time - static_cast<double>(known) * interval;
  double heat = heats[known];
  // Gauss's rule of three points.
  for (const auto& [place, weight] : {std::pair(-1, 5), std::pair(0, 8), std::pair(1, 5)}) {
    const double time = now.time - rest / 2 * (1 + place * std::sqrt(0.6));
    heat += rest * weight / 18 * energetics.dissipation(trajectory->state_at(time), time);
  }
  return heat;
}

const std::vector<double>& swing_ends(const Trajectory& trajectory) {
  return trajectory.history().swing_ends([&] {
    SwingCounter counter(trajectory);
    trajectory.for_each_step([&](std::int64_t steps, const State& state) { counter.add(steps, state); });
    return std::move(counter.ends);
  });
}

double swings_at(const Instant& now) {
  if (now.trajectory() == nullptr) return NAN;
  const std::vector<double>& ends = swing_ends(*now.trajectory());
  return static_cast<double>(std::ranges::upper_bound(ends, now.time) - ends.begin());
}

double last_period_at(const Instant& now) {
  if (!(swings_at(now) >= 1)) return NAN;
  const auto count = static_cast<std::size_t>(swings_at(now));
  const std::vector<double>& ends = swing_ends(*now.trajectory());
  return ends[count - 1] - (count > 1 ? ends[count - 2] : 0);
}

std::vector<Firing> firings_in(const Run& run, double end, const Monitor& monitor) {
  std::vector<Firing> log;
  const System& system = *run.stepping.system;
  if (system.events() == nullptr) return log;
  const EventStepper stepper = system.events()->stepper();
  const double step = run.stepping.step;
  State state = system.begun(run.start);
  const std::int64_t steps = StepTime(end, step).steps_needed();
  for (std::int64_t k = 0; k < steps; ++k) {
    if (monitor && k % 1024 == 0) monitor(static_cast<double>(k) / static_cast<double>(steps));
    stepper(state.data(), static_cast<double>(k) * step, static_cast<double>(k + 1) * step, &log);
  }
  return log;
}

}  // namespace pendula
