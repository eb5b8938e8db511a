#include "resolve/measured/measured_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/error.hpp"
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
    : table_(table), file_(named_file(table)), coordinates_(system.coordinate_count()) {
  const MeasuredKeys& keys = pendulum_keys().of_measured;
  if (const auto text = table.given(keys.time)) {
    expressions_.add(*text, table.path_of(keys.time.name()), table.where(keys.time));
  } else if (const auto column = file_.clock()) {
    expressions_.add_column(*column);
  } else {
    table.fail(keys.file, "has a first column that counts its rows, and none that is headed as the time",
               R"(say which is the time, as in time = "col2", or for 30 rows a second time = "col1 / 30")");
  }

  if (const auto unit = time_unit()) ticks_per_second_ = unit->per_si;
  columns_ = kind.read_columns(table, system);
  for (std::size_t i = 0; i < columns_.texts.size(); ++i) {
    for (const std::string& text : columns_.texts[i])
      expressions_.add(text, table.path_of(columns_.key->name), where(i));
  }
  tracks_.resize(columns_.texts.size());
  cells_.resize(columns_.texts.size());
}

std::optional<ColumnUnit> MeasuredFile::time_unit() const {
  const auto unit = expressions_.unit_of(0);
  return unit && unit->of == ColumnUnit::Of::time ? unit : std::nullopt;
}

std::vector<MeasuredTrack> MeasuredFile::read() {
  file_.read(expressions_.columns(),
             [&](std::size_t row, std::span<const double> values) { take(row, values); });
  return std::move(tracks_);
}

void MeasuredFile::fail(std::size_t row, std::size_t expression, const std::string& fault,
                        const std::string& remedy) const {
  const std::size_t column = expressions_.column_of(expression);
  throw InputError(file_.where(row, column), file_.cell_name(row, column) + " " + fault, remedy);
}

double MeasuredFile::value(std::size_t expression, std::size_t row, std::span<const double> values) const {
  const double found = expressions_.value(expression, values);
  if (std::isinf(found)) fail(row, expression, "gives a value that is not finite");
  return found;
}

void MeasuredFile::find_cells(std::size_t row, std::span<const double> values) {
  Vec2 hinge;
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    if (columns_.form != MeasuredColumns::Form::points) {
      cells_[i] = {value(1 + i, row, values)};
      continue;
    }
    const Vec2 end{value(1 + 2 * i, row, values), value(2 + 2 * i, row, values)};
    const Vec2 arm = end - std::exchange(hinge, end);
    cells_[i] = {norm(arm) > 0 ? portable::atan2(arm.x, -arm.y) : NAN, norm(arm)};
  }
}

void MeasuredFile::take(std::size_t row, std::span<const double> values) {
  find_cells(row, values);
  const auto known = std::ranges::count_if(cells_, [](const Cell& cell) { return !std::isnan(cell.value); });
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
  if (std::isnan(start_) && std::ranges::any_of(std::span(cells_).first(coordinates_),
                                                [](const Cell& cell) { return std::isnan(cell.value); }))
    return;
  if (std::isnan(start_)) start_ = time;
  // Outside these limits, rates overflow, or two times round to the same number of seconds.
  const double seconds = (time - start_) / ticks_per_second_;
  if (seconds > limits::magnitude || seconds - std::exchange(last_seconds_, seconds) < 1e-12)
    fail(row, 0, "gives a time that is too close to the row before, or too far from the first row",
         "check the unit of the times");

  for (std::size_t i = 0; i < cells_.size(); ++i) {
    const auto [given, length] = cells_[i];
    if (std::isnan(given)) continue;
    MeasuredTrack& own = tracks_[i];
    if (std::isnan(own.first_value)) own.first_value = given;
    own.extent = own.extent.joined({given, given});
    if (columns_.form == MeasuredColumns::Form::points) own.lengths.push_back(length);
    own.track.times.push_back(seconds);
    own.track.values.push_back(is_in_degrees(i) ? given * radians_per_degree : given);
    own.track.rows.push_back(static_cast<unsigned>(row));
  }
}

}  // namespace pendula
