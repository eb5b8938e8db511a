#include "scene/tables/pendulum/measured_keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/error.hpp"
#include "base/text.hpp"
#include "data/angles.hpp"
#include "data/arc.hpp"
#include "physics/trig.hpp"
#include "scene/keys/common_keys.hpp"
#include "scene/keys/names.hpp"
#include "scene/limits.hpp"
#include "scene/quantities/columns.hpp"

namespace pendula {
namespace {

constexpr double whole_turn = 2 * std::numbers::pi;

struct MeasuredKeys {
  Section section{"measured", "`[pendulum.measured]`"};
  Key<InputFile> file{section,
                      "file",
                      "A table of numbers, found from the scene's folder.",
                      {.required = true, .suffixes = ".csv .tsv .txt .dat"}};
  Key<std::string> time{section,
                        "time",
                        "The time in seconds, unless its header names another unit. Like those below, it is "
                        "an expression of columns, by their "
                        "headers or as `col1`, `col2` and so on.",
                        {.otherwise = "the column that is headed as the time, or else the first"}};
  Key<Names> radians{section,
                     "angles_rad",
                     "Each link's angle from straight down, counter-clockwise.",
                     {.otherwise = "required", .unit = "rad"}};
  Key<Names> degrees{section, "angles_deg", "The same in degrees.", {.unit = "°", .rival = "angles_rad"}};
  Key<std::vector<Names>> points{
      section,
      "points",
      "Each link's end `[x, y]` from the pivot, with y up and in any unit, in place of the angles.",
      {.rival = "angles_rad angles_deg"}};
  Key<double> smoothing{section,
                        "smoothing",
                        "The length of the window that rates are fitted in.",
                        {.otherwise = "0.04, or six rows", .bounds = {1e-6, 100}, .unit = "s"}};
  Key<double> longest_gap{section,
                          "longest_gap",
                          "A longer gap between two rows is bridged with a warning.",
                          {.otherwise = "0.2, or five rows", .bounds = positive, .unit = "s"}};
};

/// What is seen of one link as the rows go by.
struct LinkReader {
  Recording::Link link;
  /// Of the values as they are given.
  Range extent{INFINITY, -INFINITY};
  double first_value = NAN;
  double length_sum = 0;
  double length_squares = 0;
  double widest_gap = 0;
  std::size_t row_after_gap = 0;

  void add(double time, double angle, std::size_t row) {
    if (!link.times.empty() && time - link.times.back() > widest_gap) {
      widest_gap = time - link.times.back();
      row_after_gap = row;
    }
    link.times.push_back(time);
    link.angles.push_back(angle);
    link.rows.push_back(static_cast<unsigned>(row));
  }
};

class MeasuredReader {
 public:
  MeasuredReader(const Table& table, std::size_t links, double fall_seconds)
      : table_(table),
        fall_seconds_(fall_seconds),
        file_((table.require(keys_.file), table.given(keys_.file).value())),
        readers_(links),
        angles_(links) {
    const auto add = [&](const KeySpec& key, const std::string& text, std::size_t item) {
      expressions_.add(text, table.path_of(key.name), table.where(key, item));
    };
    if (const auto text = table.given(keys_.time)) {
      add(keys_.time, *text, 0);
    } else if (const auto column = file_.clock()) {
      expressions_.add_column(*column);
    } else {
      table.fail(keys_.file, "has a first column that counts its rows, and none that is headed as the time",
                 R"(say which is the time, as in time = "col2", or for 30 rows a second time = "col1 / 30")");
    }
    if (const auto unit = expressions_.unit_of(0); unit && unit->of == ColumnUnit::Of::time)
      ticks_per_second_ = unit->per_si;
    if (const auto pairs = table.given(keys_.points, {.links = links})) {
      for (std::size_t i = 0; i < links; ++i) {
        if ((*pairs)[i].size() != 2)
          table.fail(keys_.points, R"(needs an x and a y for each link, as in [["col2", "col3"]])");
        for (const std::string& text : (*pairs)[i]) add(keys_.points, text, i);
      }
      check_length_units();
      return;
    }
    if (!table.has(angle_key_)) table.fail("needs 'angles_rad', 'angles_deg' or 'points'");
    const Names texts = table.given(angle_key_, {.links = links}).value();
    if (texts.size() != links)
      table.fail(angle_key_, fmt::format("needs one column for each of the {} lengths", links));
    for (std::size_t i = 0; i < links; ++i) add(angle_key_, texts[i], i);
    check_angle_units(texts);
  }

