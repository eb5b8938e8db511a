#include "resolve/measured/angle_checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "base/error.hpp"
#include "base/text.hpp"
#include "data/angles.hpp"
#include "data/arc.hpp"
#include "expressions/trig.hpp"
#include "reading/pendulum/pendulum_table.hpp"

namespace pendula {
namespace {

using Form = MeasuredColumns::Form;

const char* unit_word(bool degrees) { return degrees ? "degrees" : "radians"; }

/// Either the key or the header is wrong, and only the user knows which.
void check_angle_units(const MeasuredFile& file) {
  const KeySpec* key = file.columns().key;
  const auto& texts = file.columns().texts;
  const bool degrees = file.is_in_degrees(0);
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const auto unit = file.unit_of(i);
    if (!unit || unit->of != ColumnUnit::Of::angle || unit->name == unit_word(degrees)) continue;
    throw InputError(
        file.table().where(*key, i),
        fmt::format("'{}' takes \"{}\" as {}, but the file says that it is in {}",
                    file.table().path_of(key->name), texts[i][0], unit_word(degrees), unit->name),
        unit->name == unit_word(!degrees)
            ? fmt::format("write '{}' in its place, or correct the file's header",
                          file.columns().other_unit->name)
            : fmt::format("convert it, as in \"({}) * {:.12g}\"", texts[i][0],
                          (degrees ? degrees_unit().per_si : 1) / unit->per_si));
  }
}

void check_length_units(const MeasuredFile& file) {
  std::string_view seen;
  for (std::size_t i = 0; i < 2 * file.columns().texts.size(); ++i) {
    const auto unit = file.unit_of(i);
    if (!unit || unit->of != ColumnUnit::Of::length) continue;
    if (!seen.empty() && seen != unit->name)
      file.table().fail(*file.columns().key,
                        fmt::format("mixes {} and {}, by the file's headers", seen, unit->name),
                        R"(bring them to one unit, as in "x / 100")");
    seen = unit->name;
  }
}

void check_origin(const MeasuredFile& file, const MeasuredTrack& first) {
  const auto [off_origin, pivot] = arc_through(first.track.values, first.lengths);
  if (pivot)
    file.table().fail(
        *file.columns().key,
        fmt::format("circles the point ({:.3g}, {:.3g}), not the origin, so its angles would be wrong",
                    pivot->x, pivot->y),
        R"(write origin = "auto" to measure from that point)");
  if (off_origin)
    file.table().fail(*file.columns().key, "does not circle the origin, so its angles would be wrong",
                      "give the pivot, as in origin = [960, 100]");
}

void review_length(const MeasuredFile& file, const std::string& owner, const std::vector<double>& lengths) {
  double sum = 0;
  double squares = 0;
  for (const double length : lengths) {
    sum += length;
    squares += length * length;
  }
  const auto count = static_cast<double>(lengths.size());
  const double mean = sum / count;
  if (const double spread = std::sqrt(squares / count - mean * mean) / mean; spread > 0.025)
    file.table().warn(*file.columns().key,
                      fmt::format("gives {} a length that wanders by {:.0f}% RMS", owner, 100 * spread),
                      "measure from the pivot, and film square on");
}

/// Warns, and returns true, if angles with no unit in their header look like those of the other key.
bool review_units(const MeasuredFile& file, const std::vector<MeasuredTrack>& tracks) {
  constexpr double whole_turn = 2 * std::numbers::pi;
  const bool degrees = file.columns().form == Form::degrees;
  Range all{INFINITY, -INFINITY};
  bool stated = false;
  bool starts_past_a_turn = false;
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    const auto unit = file.unit_of(i);
    stated = stated || (unit && unit->of == ColumnUnit::Of::angle);
    starts_past_a_turn = starts_past_a_turn || std::abs(tracks[i].first_value) > whole_turn + 0.5;
    all = all.joined(tracks[i].extent);
  }
  const Range& first = tracks[0].extent;
  const bool unlikely =
      degrees ? first.width() <= whole_turn && std::max(-all.low, all.high) <= 2 * whole_turn
              : starts_past_a_turn || (first.low < -whole_turn - 0.5 && first.high > whole_turn + 0.5);
  if (stated || !unlikely) return false;
  file.table().warn(*file.columns().key,
                    fmt::format("is in {}, but its values, from {:.3g} to {:.3g}, look like {}",
                                unit_word(degrees), all.low, all.high, unit_word(!degrees)),
                    fmt::format("did you mean '{}'?", file.columns().other_unit->name));
  return true;
}

