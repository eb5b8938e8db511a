#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "physics/scheme.hpp"

namespace pendula {

/// The coordinates of a real pendulum, as they were measured.
class Recording {
 public:
  /// One coordinate at rising times from 0, unwrapped if it is an angle. There are at least `least_rows`.
  struct Track {
    std::vector<double> times;
    std::vector<double> values;
    /// Where each is in its file, for messages.
    std::vector<unsigned> rows;
  };
  static constexpr std::size_t least_rows = 5;
  /// Fewer make no run of their own.
  static constexpr std::size_t least_rows_of_run = 12;

  /// The circle of the first of its tracked points, in the file's units.
  struct Arc {
    double pivot_x = 0;
    double pivot_y = 0;
    double radius = 0;
    bool y_down = false;
  };

  /// How its tracks came from their file.
  struct Source {
    std::filesystem::path file;
    /// If they were integrated from measured rates or accelerations: those, at the same times, and 1 or 2.
    std::vector<Track> derivatives;
    int order = 0;
    /// The seconds that were left out at the start, and what was taken from each measured value.
    double skipped = 0;
    std::vector<double> offsets;
    /// The seconds on the file's clock at time 0. Nothing if its runs were moved to follow each other.
    std::optional<double> clock_start;
    std::optional<Arc> arc;
  };

  /// `smoothing` is the length of the window that rates come from. `others` are of any further quantities,
  /// and have at least one row.
  Recording(std::vector<Track> tracks, std::optional<double> smoothing, std::vector<Track> others,
            Source source);

  [[nodiscard]] const std::vector<Track>& tracks() const { return tracks_; }
  [[nodiscard]] const Source& source() const { return source_; }
  [[nodiscard]] bool is_of_derivatives() const { return source_.order > 0; }
  /// What was really measured.
  [[nodiscard]] const std::vector<Track>& observed() const {
    return is_of_derivatives() ? source_.derivatives : tracks_;
  }
  /// After this it stands still.
  [[nodiscard]] double end() const { return end_; }
  /// The median time from one row to the next.
  [[nodiscard]] double interval() const { return interval_; }
  [[nodiscard]] double smoothing() const { return smoothing_; }
  /// Identifies its numbers. Golden sets record it, so it is the same in every release.
  [[nodiscard]] const std::string& digest() const { return digest_; }

  /// The measured ones at a row, and between rows a cubic with no corners.
  [[nodiscard]] std::vector<double> coordinates_at(double time) const;
  /// With the slopes of a polynomial that is fitted to the rows in the window.
  [[nodiscard]] State state_at(double time) const;
  /// The first or second of that polynomial.
  [[nodiscard]] std::vector<double> derivatives_at(double time, int order) const;

  /// Between its rows it runs straight, since a force may well jump.
  [[nodiscard]] double other_at(std::size_t other, double time) const;

 private:
  std::vector<Track> tracks_;
  std::vector<Track> others_;
  Source source_;
  double end_;
  double interval_;
  double smoothing_;
  std::string digest_;
};

/// A gap this long, between rows that are usually `interval` apart, ends a *run*: the motion after it is
/// another.
[[nodiscard]] double gap_between_runs(double interval);

/// The first row of each run, and then the number of rows. A few rows alone are no run.
[[nodiscard]] std::vector<std::size_t> edges_of_runs(const std::vector<double>& times);

}  // namespace pendula