  Measured read() {
    file_.read(expressions_.columns(),
               [&](std::size_t row, std::span<const double> values) { take(row, values); });
    std::vector<Recording::Link> links;
    std::string key;
    for (LinkReader& reader : readers_) {
      if (reader.link.times.size() < Recording::least_rows)
        table_.fail(keys_.file,
                    fmt::format("has {} with the time and every link's values, and needs at least {}",
                                counted(std::ssize(reader.link.times), "row"), Recording::least_rows));
      warn_of(unwrap(reader.link.times, reader.link.angles), reader.link, links.size());
      for (const std::vector<double>* numbers : {&reader.link.times, &reader.link.angles})
        key += digest({reinterpret_cast<const char*>(numbers->data()), numbers->size() * sizeof(double)});
      links.push_back(std::move(reader.link));
    }
    const auto recording = std::make_shared<const Recording>(std::move(links), table_.given(keys_.smoothing));
    check_clock(*recording);
    if (tracked_) check_origin(recording->links()[0]);
    review(*recording);
    return {recording, digest(fmt::format("{} {:.9g}", key, recording->smoothing())),
            !tracked_ && review_units()
                ? fmt::format("the angles look like {}, so write '{}'", in_degrees_ ? "radians" : "degrees",
                              other_angle_key_.name())
                : upside_down_remedy(recording->links()[0])};
  }

 private:
  /// Either the key or the header is wrong, and only the user knows which.
  void check_angle_units(const Names& texts) const {
    for (std::size_t i = 0; i < texts.size(); ++i) {
      const auto unit = expressions_.unit_of(1 + i);
      if (!unit || unit->of != ColumnUnit::Of::angle || unit->name == (in_degrees_ ? "degrees" : "radians"))
        continue;
      const bool has_key = unit->name == "degrees" || unit->name == "radians";
      throw InputError(table_.where(angle_key_, i),
                       fmt::format("'{}' takes \"{}\" as {}, but the file says that it is in {}",
                                   table_.path_of(angle_key_.name()), texts[i],
                                   in_degrees_ ? "degrees" : "radians", unit->name),
                       has_key ? fmt::format("write '{}' in its place, or correct the file's header",
                                             other_angle_key_.name())
                               : fmt::format("convert it, as in \"({}) * {:.12g}\"", texts[i],
                                             (in_degrees_ ? degrees_unit().per_si : 1) / unit->per_si));
    }
  }

  void check_length_units() const {
    std::string_view seen;
    for (std::size_t i = 0; i < 2 * readers_.size(); ++i) {
      const auto unit = expressions_.unit_of(1 + i);
      if (!unit || unit->of != ColumnUnit::Of::length) continue;
      if (!seen.empty() && seen != unit->name)
        table_.fail(keys_.points, fmt::format("mixes {} and {}, by the file's headers", seen, unit->name),
                    R"(bring them to one unit, as in "x / 100")");
      seen = unit->name;
    }
  }

  void warn_of(const Jumps& jumps, const Recording::Link& link, std::size_t index) const {
    const auto others = [](std::size_t count) {
      return count > 1 ? fmt::format(" (and at {} more)", counted(static_cast<long long>(count) - 1, "place"))
                       : "";
    };
    if (!jumps.glitches.empty()) {
      const auto [first, last] = jumps.glitches[0];
      table_.warn(keys_.file,
                  fmt::format("has link {} far from its path in {}{}", index + 1,
                              first == last ? fmt::format("row {}", link.rows[first])
                                            : fmt::format("rows {} to {}", link.rows[first], link.rows[last]),
                              others(jumps.glitches.size())),
                  "if that is a slip of the tracker, empty those cells");
    }
    if (!jumps.leaps.empty())
      table_.warn(
          keys_.file,
          fmt::format("has link {} leaping by more than a quarter turn at row {}{}, so it may be a whole "
                      "turn out from there",
                      index + 1, link.rows[jumps.leaps[0]], others(jumps.leaps.size())),
          "check that row and the one before it");
  }

