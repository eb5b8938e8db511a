#include "fit/releases.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <optional>

#include "fit/observations.hpp"

namespace pendula {
namespace {

/// A free swing stays within this share of its amplitude for 0.14 of its period, and one from 179° for 0.21.
constexpr double still_share = 0.1;
constexpr double held_periods = 0.4;

/// One run, with its rows thinned to about a hundred a second.
class ReleaseFinder {
 public:
  ReleaseFinder(const Recording& recording, double from, double to) {
    const auto count =
        static_cast<std::size_t>(std::min((to - from) / std::max(recording.interval(), 0.01), 2e4)) + 1;
    values_.resize(recording.tracks().size());
    for (std::size_t i = 0; i <= count; ++i) {
      times_.push_back(std::lerp(from, to, static_cast<double>(i) / static_cast<double>(count)));
      for (std::size_t k = 0; const double value : recording.coordinates_at(times_.back()))
        values_[k++].push_back(value);
    }
    for (const std::vector<double>& own : values_) {
      // However long it was held, that is at one end of its range.
      const auto [low, high] = std::ranges::minmax(own);
      middles_.push_back(std::midpoint(low, high));
      swings_.push_back((high - low) / 2);
    }
  }

  [[nodiscard]] std::optional<double> find() const {
    const std::optional<double> period = find_period();
    if (!period) return std::nullopt;
    const auto rows = static_cast<std::size_t>(std::ceil(held_periods * *period / (times_[1] - times_[0])));
    for (std::size_t end = times_.size() - std::min(times_.size(), 5 * rows); end > rows; --end) {
      const std::size_t first = end - 1 - rows;
      const double held = median_among({&values_[0][first], &values_[0][end]});
      const double height = std::abs(held - middles_[0]);
      if (height < 0.5 * swings_[0] || !is_still(first, end) || !swings_after(end)) continue;
      // By now it has fallen a little, along a cosine.
      const double fallen = std::min(std::abs(values_[0][end - 1] - held) / height, 1.0);
      return times_[end - 1] - std::acos(1 - fallen) * *period / (2 * std::numbers::pi);
    }
    return std::nullopt;
  }

  /// Half the range of its widest coordinate.
  [[nodiscard]] double swing() const { return std::ranges::max(swings_); }

  /// Whether it hangs still, and is then at most pulled aside, beside a run that has this `swing`.
  [[nodiscard]] bool only_rests(double swing) const {
    const auto rests_until = [&](std::size_t end) {
      return std::ranges::all_of(values_, [&](const std::vector<double>& own) {
        const auto [low, high] = std::minmax_element(own.data(), own.data() + end);
        return *high - *low < 0.02 * swing;
      });
    };
    return rests_until(times_.size() / 4 + 2) && (rests_until(times_.size()) || !swings_after(0));
  }

 private:
  /// The times from a row on at which the first coordinate has come well past its middle.
  [[nodiscard]] std::vector<double> crossings_from(std::size_t first) const {
    std::vector<double> crossings;
    double side = 0;
    for (std::size_t i = first; i < times_.size(); ++i) {
      const double own = values_[0][i] - middles_[0];
      if (std::abs(own) < 0.2 * swings_[0]) continue;
      if (side * own < 0) crossings.push_back(times_[i]);
      side = own;
    }
    return crossings;
  }

  [[nodiscard]] bool swings_after(std::size_t row) const { return crossings_from(row).size() >= 3; }

  [[nodiscard]] std::optional<double> find_period() const {
    const std::vector<double> crossings = crossings_from(0);
    std::vector<double> periods;
    for (std::size_t i = 2; i < crossings.size(); ++i) periods.push_back(crossings[i] - crossings[i - 2]);
    return periods.empty() ? std::nullopt : std::optional(median_among(periods));
  }

  [[nodiscard]] bool is_still(std::size_t first, std::size_t end) const {
    for (std::size_t k = 0; k < values_.size(); ++k) {
      const auto [low, high] = std::minmax_element(&values_[k][first], &values_[k][end]);
      if (*high - *low > still_share * std::min(swings_[k], 1.0)) return false;
    }
    return true;
  }

  std::vector<double> times_;
  /// For each coordinate.
  std::vector<std::vector<double>> values_;
  std::vector<double> middles_;
  std::vector<double> swings_;
};

void cut_out(Recording::Track& track, double from, double to) {
  const auto first = std::ranges::lower_bound(track.times, from) - track.times.begin();
  const auto end = std::ranges::lower_bound(track.times, to) - track.times.begin();
  track.times.erase(track.times.begin() + first, track.times.begin() + end);
  track.values.erase(track.values.begin() + first, track.values.begin() + end);
  track.rows.erase(track.rows.begin() + first, track.rows.begin() + end);
}

}  // namespace

FreeMotion free_motion_in(const Recording& recording) {
  const Recording::Track& first = recording.tracks()[0];
  const std::vector<std::size_t> edges = edges_of_runs(first.times);
  std::vector<Recording::Track> tracks = recording.tracks();
  Recording::Source source = recording.source();
  const auto for_each_track = [&](const auto& change) {
    std::ranges::for_each(tracks, change);
    std::ranges::for_each(source.derivatives, change);
  };
  const auto is_whole_row = [&](double time) {
    return std::ranges::all_of(
        tracks, [&](const Recording::Track& track) { return std::ranges::binary_search(track.times, time); });
  };
  std::vector<Release> releases;
  std::vector<ReleaseFinder> runs;
  for (std::size_t run = 0; run + 1 < edges.size(); ++run)
    runs.emplace_back(recording, first.times[edges[run]], first.times[edges[run + 1] - 1]);
  // A hand hides the bob as it pulls it aside, which leaves the rest before as a run of its own.
  const double widest = std::ranges::max_element(runs, {}, &ReleaseFinder::swing)->swing();
  std::size_t rests = 0;
  while (source.clock_start && rests + 1 < runs.size() && runs[rests].only_rests(widest)) ++rests;
  for (std::size_t run = rests; run < runs.size(); ++run) {
    const std::size_t from_row = run == rests ? 0 : edges[run];
    const double from = first.times[from_row];
    const std::optional<double> release = runs[run].find();
    if (!release && from_row == edges[run]) continue;
    std::size_t row = edges[run];
    while (row < edges[run + 1] &&
           (first.times[row] < release.value_or(0) || !is_whole_row(first.times[row])))
      ++row;
    if (row == from_row || row + Recording::least_rows_of_run > edges[run + 1]) continue;
    releases.push_back({run - rests, first.times[row] - from, first.rows[row]});
    for_each_track([&](Recording::Track& track) { cut_out(track, from, first.times[row]); });
  }
  const double start = tracks[0].times[0];
  source.skipped += start;
  for_each_track([&](Recording::Track& track) {
    for (double& time : track.times) time -= start;
  });
  return {{std::move(tracks), recording.smoothing(), {}, std::move(source)}, releases};
}

}  // namespace pendula
