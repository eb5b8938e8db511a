#include "resolve/measured/measured_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "data/arc.hpp"
#include "expressions/trig.hpp"
#include "reading/pendulum/pendulum_table.hpp"

namespace pendula {
namespace {

InputFile named_file(const Table& table) {
  table.require(pendulum_keys().of_measured.file);
  return table.given(pendulum_keys().of_measured.file).value();
}

}  // namespace

MeasuredFile::MeasuredFile(const Table& table, const SystemKeys& kind, const System& system)
    : table_(table),
      file_(named_file(table), table.given(pendulum_keys().of_measured.sheet)),
      coordinates_(system.coordinate_count()) {
  const MeasuredKeys& keys = pendulum_keys().of_measured;
  if (const auto text = table.given(keys.time)) {
    expressions_.add(*text, table.path_of(keys.time.name()), table.where(keys.time));
  } else if (const auto column = file_.clock()) {
    expressions_.add_column(*column);
  } else {
    table.fail(keys.file, "has a first column that counts its rows, and none that is headed as the time",
               R"(say which is the time, as in time = "col2", or for 30 rows a second time = "row / 30")");
  }

  if (const auto unit = time_unit()) ticks_per_second_ = unit->per_si;
  columns_ = kind.read_columns(table, system);
  for (std::size_t i = 0; i < columns_.texts.size(); ++i) {
    for (const std::string& text : columns_.texts[i])
      expressions_.add(text, table.path_of(columns_.key->name), where(i));
  }
  for (const auto& [key, position] : {std::pair(&keys.run, &run_), std::pair(&keys.where, &where_)}) {
    const auto text = table.given(*key);
    if (!text) continue;
    *position = expressions_.size();
    expressions_.add(*text, table.path_of(key->name()), table.where(*key));
  }
  source_.file = named_file(table).path();
  read_corrections();
  tracks_.resize(columns_.texts.size());
}

void MeasuredFile::read_corrections() {
  const MeasuredKeys& keys = pendulum_keys().of_measured;
  source_.offsets =
      table_.given(keys.offsets, {.items = coordinates_, .meaning = "one for each angle or coordinate"})
          .value_or(std::vector<double>(coordinates_));
  y_down_ = table_[keys.y_down];
  if (const auto origin = table_.given(keys.origin)) {
    const Entry entry{*origin->node, keys.origin, table_.path_of(keys.origin.name())};
    const bool is_automatic = lower_case(entry.node.text) == "auto";
    if (!is_automatic && entry.node.children.size() != 2) entry.fail(R"(must be a point [x, y], or "auto")");
    origin_ = is_automatic ? std::nullopt : std::optional(entry.as<Vec2>());
  }
  for (const KeySpec* key : std::initializer_list<const KeySpec*>{
           &static_cast<const KeySpec&>(keys.origin), &static_cast<const KeySpec&>(keys.y_down)}) {
    if (table_.has(*key) && columns_.form != MeasuredColumns::Form::points)
      table_.fail(*key, "is only for 'points'", "remove it");
  }
}

std::optional<ColumnUnit> MeasuredFile::time_unit() const {
  const auto unit = expressions_.unit_of(0);
  return unit && unit->of == ColumnUnit::Of::time ? unit : std::nullopt;
}

std::vector<MeasuredTrack> MeasuredFile::read() {
  choose_rows();
  const Vec2 pivot = origin_ ? *origin_ : find_pivot();
  std::vector<std::size_t> ends = find_restarts();
  ends.push_back(rows_.size());
  double skip = table_[pendulum_keys().of_measured.skip];
  double from = 0;
  for (std::size_t first = 0; const std::size_t end : ends) {
    const double last = take_run(first, end, from, std::exchange(skip, 0), pivot);
    if (!tracks_[0].track.times.empty())
      from = last + 1.5 * gap_between_runs((last - from) / static_cast<double>(end - first));
    first = end;
  }
  if (std::vector<double> lengths = tracks_[0].lengths; !lengths.empty()) {
    std::ranges::sort(lengths);
    source_.arc = {pivot.x, pivot.y, lengths[lengths.size() / 2], y_down_};
  }
  // For a million rows these take 30 MB, and the recording is yet to be made.
  rows_ = std::vector<unsigned>();
  values_ = std::vector<double>();
  return std::move(tracks_);
}

void MeasuredFile::fail(std::size_t row, std::size_t expression, const std::string& fault,
                        const std::string& remedy) const {
  const std::size_t column = expressions_.column_of(expression);
  throw InputError(file_.where(row, column), file_.cell_name(row, column) + " " + fault, remedy);
}

void MeasuredFile::choose_rows() {
  std::vector<double> own(expressions_.size());
  const auto of_columns = std::span(own).subspan(1, run_.value_or(where_.value_or(own.size())) - 1);
  const std::size_t count = expressions_.read(where_, [&](std::size_t row, std::span<const double> cells) {
    for (std::size_t i = 0; i < own.size(); ++i) {
      own[i] = expressions_.value(i, cells);
      if (std::isinf(own[i])) fail(row, i, "gives a value that is not finite");
    }
    if (std::isnan(own[0]) &&
        !std::ranges::all_of(of_columns, [](double value) { return std::isnan(value); }))
      fail(row, 0, "has no time, though the row has other values");
    const auto are_alike = [](double a, double b) { return !(a < b || a > b); };
    if (std::isnan(own[0]) ||
        (!rows_.empty() && std::ranges::equal(own, values_of(rows_.size() - 1), are_alike)))
      return;
    rows_.push_back(static_cast<unsigned>(row));
    values_.insert(values_.end(), own.begin(), own.end());
  });
  if (where_ && rows_.empty())
    table_.fail(pendulum_keys().of_measured.where,
                fmt::format("is true for none of the {} rows of the file", count),
                "the columns have the values and units of the file, before any conversion");
}

Vec2 MeasuredFile::find_pivot() const {
  std::vector<ArcCenter> points;
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    if (const auto own = values_of(i); !std::isnan(own[1] + own[2])) points.push_back({own[1], own[2]});
  }
  const FittedCircle circle = circle_through(std::move(points));
  if (!circle.shows_its_center())
    table_.fail(pendulum_keys().of_measured.origin,
                R"(is "auto", but the points do not show enough of a circle to find the pivot)",
                "give the pivot as [x, y], or measure a wider swing");
  return {circle.center.x, circle.center.y};
}

