#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "expressions/instruction_set.hpp"

// The words in which a system is told to step.

namespace pendula {

/// A system's coordinates, and then their rates, in SI units and radians.
using State = std::vector<double>;

/// In m/s².
constexpr double standard_gravity = 9.80665;

/// The fixed-step methods, and two for which a system must offer its Taylor series.
enum class Method { rk4, euler, semi_implicit_euler, exact, taylor };

constexpr bool uses_series(Method method) { return method == Method::exact || method == Method::taylor; }

/// Step k starts at time k · step.
struct Scheme {
  double step = 0.001;
  Method method = Method::rk4;
  /// The error of each step of the Taylor method. That chooses its own steps, and `step` is then only how
  /// finely its motion is looked at.
  double tolerance = 0;
};

/// Steps `first` to `first + count`, the latter excluded.
struct StepRange {
  std::int64_t first = 0;
  std::int64_t count = 0;
};

/// Many states side by side: a row of `stride` for each number of a state, of which `count` are in use. For
/// lanes, a stride is a multiple of `widest_lanes`.
struct Rows {
  double* values;
  std::size_t stride;
  std::size_t count;
};

class System;
using SystemPtr = std::shared_ptr<const System>;

/// Such rows at one time, to be read.
struct StateRows {
  /// One for them all, or one for each.
  std::span<const SystemPtr> systems;
  const double* values = nullptr;
  std::size_t stride = 1;
  std::size_t count = 1;
  double time = 0;

  [[nodiscard]] const System& system_of(std::size_t member) const {
    return *systems[systems.size() > 1 ? member : 0];
  }
};

/// Writes the accelerations of the coordinates in a state. One thread may use it.
using Accelerator = std::function<void(const double* state, double time, double* accelerations)>;

/// Told the share of some long work that is done. It may throw to stop the work.
using Monitor = std::function<void(double done)>;

}  // namespace pendula
