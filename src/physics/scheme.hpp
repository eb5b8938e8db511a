#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

// The words in which a system is told to step.

namespace pendula {

/// A system's coordinates, and then their rates, in SI units and radians.
using State = std::vector<double>;

/// In m/s².
constexpr double standard_gravity = 9.80665;

/// The fixed-step methods, and `exact`, for which a system must offer its Taylor series.
enum class Method { rk4, euler, semi_implicit_euler, exact };

/// Step k starts at time k · step.
struct Scheme {
  double step = 0.001;
  Method method = Method::rk4;
};

/// Steps `first` to `first + count`, the latter excluded.
struct StepRange {
  std::int64_t first = 0;
  std::int64_t count = 0;
};

/// Many states side by side: a row of `stride` for each number of a state, of which `count` are in use.
struct Rows {
  /// The most that any instruction set steps at once. A stride is a multiple of it.
  static constexpr std::size_t widest = 8;

  double* values;
  std::size_t stride;
  std::size_t count;
};

enum class InstructionSet { scalar, sse2, avx, neon };

/// Those that this processor has, fastest last.
[[nodiscard]] const std::vector<InstructionSet>& instruction_sets();

/// Writes the accelerations of the coordinates in a state. One thread may use it.
using Accelerator = std::function<void(const double* state, double time, double* accelerations)>;

/// Told the share of some long work that is done. It may throw to stop the work.
using Monitor = std::function<void(double done)>;

}  // namespace pendula
