#include "physics/measures/sensitivity.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <optional>
#include "expressions/trig.hpp"
#include "physics/hermite.hpp"
#include "physics/taylor/taylor_lanes.hpp"

namespace pendula {
namespace {

constexpr int stretches = 20;

/// The largest distance between matching points in two states.
double point_distance(const System& system, const State& a, const State& b, double time) {
  const std::vector<Vec3> first = system.points(a, time);
  const std::vector<Vec3> second = system.points(b, time);
  double largest = 0;
  for (std::size_t i = 0; i < first.size(); ++i) {
    const double distance = norm(first[i] - second[i]);
    largest = std::isnan(distance) ? INFINITY : std::max(largest, distance);
  }
  return largest;
}

/// A motion and a neighbour that is pulled back whenever it strays, so that their difference stays linear.
class Twins {
 public:
  Twins(const Stepping& stepping, const State& start)
      : stepping_(stepping), rate_(typical_rate(*stepping.system, start)), base_(start), twin_(base_) {
    // Unequal and alternating, so that the nudge has a part in every mode.
    for (std::size_t i = 0; i < stepping.system->coordinate_count(); ++i)
      twin_[i] += gap * portable::cos(2.4 * static_cast<double>(i));
    stepping.system->complete(twin_, 0);
    for (State* state : {&base_, &twin_}) *state = stepping.system->begun(*state);
    log_growth_ = -std::log(distance() / gap);
  }

  [[nodiscard]] const Stepping& stepping() const { return stepping_; }
  [[nodiscard]] const std::vector<double>& base() const { return base_; }
  [[nodiscard]] std::int64_t steps() const { return steps_; }
  [[nodiscard]] double time() const { return static_cast<double>(steps_) * stepping_.step; }
  [[nodiscard]] double log_growth() const { return log_growth_ + std::log(distance() / gap); }
  /// Metres by which the points now differ for each unit of the first nudge.
  [[nodiscard]] double leverage() const {
    return point_distance(*stepping_.system, base_, twin_, time()) / gap * std::exp(log_growth_);
  }

  void advance(std::int64_t count) {
    if (const double ratio = distance() / gap;
        (ratio > 4 || (ratio < 0.25 && ratio > 0)) && are_neighbours(ratio)) {
      log_growth_ += std::log(ratio);
      for (std::size_t i = 0; i < base_.size(); ++i) twin_[i] = base_[i] + (twin_[i] - base_[i]) / ratio;
    }
    stepping_.advance({steps_, count}, base_.data());
    stepping_.advance({steps_, count}, twin_.data());
    steps_ += count;
  }

 private:
  /// Far above the rounding of a coordinate, and far below where the motion stops being linear.
  static constexpr double gap = 1e-7;

  /// Between its event and the twin's, a motion is far from the twin, and nothing lies half way between them.
  [[nodiscard]] bool are_neighbours(double ratio) const {
    const Events* events = stepping_.system->events();
    return events == nullptr || (ratio > 1e-6 && ratio < 1e3 && events->same_regime(base_, twin_));
  }

  /// A memory is no measure of distance, so this goes by the points. Two motions that have stuck can be the
  /// same.
  [[nodiscard]] double distance_of_points() const {
    const System& system = *stepping_.system;
    const std::vector<Vec3> base = system.velocities(base_, time());
    const std::vector<Vec3> twin = system.velocities(twin_, time());
    double most = point_distance(system, base_, twin_, time());
    for (std::size_t i = 0; i < base.size(); ++i) most = std::max(most, norm(base[i] - twin[i]) / rate_);
    return std::max(most / system.reach(), 1e-9 * gap);
  }

  [[nodiscard]] double distance() const {
    if (stepping_.system->events() != nullptr) return distance_of_points();
    double sum = 0;
    for (std::size_t i = 0; i < base_.size(); ++i) {
      const double difference = (twin_[i] - base_[i]) / (2 * i < base_.size() ? 1 : rate_);
      sum += difference * difference;
    }
    return std::sqrt(sum);
  }

  Stepping stepping_;
  double rate_;
  std::vector<double> base_;
  std::vector<double> twin_;
  std::int64_t steps_ = 0;
  double log_growth_ = 0;
};

/// Steps between looks at a pair of motions: about a hundredth of the time that a swing takes.
std::int64_t steps_per_look(const Stepping& stepping) {
  const double seconds = 0.025 * stepping.system->fall_seconds();
  return static_cast<std::int64_t>(std::clamp(std::min(seconds, 0.02) / stepping.step, 1.0, 1000.0));
}

}  // namespace

/// A motion by the Taylor method, and one with a thousandth of its tolerance that starts a rounding error
/// away.
struct AdaptiveRuns {
  std::vector<TaylorLanes> both;

  AdaptiveRuns(const Stepping& stepping, State start) {
    for (const double share : {1.0, 1e-3}) {
      TaylorLanes& lanes = both.emplace_back(
          *stepping.system, Scheme{stepping.step, stepping.method, share * stepping.tolerance});
      lanes.set_node(0, first_node(*stepping.system, start).data());
      lanes.take_step();
      for (std::size_t i = 0; i < stepping.system->coordinate_count(); ++i)
        start[i] = std::nextafter(start[i], i % 2 == 0 ? INFINITY : -INFINITY);
    }
  }

