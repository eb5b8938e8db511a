#include "fit/observations.hpp"

#include <algorithm>
#include <cmath>

namespace pendula {
namespace {

/// The median of the values within `reach` places of one.
double median_near(std::span<const double> values, std::size_t index, std::size_t reach) {
  const std::size_t count = std::min(2 * reach + 1, values.size());
  const std::size_t first = std::min(index - std::min(index, reach), values.size() - count);
  return median_among({&values[first], &values[first] + count});
}

void bridge_spikes(Recording::Track& track, std::size_t rows) {
  auto& [times, values, numbers] = track;
  constexpr std::size_t longest_spike = 10;
  if (rows < 12) return;
  std::vector<double> rates(rows - 1);
  for (std::size_t i = 0; i < rates.size(); ++i)
    rates[i] = (values[i + 1] - values[i]) / (times[i + 1] - times[i]);
  std::vector<double> changes(rows - 2);
  for (std::size_t i = 0; i < changes.size(); ++i) changes[i] = std::abs(rates[i + 1] - rates[i]);
  // How far the step from each row to the next overshoots, or 0 if that is no more than is usual there.
  std::vector<double> jumps(rates.size());
  for (std::size_t i = 0; i < rates.size(); ++i) {
    const double excess = rates[i] - median_near(rates, i, 2);
    if (std::abs(excess) > 10 * median_near(changes, i, 12)) jumps[i] = excess * (times[i + 1] - times[i]);
  }
  for (std::size_t i = 0; i < jumps.size(); ++i) {
    if (std::abs(jumps[i]) < 0.01) continue;
    const std::size_t end = std::min(jumps.size(), i + 1 + longest_spike);
    std::size_t back = i + 1;
    for (double away = jumps[i]; back < end && std::abs(away += jumps[back]) > std::abs(jumps[i]) / 2;)
      ++back;
    if (back < end) {
      for (std::size_t k = i + 1; k <= back; ++k)
        values[k] =
            std::lerp(values[i], values[back + 1], (times[k] - times[i]) / (times[back + 1] - times[i]));
      i = back;
    } else if (i == 0) {
      values[0] += jumps[0];
    } else if (i + 1 == jumps.size()) {
      values[i + 1] -= jumps[i];
    }
  }
}

std::size_t rows_until(const Recording::Track& track, double seconds) {
  return std::ranges::upper_bound(track.times, seconds) - track.times.begin();
}

}  // namespace

std::vector<Observation> observations_of(const Recording& recording, double seconds, std::size_t most_rows) {
  std::vector<Observation> all;
  for (std::size_t index = 0; index < recording.observed().size(); ++index) {
    const Recording::Track& track = recording.observed()[index];
    const std::size_t rows = rows_until(track, std::min(recording.end(), seconds));
    for (std::size_t i = 0; i < rows; i += 1 + (rows - 1) / most_rows)
      all.push_back({track.times[i], index, track.values[i], track.rows[i]});
  }
  std::ranges::stable_sort(all, {}, &Observation::time);
  const std::vector<double>& times = recording.tracks()[0].times;
  const std::vector<std::size_t> edges = edges_of_runs(times);
  for (std::size_t run = 0; Observation & one : all) {
    while (run + 2 < edges.size() && one.time >= times[edges[run + 1]]) ++run;
    one.run = run;
  }
  return all;
}

double time_after(const Recording& recording, double seconds) {
  const std::vector<double>& times = recording.tracks()[0].times;
  const std::vector<std::size_t> edges = edges_of_runs(times);
  for (std::size_t run = 1; run + 1 < edges.size(); ++run) {
    // A run that would be cut to a few rows is left out.
    if (times[edges[run] - 1] + 20 * recording.interval() > seconds)
      return std::min(seconds, times[edges[run] - 1]);
    seconds += times[edges[run]] - times[edges[run] - 1];
  }
  return seconds;
}

std::vector<std::span<const Observation>> runs_in(std::span<const Observation> observations) {
  std::vector<std::span<const Observation>> runs;
  for (std::size_t first = 0, end = 1; end <= observations.size(); ++end) {
    if (end < observations.size() && observations[end].run == observations[first].run) continue;
    runs.push_back(observations.subspan(first, end - first));
    first = end;
  }
  return runs;
}

std::span<const Observation> longest_run_in(std::span<const Observation> observations) {
  return std::ranges::max(runs_in(observations), {},
                          [](std::span<const Observation> run) { return run.size(); });
}

std::vector<double> values_of_coordinate(std::span<const Observation> observations,
                                         std::span<const double> values, std::size_t coordinate) {
  std::vector<double> own;
  for (std::size_t i = 0; i < observations.size(); ++i) {
    if (observations[i].coordinate == coordinate) own.push_back(values[i]);
  }
  return own;
}

std::vector<double> measured_values(std::span<const Observation> observations) {
  std::vector<double> values(observations.size());
  std::ranges::transform(observations, values.begin(), &Observation::value);
  return values;
}

double median_among(std::vector<double> values) {
  std::ranges::nth_element(values, values.begin() + std::ssize(values) / 2);
  return values[values.size() / 2];
}

bool exceeds_noise(double scatter, double noise, double rows) {
  return scatter > (1.1 + 4 / std::sqrt(rows)) * noise;
}

double noise_in(std::span<const double> series) {
  std::vector<double> squares;
  for (std::size_t i = 4; i < series.size(); ++i)
    squares.push_back(
        std::pow(series[i] - 4 * series[i - 1] + 6 * series[i - 2] - 4 * series[i - 3] + series[i - 4], 2));
  // A fourth difference of white noise has 70 times its variance. The largest tenth are left out, for gaps
  // and outliers, and what is left of a normal distribution has 0.623 of its variance.
  std::ranges::sort(squares);
  squares.resize(squares.size() - squares.size() / 10);
  double sum = 0;
  for (const double square : squares) sum += square;
  return std::sqrt(sum / std::max(static_cast<double>(squares.size()), 1.0) / 70 / 0.623);
}

Recording without_spikes(const Recording& recording, double seconds) {
  std::vector<Recording::Track> tracks = recording.tracks();
  Recording::Source source = recording.source();
  for (Recording::Track& track : recording.is_of_derivatives() ? source.derivatives : tracks)
    bridge_spikes(track, rows_until(track, seconds));
  return {std::move(tracks), recording.smoothing(), {}, std::move(source)};
}

std::vector<Observation> outliers_among(std::span<const Observation> observations,
                                        std::span<const double> residuals, std::size_t coordinates) {
  std::vector<Observation> found;
  for (std::size_t coordinate = 0; coordinate < coordinates; ++coordinate) {
    const std::vector<double> own = values_of_coordinate(observations, residuals, coordinate);
    std::vector<double> sizes(own.size());
    std::ranges::transform(own, sizes.begin(), [](double residual) { return std::abs(residual); });
    const double overall = std::max(median_near(sizes, 0, sizes.size()), 1e-5);
    for (std::size_t i = 0; const Observation& one : observations) {
      if (one.coordinate != coordinate) continue;
      // Ten medians of a normal distribution's size are 6.7 of its standard deviations.
      if (std::min(sizes[i], std::abs(own[i] - median_near(own, i, 10))) >
          10 * std::max(overall, median_near(sizes, i, 20)))
        found.push_back(one);
      ++i;
    }
  }
  std::ranges::stable_sort(found, {}, &Observation::time);
  return found;
}

}  // namespace pendula
