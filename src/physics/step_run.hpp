#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "physics/trajectory.hpp"

namespace pendula {

/// The states of one motion after steps `first` to `last`, which are looked at once and not kept. Each run
/// starts with the state that the one before ended on.
struct StepRun {
  const Stepping& stepping;
  std::int64_t first;
  std::int64_t last;
  const double* values;
  /// From one number to the next.
  std::size_t stride;

  std::size_t state_size = stepping.system->state_size();
  std::size_t coordinates = stepping.system->coordinate_count();

  [[nodiscard]] double number(std::int64_t step, std::size_t index) const {
    return values[((step - first) * state_size + index) * stride];
  }
  /// The first coordinate, and its rate.
  [[nodiscard]] double coordinate(std::int64_t step) const { return number(step, 0); }
  [[nodiscard]] double rate(std::int64_t step) const { return number(step, coordinates); }
  [[nodiscard]] State state(std::int64_t step) const;
  /// For a time within the run.
  [[nodiscard]] State state_at(double time) const;
};

/// Steps motions that are alike() side by side on SIMD lanes up to `end`, and shows each one's runs in order.
void for_each_run(std::span<const Stepping> steppings, std::span<const State> starts, double end,
                  const std::function<void(std::size_t motion, const StepRun&)>& visit);

/// The same for one that is computed already.
void for_each_run(const Trajectory& trajectory, double end, const std::function<void(const StepRun&)>& visit);

}  // namespace pendula
