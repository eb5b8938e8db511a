#include "motion/first_times.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numbers>

#include "motion/step_search.hpp"
#include "physics/hermite.hpp"

namespace pendula {
namespace {

using std::numbers::pi;

/// Steps some of the motions, and drops each once its time has come.
class WaitingBlock {
 public:
  WaitingBlock(const Waiting& waiting, std::size_t first, std::size_t end, std::vector<double>& times)
      : waiting_(waiting), times_(times) {
    std::vector<State> states;
    for (std::size_t cell = first; cell < end; ++cell) {
      State start = waiting.starts(cell);
      const SystemPtr own = waiting.systems ? waiting.systems(cell) : nullptr;
      if (!waiting.test) {
        for (double& angle : std::span(start).first(n_)) angle = std::remainder(angle, 2 * pi);
        if (waiting.shortcut && (own ? cannot_flip(stepping_.of(own), start) : cannot_flip(stepping_, start)))
          continue;
      }
      cells_.push_back(cell);
      states.push_back((own ? own : stepping_.system)->begun(std::move(start)));
      if (own) systems_.push_back(own);
    }
    batch_ = Batch(size_, cells_.size());
    for (std::size_t i = 0; i < cells_.size(); ++i) batch_.set(i, states[i]);
  }

  void run(double end, const Location& where, const Context& context) {
    if (stepping_.is_adaptive() && !waiting_.test) return find_flips_adaptively(end, where, context);
    // Few enough that the states after them stay in the processor's cache.
    constexpr std::int64_t steps_at_once = 16;
    const std::size_t width = size_ * batch_.stride();
    std::vector<double> history(width * (steps_at_once + 1));
    const std::int64_t total = StepTime(end, stepping_.step).steps_needed();
    if (waiting_.test && !cells_.empty()) find_tests(batch_.row(0), nullptr, 0);
    for (std::int64_t first = 0; first < total && !cells_.empty(); first += steps_at_once) {
      context.check();
      const std::int64_t count = std::min(steps_at_once, total - first);
      std::copy_n(batch_.row(0), width, history.data());
      batch_.advance(systems(), stepping_.scheme(), {first, count}, &history[width]);
      for (std::int64_t k = 1; k <= count; ++k)
        waiting_.test ? find_tests(&history[k * width], &history[(k - 1) * width], first + k)
                      : find_flips(&history[k * width], first + k);
      for (std::size_t i = cells_.size(); i-- > 0;) {
        if (!is_waiting(i)) {
          drop(i);
        } else if (!is_finite(i)) {
          throw divergence(stepping_.of(systems()[systems_.empty() ? 0 : i]), waiting_.starts(cells_[i]),
                           where, static_cast<double>(first + count) * stepping_.step, context);
        }
      }
    }
  }

 private:
  [[nodiscard]] std::span<const SystemPtr> systems() const {
    return systems_.empty() ? std::span(&stepping_.system, 1) : std::span(systems_);
  }
  [[nodiscard]] bool is_waiting(std::size_t i) const { return std::isinf(times_[cells_[i]]); }
  [[nodiscard]] bool is_finite(std::size_t i) const {
    double sum = 0;
    for (std::size_t row = 0; row < n_; ++row) sum += batch_.row(row)[i];
    return std::isfinite(sum);
  }

  void drop(std::size_t i) {
    batch_.remove(i);
    cells_[i] = cells_.back();
    cells_.pop_back();
    if (systems_.empty()) return;
    systems_[i] = systems_.back();
    systems_.pop_back();
  }

  void find_flips_adaptively(double end, const Location& where, const Context& context) {
    const std::vector<double> found =
        batch_.first_flips(systems(), stepping_.scheme(), end, [&](double) { context.check(); });
    for (std::size_t i = 0; i < found.size(); ++i) {
      if (std::isnan(found[i]))
        throw divergence(stepping_.of(systems()[systems_.empty() ? 0 : i]), waiting_.starts(cells_[i]), where,
                         end, context);
      times_[cells_[i]] = found[i];
    }
  }