std::vector<std::size_t> MeasuredFile::find_restarts() const {
  constexpr std::size_t fewest = Recording::least_rows;
  const auto time = [&](std::size_t index) { return values_of(index)[0]; };
  std::vector<std::size_t> restarts;
  double number = NAN;
  for (std::size_t i = 0, first = 0; i < rows_.size(); ++i) {
    const double own = run_ ? values_of(i)[*run_] : NAN;
    // One time that is mistyped is no new start of the clock.
    const bool starts_again = i >= first + fewest && i + fewest <= rows_.size() &&
                              time(i) < std::midpoint(time(first), time(i - 2)) &&
                              time(i + fewest - 1) < time(i - 2);
    if (starts_again || own < number || own > number) restarts.push_back(first = i);
    if (!std::isnan(own)) number = own;
  }
  return restarts;
}

std::vector<MeasuredFile::Cell> MeasuredFile::cells_of(std::size_t index, Vec2 pivot) const {
  const std::span<const double> values = values_of(index);
  std::vector<Cell> cells(tracks_.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (columns_.form != MeasuredColumns::Form::points) {
      cells[i] = {values[1 + i]};
      continue;
    }
    const Vec2 end{values[1 + 2 * i], values[2 + 2 * i]};
    const Vec2 arm = end - std::exchange(pivot, end);
    cells[i] = {norm(arm) > 0 ? portable::atan2(arm.x, y_down_ ? arm.y : -arm.y) : NAN, norm(arm)};
  }
  return cells;
}

double MeasuredFile::take_run(std::size_t first, std::size_t end, double from, double skip, Vec2 pivot) {
  double first_whole = NAN;
  double start = NAN;
  double last_seconds = -INFINITY;
  for (std::size_t index = first; index < end; ++index) {
    const double time = values_of(index)[0];
    if (const double before = index > first ? values_of(index - 1)[0] : -INFINITY; time <= before)
      fail(rows_[index], 0,
           fmt::format("gives the time {:g}, so time {} the {:g} of the row before", time,
                       time < before ? "runs backward from" : "stands still at", before),
           time < before ? "keep the rows in order, or name the column that numbers the runs in 'run'"
                         : "save the times with more digits");
    const std::vector<Cell> cells = cells_of(index, pivot);
    if (std::isnan(start)) {
      if (std::ranges::any_of(std::span(cells).first(coordinates_),
                              [](const Cell& cell) { return std::isnan(cell.value); }))
        continue;
      if (std::isnan(first_whole)) first_whole = time;
      const double passed = (time - first_whole) / ticks_per_second_;
      if (skip > 0 && passed < skip - 1e-6) continue;
      source_.skipped += passed;
      start = time;
      source_.clock_start = first == 0 ? std::optional(start / ticks_per_second_) : std::nullopt;
    }
    // Outside these limits, rates overflow, or two times round to the same number of seconds.
    const double seconds = from + (time - start) / ticks_per_second_;
    if (seconds > limits::magnitude || seconds - std::exchange(last_seconds, seconds) < 1e-12)
      fail(rows_[index], 0, "gives a time that is too close to the row before, or too far from the first row",
           "check the unit of the times");

    for (std::size_t i = 0; i < cells.size(); ++i) {
      const auto [given, length] = cells[i];
      if (std::isnan(given)) continue;
      MeasuredTrack& own = tracks_[i];
      if (std::isnan(own.first_value)) own.first_value = given;
      own.extent = own.extent.joined({given, given});
      if (columns_.form == MeasuredColumns::Form::points) own.lengths.push_back(length);
      own.track.times.push_back(seconds);
      own.track.values.push_back((is_in_degrees(i) ? given * radians_per_degree : given) -
                                 (i < coordinates_ ? source_.offsets[i] : 0));
      own.track.rows.push_back(rows_[index]);
    }
  }
  if (skip > 0 && std::isnan(start))
    table_.fail(pendulum_keys().of_measured.skip, "leaves nothing of the first run",
                "to choose a run, use 'where'");
  return std::max(last_seconds, from);
}

}  // namespace pendula
