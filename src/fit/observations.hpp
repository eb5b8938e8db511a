#pragma once

#include <span>
#include <vector>

#include "physics/recorded/recording.hpp"
#include "physics/system.hpp"

// The measurements that a fit uses, and what they show without any model.
namespace pendula {

struct Observation {
  double time = 0;
  std::size_t coordinate = 0;
  double value = 0;
  /// In its file.
  unsigned row = 0;
  /// Counted from 0.
  std::size_t run = 0;
  bool operator==(const Observation&) const = default;
};

/// A coordinate in a state, or its first or second derivative.
[[nodiscard]] inline double observed_in(const System& system, const State& state, double time,
                                        std::size_t coordinate, int order) {
  return order == 2 ? accelerations(system, state, time)[coordinate]
                    : state[coordinate + order * system.coordinate_count()];
}

/// In order of time, up to `seconds`, and evenly thinned to about `most_rows` for each coordinate.
[[nodiscard]] std::vector<Observation> observations_of(const Recording& recording, double seconds,
                                                       std::size_t most_rows);

/// The time by which a recording's runs have lasted `seconds` in all, without the gaps between them.
[[nodiscard]] double time_after(const Recording& recording, double seconds);

[[nodiscard]] std::vector<std::span<const Observation>> runs_in(std::span<const Observation> observations);
/// The one with most observations.
[[nodiscard]] std::span<const Observation> longest_run_in(std::span<const Observation> observations);
[[nodiscard]] inline double seconds_of_run(std::span<const Observation> run) {
  return run.back().time - run.front().time;
}

/// Of a value for each observation, those of one coordinate.
[[nodiscard]] std::vector<double> values_of_coordinate(std::span<const Observation> observations,
                                                       std::span<const double> values,
                                                       std::size_t coordinate);
[[nodiscard]] std::vector<double> measured_values(std::span<const Observation> observations);

/// Of an even number of values, the upper of the two in the middle.
[[nodiscard]] double median_among(std::vector<double> values);

/// Whether so many residuals scatter by clearly more than the data's noise.
[[nodiscard]] bool exceeds_noise(double scatter, double noise, double rows);

/// The standard deviation of the white noise on a smooth series.
[[nodiscard]] double noise_in(std::span<const double> series);

/// The recording with a straight line across each short run of rows that jumps away from the rest and back.
[[nodiscard]] Recording without_spikes(const Recording& recording, double seconds);

/// Those whose residuals stand far from their neighbours'.
[[nodiscard]] std::vector<Observation> outliers_among(std::span<const Observation> observations,
                                                      std::span<const double> residuals,
                                                      std::size_t coordinates);

}  // namespace pendula
