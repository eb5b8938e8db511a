#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <string>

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

  /// `smoothing` is the length of the window that rates come from. `others` are of any further quantities,
  /// and have at least one row.
  Recording(std::vector<Track> tracks, std::optional<double> smoothing, std::vector<Track> others = {});

  [[nodiscard]] const std::vector<Track>& tracks() const { return tracks_; }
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
  double end_;
  double interval_;
  double smoothing_;
  std::string digest_;
};

}  // namespace pendula