  [[noreturn]] void fail(std::size_t row, std::size_t expression, const std::string& fault,
                         const std::string& remedy = "") const {
    const std::size_t column = expressions_.column_of(expression);
    throw InputError(file_.where(row, column), file_.cell_name(row, column) + " " + fault, remedy);
  }

  [[nodiscard]] double value(std::size_t expression, std::size_t row, std::span<const double> values) const {
    const double found = expressions_.value(expression, values);
    if (std::isinf(found)) fail(row, expression, "gives a value that is not finite");
    return found;
  }

  void take(std::size_t row, std::span<const double> values) {
    Vec2 hinge;
    for (std::size_t i = 0; i < readers_.size(); ++i) {
      if (!tracked_) {
        angles_[i] = {value(1 + i, row, values), 0};
        continue;
      }
      const Vec2 end{value(1 + 2 * i, row, values), value(2 + 2 * i, row, values)};
      const Vec2 arm = end - std::exchange(hinge, end);
      angles_[i] = {norm(arm) > 0 ? portable::atan2(arm.x, -arm.y) : NAN, norm(arm)};
    }
    const auto known = std::ranges::count_if(angles_, [](const auto& one) { return !std::isnan(one.first); });
    const double time = value(0, row, values);
    if (std::isnan(time) && known > 0) fail(row, 0, "has no time, though the row has other values");
    if (std::isnan(time) ||
        (time == last_time_ &&
         std::ranges::equal(values, last_values_, [](double a, double b) { return !(a < b || a > b); })))
      return;
    if (time <= last_time_)
      fail(row, 0,
           fmt::format("gives the time {:g}, so time {} the {:g} of the row before", time,
                       time < last_time_ ? "runs backward from" : "stands still at", last_time_),
           time < last_time_ ? "keep one run in a file, with its rows in order"
                             : "save the times with more digits");
    last_time_ = time;
    last_values_.assign(values.begin(), values.end());
    if (std::isnan(start_) && known < std::ssize(angles_)) return;
    if (std::isnan(start_)) start_ = time;
    // Outside these limits, rates overflow, or two times round to the same number of seconds.
    const double seconds = (time - start_) / ticks_per_second_;
    if (seconds > limits::magnitude || seconds - std::exchange(last_seconds_, seconds) < 1e-12)
      fail(row, 0, "gives a time that is too close to the row before, or too far from the first row",
           "check the unit of the times");
    for (std::size_t i = 0; i < readers_.size(); ++i) {
      const auto [angle, length] = angles_[i];
      LinkReader& reader = readers_[i];
      if (std::isnan(angle)) continue;
      if (std::isnan(reader.first_value)) reader.first_value = angle;
      reader.extent = reader.extent.joined({angle, angle});
      if (tracked_ && i == 0) first_lengths_.push_back(length);
      reader.length_sum += length;
      reader.length_squares += length * length;
      reader.add(seconds, in_degrees_ ? angle * radians_per_degree : angle, row);
    }
  }

  [[nodiscard]] std::string upside_down_remedy(const Recording::Link& link) const {
    const auto above =
        std::ranges::count_if(link.angles, [](double angle) { return portable::cos(angle) < 0; });
    if (10 * above < 9 * std::ssize(link.angles)) return "";
    return tracked_
               ? "the points swing above the pivot, so y probably points down: change its sign in 'points'"
               : fmt::format("the angles swing about straight up, so take {} from them in '{}'",
                             in_degrees_ ? "180" : "pi", angle_key_.name());
  }

  /// Warns, and returns true, if angles with no unit in their header look like those of the other key.
  [[nodiscard]] bool review_units() const {
    Range all{INFINITY, -INFINITY};
    bool stated = false;
    bool starts_past_a_turn = false;
    for (std::size_t i = 0; i < readers_.size(); ++i) {
      const auto unit = expressions_.unit_of(1 + i);
      stated = stated || (unit && unit->of == ColumnUnit::Of::angle);
      starts_past_a_turn = starts_past_a_turn || std::abs(readers_[i].first_value) > whole_turn + 0.5;
      all = all.joined(readers_[i].extent);
    }
    const Range& first = readers_[0].extent;
    const bool unlikely =
        in_degrees_ ? first.high - first.low <= whole_turn && std::max(-all.low, all.high) <= 2 * whole_turn
                    : starts_past_a_turn || (first.low < -whole_turn - 0.5 && first.high > whole_turn + 0.5);
    if (stated || !unlikely) return false;
    table_.warn(angle_key_,
                fmt::format("is in {}, but its values, from {:.3g} to {:.3g}, look like {}",
                            in_degrees_ ? "degrees" : "radians", all.low, all.high,
                            in_degrees_ ? "radians" : "degrees"),
                fmt::format("did you mean '{}'?", other_angle_key_.name()));
    return true;
  }

