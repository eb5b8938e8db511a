#pragma once

#include <numbers>
#include <span>
#include <vector>

#include "physics/system.hpp"

namespace pendula {

/// A system and the way it is stepped.
struct Stepping {
  SystemPtr system;
  double step = 0.001;
  Method method = Method::rk4;
  /// See Scheme.
  double tolerance = 0;

  [[nodiscard]] Stepping of(SystemPtr other) const { return {std::move(other), step, method, tolerance}; }
  [[nodiscard]] bool is_adaptive() const { return method == Method::taylor; }

  /// With two steps or fewer in each of its cycles, a drive is taken for a slower one. Neither the energy nor
  /// a halved step need show that, since they can be deceived in the same way.
  [[nodiscard]] bool resolves_drive() const {
    return is_adaptive() || system->drive().fastest * step < std::numbers::pi;
  }

  [[nodiscard]] Scheme scheme() const { return {step, method, tolerance}; }
  /// The Taylor method needs more than a state to go on from, so here RK4 stands in for it.
  void advance(StepRange steps, double* state, double* history = nullptr) const {
    system->advance({step, is_adaptive() ? Method::rk4 : method}, steps, state, history);
  }
};

/// All that decides a motion.
struct Run {
  Stepping stepping;
  State start;
};

/// Whether a Batch can step the two side by side.
[[nodiscard]] inline bool alike(const Stepping& a, const Stepping& b) {
  return a.step == b.step && a.method == b.method && a.tolerance == b.tolerance &&
         a.system->steps_beside(*b.system);
}

/// About how many steps of this system take a millisecond: the right amount between looks at a Monitor.
[[nodiscard]] std::int64_t steps_per_chunk(const System& system);

/// Calls visit(steps taken, state) after every step, until it returns false. `start` is the state after those
/// that are already `taken`.
void for_each_step(const Stepping& stepping, State start, std::int64_t steps, const Monitor& monitor,
                   const std::function<bool(std::int64_t, const double*)>& visit, std::int64_t taken = 0);

/// States that are stepped together, on SIMD lanes if their system has them. Each gets the bits it would get
/// alone.
class Batch {
 public:
  Batch(std::size_t state_size, std::size_t count);

  [[nodiscard]] std::size_t size() const { return count_; }
  /// One number of every state.
  [[nodiscard]] const double* row(std::size_t index) const { return &values_[index * stride_]; }
  /// From one row to the next.
  [[nodiscard]] std::size_t stride() const { return stride_; }

  [[nodiscard]] State get(std::size_t index) const;
  /// With the Taylor method, only before it is first advanced.
  void set(std::size_t index, const State& state);
  /// Drops a state by moving the last one into its place.
  void remove(std::size_t index);

  void advance(const Stepping& stepping, StepRange steps, InstructionSet set = instruction_sets().back()) {
    advance({&stepping, 1}, steps, nullptr, set);
  }
  /// With one stepping for all, or one for each. They must be alike(). If `history` is given, all the rows
  /// are stored there after every step.
  void advance(std::span<const Stepping> steppings, StepRange steps, double* history,
               InstructionSet set = instruction_sets().back());

  /// The same from one system or one for each, which need not be alike.
  void advance(std::span<const SystemPtr> systems, Scheme scheme, StepRange steps, double* history = nullptr);

  // These two are only for the Taylor method.

  /// To any time that is not before the last.
  void advance_to(std::span<const SystemPtr> systems, Scheme scheme, double time);
  /// See TaylorRows.
  [[nodiscard]] std::vector<double> first_flips(std::span<const SystemPtr> systems, Scheme scheme, double end,
                                                const Monitor& monitor);

 private:
  [[nodiscard]] Rows rows() { return {values_.data(), stride_, count_}; }

  std::size_t state_size_;
  std::size_t count_;
  std::size_t stride_;
  std::vector<double> values_;
  /// See TaylorRows.
  std::vector<double> nodes_;
};

}  // namespace pendula
