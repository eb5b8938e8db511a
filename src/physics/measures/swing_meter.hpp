#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>

#include "physics/step_run.hpp"

namespace pendula {

/// Measures the swing of the first coordinate between two times, from its runs in order.
class SwingMeter {
 public:
  SwingMeter() = default;
  SwingMeter(double from, double to) : from_(from), to_(to) {}

  void add(const StepRun& run);

  /// Half its range.
  [[nodiscard]] double amplitude() const { return highest_ >= lowest_ ? (highest_ - lowest_) / 2 : NAN; }
  [[nodiscard]] bool turns_over() const;
  /// The mean time between its passages one way through zero, or if it has too few, between its
  /// turning points on one side. Nothing if it turns over, or has made no whole swing.
  [[nodiscard]] std::optional<double> period() const;

 private:
  /// Moments that come once in each swing.
  struct Beats {
    double first = 0;
    double last = 0;
    std::int64_t count = 0;

    void add(double time) {
      if (count++ == 0) first = time;
      last = time;
    }
  };

  double from_ = 0;
  double to_ = 0;
  double lowest_ = INFINITY;
  double highest_ = -INFINITY;
  /// Of an angle, the whole turns that are nearest to where it starts, in radians.
  double down_ = NAN;
  bool is_angle_ = false;
  /// For each direction.
  std::array<Beats, 2> passages_;
  std::array<Beats, 2> turnings_;
};

}  // namespace pendula
