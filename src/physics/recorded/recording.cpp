#include "physics/recorded/recording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "base/text.hpp"
#include "physics/hermite.hpp"

namespace pendula {
namespace {

/// Of the parabola through a row and its neighbours.
double slope_at_row(const Recording::Track& track, std::size_t row) {
  const auto& [t, y, rows] = track;
  const std::size_t i = std::clamp<std::size_t>(row, 1, t.size() - 2);
  const double early = (y[i] - y[i - 1]) / (t[i] - t[i - 1]);
  const double late = (y[i + 1] - y[i]) / (t[i + 1] - t[i]);
  return early + (late - early) * (2 * t[row] - t[i - 1] - t[i]) / (t[i + 1] - t[i - 1]);
}

constexpr std::size_t polynomial_terms = 4;

/// Savitzky and Golay's filter for uneven rows, with weights that fall to zero at the window's edges. The
/// sums have a fixed order, since a motion can start from the result.
double fitted_derivative(const Recording::Track& track, double time, double window, int order) {
  const auto& [t, y, rows] = track;
  // At the ends, and in gaps, the window grows to keep its rows.
  double reach = std::max({window / 2, window - time, window - (t.back() - time)});
  const auto row_at = [&t = t](double when) {
    return static_cast<std::size_t>(std::ranges::lower_bound(t, when) - t.begin());
  };
  for (std::size_t low = row_at(time), high = low; high - low < Recording::least_rows;) {
    const bool earlier = high == t.size() || (low > 0 && time - t[low - 1] < t[high] - time);
    reach = std::max(reach, 1.2 * std::abs(t[earlier ? --low : high++] - time));
  }
  const std::size_t first = row_at(time - reach);
  const std::size_t end = row_at(time + reach);
  std::array<std::array<double, polynomial_terms + 1>, polynomial_terms> sums{};
  for (std::size_t i = first; i < end; i += 1 + (end - first) / 1024) {
    const double x = (t[i] - time) / reach;
    std::array<double, polynomial_terms + 1> terms{1};
    for (std::size_t k = 1; k < polynomial_terms; ++k) terms[k] = terms[k - 1] * x;
    terms.back() = y[i] - y[first];
    for (std::size_t row = 0; row < polynomial_terms; ++row) {
      for (std::size_t k = 0; k < terms.size(); ++k) sums[row][k] += (1 - x * x) * terms[row] * terms[k];
    }
  }
  for (std::size_t pivot = 0; pivot < polynomial_terms; ++pivot) {
    for (std::size_t row = 0; row < polynomial_terms; ++row) {
      const double factor = row == pivot ? 0 : sums[row][pivot] / sums[pivot][pivot];
      for (std::size_t k = 0; k <= polynomial_terms; ++k) sums[row][k] -= factor * sums[pivot][k];
    }
  }
  return sums[order].back() / sums[order][order] / reach * (order == 2 ? 2 / reach : 1);
}

double median_interval(const std::vector<double>& times) {
  std::vector<double> intervals(times.size());
  std::adjacent_difference(times.begin(), times.end(), intervals.begin());
  const auto middle = intervals.begin() + std::ssize(intervals) / 2;
  std::nth_element(intervals.begin() + 1, middle, intervals.end());
  return *middle;
}

}  // namespace

double gap_between_runs(double interval) { return std::max(1.0, 20 * interval); }

std::vector<std::size_t> edges_of_runs(const std::vector<double>& times) {
  constexpr std::size_t fewest = Recording::least_rows_of_run;
  const double gap = gap_between_runs(median_interval(times));
  std::vector<std::size_t> edges{0};
  for (std::size_t i = fewest; i + fewest <= times.size(); ++i) {
    if (times[i] - times[i - 1] >= gap && i >= edges.back() + fewest) edges.push_back(i);
  }
  edges.push_back(times.size());
  return edges;
}

Recording::Recording(std::vector<Track> tracks, std::optional<double> smoothing, std::vector<Track> others,
                     Source source)
    : tracks_(std::move(tracks)),
      others_(std::move(others)),
      source_(std::move(source)),
      end_(INFINITY),
      interval_(median_interval(tracks_[0].times)),
      smoothing_(smoothing.value_or(std::max(0.04, 6 * interval_))) {
  std::string digests;
  for (const Track& track : tracks_) end_ = std::min(end_, track.times.back());
  for (std::size_t i = 0; i < tracks_.size() + others_.size(); ++i) {
    const Track& track = i < tracks_.size() ? tracks_[i] : others_[i - tracks_.size()];
    for (const std::vector<double>* numbers : {&track.times, &track.values})
      digests +=
          pendula::digest({reinterpret_cast<const char*>(numbers->data()), numbers->size() * sizeof(double)});
  }
  digest_ = pendula::digest(fmt::format("{} {:.9g}", digests, smoothing_));
}

std::vector<double> Recording::coordinates_at(double time) const {
  time = std::clamp(time, 0.0, end_);
  std::vector<double> all;
  for (const Track& track : tracks_) {
    const auto& [t, y, rows] = track;
    const std::size_t row = std::ranges::upper_bound(t, time) - t.begin() - 1;
    if (t[row] == time) {
      all.push_back(y[row]);
      continue;
    }
    const double span = t[row + 1] - t[row];
    all.push_back(Hermite((time - t[row]) / span, span)(y[row], slope_at_row(track, row), y[row + 1],
                                                        slope_at_row(track, row + 1)));
  }
  return all;
}

std::vector<double> Recording::derivatives_at(double time, int order) const {
  std::vector<double> all(tracks_.size());
  for (std::size_t i = 0; i < all.size() && time <= end_ + interval_ / 1000; ++i)
    all[i] = fitted_derivative(tracks_[i], std::clamp(time, 0.0, end_), smoothing_, order);
  return all;
}

double Recording::other_at(std::size_t other, double time) const {
  const auto& [t, y, rows] = others_[other];
  time = std::clamp(std::min(time, end_), t.front(), t.back());
  const std::size_t row = std::ranges::upper_bound(t, time) - t.begin() - 1;
  return t[row] == time ? y[row] : std::lerp(y[row], y[row + 1], (time - t[row]) / (t[row + 1] - t[row]));
}

State Recording::state_at(double time) const {
  State state = coordinates_at(time);
  for (const double rate : derivatives_at(time, 1)) state.push_back(rate);
  return state;
}

}  // namespace pendula