std::string upside_down_remedy(const MeasuredColumns& columns, const std::vector<double>& angles) {
  const auto above = std::ranges::count_if(angles, [](double angle) { return portable::cos(angle) < 0; });
  if (10 * above < 9 * std::ssize(angles)) return "";
  return columns.form == Form::points
             ? "the points swing above the pivot, so y probably points down: write y_down = true"
             : fmt::format("the angles swing about straight up, so take {} from them in '{}'",
                           columns.form == Form::degrees ? "180" : "pi", columns.key->name);
}

}  // namespace

void check_header_units(const MeasuredFile& file) {
  file.columns().form == Form::points ? check_length_units(file) : check_angle_units(file);
}

void review_plain_column(const MeasuredFile& file, std::size_t index, const Variable& coordinate,
                         const MeasuredTrack& track) {
  const std::string& text = file.columns().texts[index][0];
  const std::string path = file.table().path_of(file.columns().key->name);
  const bool degrees = file.is_in_degrees(index);
  const auto unit = file.unit_of(index);
  const double wanted = degrees ? degrees_unit().per_si : 1;
  if (unit && unit->of != ColumnUnit::Of::time && unit->per_si != wanted)
    throw InputError(file.where(index),
                     fmt::format("'{}' takes \"{}\" in {}, but the file says that it is in {}", path, text,
                                 degrees ? "degrees" : "SI units and radians", unit->name),
                     fmt::format("convert it, as in \"({}) * {:.12g}\"", text, wanted / unit->per_si));
  constexpr double past_a_turn = 2 * std::numbers::pi + 0.5;
  if (!unit && !degrees && coordinate.is_angle() &&
      (std::abs(track.first_value) > past_a_turn ||
       (track.extent.low < -past_a_turn && track.extent.high > past_a_turn)))
    file.table().reading().warnings.push_back(warning(
        file.where(index),
        fmt::format("'{}' takes \"{}\" in radians, but its values, from {:.3g} to {:.3g}, look like degrees",
                    path, text, track.extent.low, track.extent.high),
        fmt::format("did you mean '{}_deg'?", coordinate.name())));
}

void unwrap_track(const MeasuredFile& file, const std::string& owner, Recording::Track& track) {
  const Jumps jumps = unwrap(track.times, track.values);
  const auto others = [](std::size_t count) {
    return count > 1 ? fmt::format(" (and at {} more)", counted(static_cast<long long>(count) - 1, "place"))
                     : "";
  };
  if (!jumps.glitches.empty()) {
    const auto [first, last] = jumps.glitches[0];
    file.table().warn(
        pendulum_keys().of_measured.file,
        fmt::format("has {} far from its path in {}{}", owner,
                    first == last ? fmt::format("row {}", track.rows[first])
                                  : fmt::format("rows {} to {}", track.rows[first], track.rows[last]),
                    others(jumps.glitches.size())),
        "if that is a slip of the tracker, empty those cells");
  }
  if (!jumps.leaps.empty())
    file.table().warn(
        pendulum_keys().of_measured.file,
        fmt::format("has {} leaping by more than a quarter turn at row {}{}, so it may be a whole "
                    "turn out from there",
                    owner, track.rows[jumps.leaps[0]], others(jumps.leaps.size())),
        "check that row and the one before it");
}

std::string review_angles(const MeasuredFile& file, const std::vector<MeasuredTrack>& tracks,
                          const Structure& structure) {
  const MeasuredColumns& columns = file.columns();
  if (columns.form == Form::points) {
    if (!file.finds_its_origin()) check_origin(file, tracks[0]);
    for (std::size_t i = 0; i < tracks.size(); ++i)
      review_length(file, structure.owner_of(structure.state[i]), tracks[i].lengths);
  } else if (review_units(file, tracks)) {
    return fmt::format("the angles look like {}, so write '{}'", unit_word(columns.form != Form::degrees),
                       columns.other_unit->name);
  }
  return upside_down_remedy(columns, tracks[0].track.values);
}

}  // namespace pendula