  void find_flips(const double* states, std::int64_t taken) {
    for (std::size_t row = 0; row < n_; ++row) {
      const double* theta = states + row * batch_.stride();
      for (std::size_t i = 0; i < cells_.size(); ++i) {
        const double past = std::abs(theta[i]) - pi;
        if (!(past > 0) || std::isinf(past) || !is_waiting(i)) continue;
        const double since = std::min(past / std::abs(theta[n_ * batch_.stride() + i]), stepping_.step);
        times_[cells_[i]] = static_cast<double>(taken) * stepping_.step - since;
      }
    }
  }

  void find_tests(const double* states, const double* before, std::int64_t taken) {
    const RowQuantity& test = waiting_.test.value();
    results_.resize(cells_.size());
    test({systems(), states, batch_.stride(), cells_.size(), static_cast<double>(taken) * stepping_.step},
         results_.data());
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      if (std::abs(results_[i]) > 0 && is_waiting(i))
        times_[cells_[i]] = before != nullptr ? moment_in_step(i, before + i, states + i, taken) : 0;
    }
  }

  [[nodiscard]] double moment_in_step(std::size_t i, const double* from, const double* to,
                                      std::int64_t taken) const {
    const double step = stepping_.step;
    const auto time_of = [&](double share) { return (static_cast<double>(taken - 1) + share) * step; };
    State state(size_);
    const Events* events = systems()[systems_.empty() ? 0 : i]->events();
    const EventStepper stepper = events != nullptr ? events->stepper() : nullptr;
    double early = 0;
    double late = 1;
    for (int halving = 0; halving < 14; ++halving) {
      const double share = (early + late) / 2;
      for (std::size_t row = 0; stepper && row < size_; ++row) state[row] = from[row * batch_.stride()];
      if (stepper) stepper(state.data(), time_of(0), time_of(share), nullptr);
      for (std::size_t row = 0; !stepper && row < n_; ++row) {
        const std::size_t value = row * batch_.stride();
        const std::size_t rate = (n_ + row) * batch_.stride();
        state[row] = Hermite(share, step)(from[value], from[rate], to[value], to[rate]);
        state[n_ + row] = Hermite::slope(share, step, to[value] - from[value], from[rate], to[rate]);
      }
      double result = 0;
      waiting_.test.value()(
          {systems().subspan(systems_.empty() ? 0 : i, 1), state.data(), 1, 1, time_of(share)}, &result);
      (std::abs(result) > 0 ? late : early) = share;
    }
    return time_of(late);
  }

  const Waiting& waiting_;
  const Stepping& stepping_ = waiting_.stepping;
  std::size_t n_ = stepping_.system->coordinate_count();
  std::size_t size_ = stepping_.system->state_size();
  std::vector<double>& times_;
  /// For each state of the batch. There are no systems if they all have the same.
  std::vector<std::size_t> cells_;
  std::vector<SystemPtr> systems_;
  Batch batch_{0, 0};
  std::vector<double> results_;
};

}  // namespace

bool cannot_flip(const Stepping& stepping, const State& start) {
  // A drive adds energy, and so can an event, or the errors of Euler's methods.
  const Energetics* energetics = stepping.system->energetics();
  const Drive drive = stepping.system->drive();
  return energetics != nullptr && !drive.acts && !drive.may_act && stepping.system->events() == nullptr &&
         (stepping.method == Method::rk4 || stepping.is_adaptive()) &&
         energetics->energy(start, 0).total() < energetics->turning_energy();
}

std::vector<double> first_times(const Waiting& waiting, double end, const Location& where,
                                const Context& context) {
  std::vector<double> times(waiting.count, INFINITY);
  // With the Taylor method, lanes fall idle towards the end of each block.
  const std::size_t block_size = waiting.stepping.is_adaptive() && !waiting.test
                                     ? std::clamp<std::size_t>(waiting.count / 8, 128, 2048)
                                     : 512;
  const std::size_t blocks = (waiting.count + block_size - 1) / block_size;
  std::atomic<std::size_t> finished = 0;
  context.for_each(blocks, [&](std::size_t block) {
    WaitingBlock(waiting, block * block_size, std::min(waiting.count, (block + 1) * block_size), times)
        .run(end, where, context);
    context.progress("mapping", static_cast<double>(++finished) / static_cast<double>(blocks), 1);
  });
  return times;
}

}  // namespace pendula