  /// Rows that are too far apart, or too close, to be those of a swing have their times in another unit.
  void check_clock(const Recording& recording) const {
    if (recording.interval() >= std::max(1.0, 2 * fall_seconds_))
      table_.fail(keys_.file,
                  fmt::format("has rows {:.3g} s apart, which cannot follow the swing of a pendulum of these "
                              "'lengths'",
                              recording.interval()),
                  R"(if its times are milliseconds or frames, convert them, as in time = "col1 / 1000")");
    if (ticks_per_second_ > 1 && recording.end() < 0.2)
      table_.fail(keys_.file,
                  fmt::format("lasts only {:.2g} s, since its header says that the time is in {}",
                              recording.end(), expressions_.unit_of(0).value().name),
                  "if its times are seconds already, take the unit out of their header");
  }

  void check_origin(const Recording::Link& link) const {
    const auto [off_origin, pivot] = arc_through(link.angles, first_lengths_);
    if (pivot)
      table_.fail(
          keys_.points,
          fmt::format("circles the point ({:.3g}, {:.3g}), not the origin, so its angles would be wrong",
                      pivot->x, pivot->y),
          fmt::format(R"(measure from the pivot, as in [["x {:+.4g}", "y {:+.4g}"]])", -pivot->x, -pivot->y));
    if (off_origin)
      table_.fail(keys_.points, "does not circle the origin, so its angles would be wrong",
                  R"(measure from the pivot, as in [["x - 960", "y - 100"]] for a pivot at (960, 100))");
  }

  void review(const Recording& recording) const {
    const double longest = table_.given(keys_.longest_gap).value_or(std::max(0.2, 5 * recording.interval()));
    const LinkReader& worst = *std::ranges::max_element(readers_, {}, &LinkReader::widest_gap);
    if (worst.widest_gap > longest * (1 + 1e-9))
      table_.warn(keys_.file,
                  fmt::format("has a gap of {:.3g} s before row {}, in which the motion is only a guess",
                              worst.widest_gap, worst.row_after_gap),
                  "mark more rows, or raise 'longest_gap'");
    for (std::size_t i = 0; tracked_ && i < readers_.size(); ++i) {
      const auto count = static_cast<double>(recording.links()[i].times.size());
      const double mean = readers_[i].length_sum / count;
      if (const double spread = std::sqrt(readers_[i].length_squares / count - mean * mean) / mean;
          spread > 0.025)
        table_.warn(keys_.points,
                    fmt::format("gives link {} a length that wanders by {:.0f}% RMS", i + 1, 100 * spread),
                    "measure from the pivot, and film square on");
    }
  }

  const MeasuredKeys& keys_ = keys_of<MeasuredKeys>();
  const Table& table_;
  const double fall_seconds_;
  const bool tracked_ = table_.has(keys_.points);
  const bool in_degrees_ = table_.has(keys_.degrees);
  const Key<Names>& angle_key_ = in_degrees_ ? keys_.degrees : keys_.radians;
  const Key<Names>& other_angle_key_ = in_degrees_ ? keys_.radians : keys_.degrees;
  DataFile file_;
  ColumnExpressions expressions_{file_};
  std::vector<LinkReader> readers_;
  /// Each link's angle and length in this row.
  std::vector<std::pair<double, double>> angles_;
  /// For each row of the first link, its distance from the origin.
  std::vector<double> first_lengths_;
  double ticks_per_second_ = 1;
  double start_ = NAN;
  double last_seconds_ = -INFINITY;
  double last_time_ = -INFINITY;
  std::vector<double> last_values_;
};

}  // namespace

const Section& measured_section() { return keys_of<MeasuredKeys>().section; }

Measured read_measured(const Table& table, std::size_t links, double fall_seconds) {
  return MeasuredReader(table, links, fall_seconds).read();
}

}  // namespace pendula