  double error_at(const System& system, double time) {
    for (TaylorLanes& lanes : both) {
      while (!lanes.has_failed(0) && lanes.to(0) <= time) lanes.take_step();
      if (lanes.has_failed(0)) return INFINITY;
    }
    return point_distance(system, both[0].state_at(time), both[1].state_at(time), time);
  }
};

struct HorizonSearch::Runs {
  Twins twins;
  /// At half the step, with what its sums could not hold.
  std::vector<double> fine;
  std::optional<AdaptiveRuns> adaptive;
  std::vector<double> lost = std::vector<double>(fine.size());
  std::int64_t steps = 0;

  /// Returns the error after so many more steps, in metres.
  double advance(std::int64_t count) {
    const Stepping& stepping = twins.stepping();
    steps += count;
    if (adaptive) return adaptive->error_at(*stepping.system, static_cast<double>(steps) * stepping.step);
    stepping.system->advance_compensated(stepping.step / 2, {2 * twins.steps(), 2 * count}, fine.data(),
                                         lost.data());
    twins.advance(count);
    // Neither run sees the rounding of the equations themselves, which acts like a nudge of about an ulp.
    constexpr double rounding = 0x1p-52;
    // The finer run has a sixteenth of RK4's error itself, but half of the error that a jump causes.
    const double apart = point_distance(*stepping.system, twins.base(), fine, twins.time());
    const double error = (roughness_in(*stepping.system) != nullptr ? 2 * apart : apart * 16 / 15) +
                         rounding * twins.leverage();
    return std::isnan(error) ? INFINITY : error;
  }
};

HorizonSearch::HorizonSearch(const Stepping& stepping, const State& start)
    : runs_(std::make_shared<Runs>(Runs{{stepping, start}, stepping.system->begun(start)})) {
  if (stepping.is_adaptive()) runs_->adaptive.emplace(stepping, start);
}

bool HorizonSearch::is_past(double end) const {
  return runs_->steps > StepTime(end, runs_->twins.stepping().step).steps_needed();
}

double HorizonSearch::true_until(double end, double tolerance, const Monitor& monitor) {
  const Stepping& stepping = runs_->twins.stepping();
  if (!stepping.resolves_drive()) return 0;
  const std::int64_t total = StepTime(end, stepping.step).steps_needed();
  const std::int64_t look = steps_per_look(stepping);
  const auto worst = [&] { return records_.empty() ? 0 : records_.back().second; };
  while (runs_->steps + look <= total && worst() <= tolerance) {
    const std::int64_t taken = runs_->steps;
    if (monitor) monitor(static_cast<double>(taken) / static_cast<double>(total));
    if (const double error = runs_->advance(look); error > worst()) records_.emplace_back(taken, error);
  }
  for (const auto& [taken, error] : records_) {
    if (error > tolerance) return static_cast<double>(taken) * stepping.step;
  }
  // The last look is a short one, and a copy takes it, so that later looks fall where they always would.
  const bool lost = runs_->steps < total && Runs(*runs_).advance(total - runs_->steps) > tolerance;
  return lost ? static_cast<double>(runs_->steps) * stepping.step : end;
}

double true_until(const Stepping& stepping, const State& start, double end, double tolerance,
                  const Monitor& monitor) {
  return HorizonSearch(stepping, start).true_until(end, tolerance, monitor);
}

double log_growth(const Stepping& stepping, const State& start, double end, const Monitor& monitor) {
  Twins twins(stepping, start);
  double most = 0;
  for (const std::int64_t total = StepTime(end, stepping.step).steps_needed(); twins.steps() < total;) {
    if (monitor) monitor(static_cast<double>(twins.steps()) / static_cast<double>(total));
    twins.advance(steps_per_look(stepping));
    most = std::max(most, twins.log_growth());
  }
  return most;
}

double lyapunov_seconds(const Stepping& stepping, const State& start) {
  const System& system = *stepping.system;
  const std::vector<NormalMode> modes = system.normal_modes();
  const double rate =
      !modes.empty() && modes[0].frequency > 0 ? modes[0].frequency : typical_rate(system, start);
  // Stretches this long forget one another, so their scatter gives the error of their mean.
  return (stretches + 1) * std::min(240 / rate, 4e6 * stepping.step);
}

Lyapunov lyapunov(const Stepping& stepping, const State& start, double duration, const Monitor& monitor) {
  const double wanted = duration / (stretches + 1);
  const std::int64_t look = steps_per_look(stepping);
  const auto looks = static_cast<std::int64_t>(std::ceil(wanted / stepping.step / static_cast<double>(look)));
  const double seconds = static_cast<double>(looks * look) * stepping.step;
  Twins twins(stepping, start);
  std::vector<double> rates;
  // The first stretch only turns the nudge into the direction that grows fastest.
  for (int stretch = 0; stretch <= stretches; ++stretch) {
    const double before = twins.log_growth();
    for (std::int64_t i = 0; i < looks; ++i) {
      if (monitor) monitor((stretch + static_cast<double>(i) / static_cast<double>(looks)) / (stretches + 1));
      twins.advance(look);
    }
    if (stretch > 0) rates.push_back((twins.log_growth() - before) / seconds);
  }
  const double mean = std::accumulate(rates.begin(), rates.end(), 0.0) / stretches;
  double scatter = 0;
  for (const double rate : rates) scatter += (rate - mean) * (rate - mean);
  return {mean, std::sqrt(scatter / (stretches * (stretches - 1))), seconds * (stretches + 1)};
}

}  // namespace pendula
