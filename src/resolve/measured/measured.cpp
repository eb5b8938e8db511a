#include "resolve/measured/measured.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <span>
#include <utility>

#include "base/text.hpp"
#include "data/rates.hpp"
#include "reading/pendulum/pendulum_table.hpp"
#include "resolve/measured/angle_checks.hpp"

namespace pendula {
namespace {

/// Rows that are too far apart, or too close, to be those of a swing have their times in another unit.
void check_clock(const MeasuredFile& file, const Recording& recording, const System& system,
                 const KeySpec& sizes) {
  const Key<InputFile>& key = pendulum_keys().of_measured.file;
  if (recording.interval() >= std::max(1.0, 2 / typical_rate(system, {})))
    file.table().fail(
        key,
        fmt::format("has rows {:.3g} s apart, which cannot follow the swing of a pendulum of these '{}'",
                    recording.interval(), sizes.name),
        R"(if its times are milliseconds or frames, convert them, as in time = "col1 / 1000")");
  if (const auto unit = file.time_unit(); unit && unit->per_si > 1 && recording.end() < 0.2)
    file.table().fail(key,
                      fmt::format("lasts only {:.2g} s, since its header says that the time is in {}",
                                  recording.end(), unit->name),
                      "if its times are seconds already, take the unit out of their header");
}

void review_gaps(const Table& table, const Recording& recording) {
  const MeasuredKeys& keys = pendulum_keys().of_measured;
  if (const std::size_t runs = edges_of_runs(recording.tracks()[0].times).size() - 1;
      runs > 1 && !table.has(keys.longest_gap))
    return table.warn(
        keys.file,
        fmt::format("has {} runs, and in the gaps between them the motion that is drawn is only a guess",
                    runs),
        "a fit takes them all; to draw one, choose it with 'where'");
  double widest = 0;
  unsigned row_after = 0;
  for (const auto& [times, values, rows] : recording.tracks()) {
    for (std::size_t i = 1; i < times.size(); ++i) {
      if (times[i] - times[i - 1] <= widest) continue;
      widest = times[i] - times[i - 1];
      row_after = rows[i];
    }
  }
  if (widest > table.given(keys.longest_gap).value_or(std::max(0.2, 5 * recording.interval())) * (1 + 1e-9))
    table.warn(keys.file,
               fmt::format("has a gap of {:.3g} s before row {}, in which the motion is only a guess", widest,
                           row_after),
               "mark more rows, or raise 'longest_gap'");
}

/// It swings as far to one side as to the other.
Recording::Track integral_of(const MeasuredFile& file, const Recording::Track& rates) {
  Recording::Track track{rates.times, {}, rates.rows};
  const std::vector<std::size_t> edges = edges_of_runs(rates.times);
  for (std::size_t run = 1; run < edges.size(); ++run) {
    const std::size_t count = edges[run] - edges[run - 1];
    const std::vector<double> angles =
        angles_from_rates(std::span(rates.times).subspan(edges[run - 1], count),
                          std::span(rates.values).subspan(edges[run - 1], count));
    if (angles.empty())
      file.table().fail(*file.columns().key,
                        "does not swing to and fro, so the angle cannot be found from it",
                        "measure at least two whole swings, and take the sensor's axis that shows them");
    track.values.insert(track.values.end(), angles.begin(), angles.end());
  }
  return track;
}

double mean_square(const Recording::Track& track) {
  return std::inner_product(track.values.begin(), track.values.end(), track.values.begin(), 0.0) /
         static_cast<double>(track.values.size());
}

/// Takes metres to radians. Along the string, a phone feels its weight, and a pull twice in each swing.
void take_as_angular(const MeasuredFile& file, const System& system, Recording::Track& track) {
  const double mean =
      std::reduce(track.values.begin(), track.values.end()) / static_cast<double>(track.values.size());
  const Recording::Track rates = integral_of(file, track);
  const double slack = 0.3 * std::sqrt(mean_square(rates));
  double halves = 0;
  for (double side = 0; const double rate : rates.values) {
    if (std::abs(rate) > slack && std::exchange(side, rate) * rate < 0) ++halves;
  }
  const double frequency = std::numbers::pi * halves / (rates.times.back() - rates.times.front());
  if (std::abs(mean) > 3 || frequency > 1.6 * typical_rate(system, {}))
    file.table().fail(*file.columns().key, "is not along the path of the swing, or has gravity in it",
                      "take the axis along the path, from the acceleration without g; or take the gyroscope, "
                      "with 'velocities_rad'");
  for (double& value : track.values) value /= system.reach();
}

Recording::Track angles_from(const MeasuredFile& file, const Recording::Track& derivative, int order) {
  Recording::Track track = integral_of(file, derivative);
  if (order == 2) track = integral_of(file, track);
  if (const double widest = std::ranges::max(track.values); widest > std::numbers::pi)
    file.table().fail(
        *file.columns().key,
        fmt::format("gives a swing of {:.0f}°, which is over the top", widest / radians_per_degree),
        order == 1 ? "check the units of the rate and of the time; for degrees, write 'velocities_deg'"
                   : "check the units of the acceleration and of the time");
  return track;
}

}  // namespace

Measured read_measured(const Table& table, const SystemKeys& kind, const System& system) {
  const MeasuredKeys& keys = pendulum_keys().of_measured;
  const Structure& structure = system.structure();
  MeasuredFile file(table, kind, system);
  using Form = MeasuredColumns::Form;
  const Form form = file.columns().form;
  const bool plain = form == Form::plain;
  const int order = form == Form::accelerations ? 2 : form == Form::rates ? 1 : 0;
  const bool angles = !plain && order == 0;
  if (!plain && order < 2) check_header_units(file);

  std::vector<MeasuredTrack> measured = file.read();
  std::vector<Recording::Track> tracks;
  std::vector<Recording::Track> others;
  Recording::Source source = file.source();
  source.order = order;
  for (MeasuredTrack& one : measured) {
    if (tracks.size() == system.coordinate_count()) {
      if (one.track.times.empty())
        table.fail(keys.file, fmt::format("has no value of \"{}\" in any row",
                                          file.columns().others[others.size()].name()));
      others.push_back(one.track);
      continue;
    }
    const Variable& coordinate = structure.state[tracks.size()];
    if (plain) review_plain_column(file, tracks.size(), coordinate, one);
    if (one.track.times.size() < Recording::least_rows)
      table.fail(keys.file, fmt::format("has {} with the time and every {}'s values, and needs at least {}",
                                        counted(std::ssize(one.track.times), "row"), structure.noun,
                                        Recording::least_rows));
    if (order > 0) {
      if (order == 2) take_as_angular(file, system, one.track);
      source.derivatives.push_back(one.track);
    } else if (coordinate.is_angle()) {
      unwrap_track(file, structure.owner_of(coordinate), one.track);
    }
    // The review of the angles still needs the values, and no more of the track.
    tracks.push_back(order > 0 ? angles_from(file, one.track, order)
                               : Recording::Track{std::move(one.track.times), one.track.values,
                                                  std::move(one.track.rows)});
  }
  Recording recording(std::move(tracks), table.given(keys.smoothing), std::move(others), std::move(source));
  check_clock(file, recording, system, kind.leading_key());
  review_gaps(table, recording);
  return {std::move(recording), file.columns().others,
          angles ? review_angles(file, measured, structure) : ""};
}

}  // namespace pendula
