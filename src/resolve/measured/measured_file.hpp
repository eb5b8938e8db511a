#pragma once

#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "physics/recorded/recording.hpp"
#include "reading/systems/system_keys.hpp"
#include "resolve/measured/columns.hpp"

namespace pendula {

/// What a file holds of one coordinate.
struct MeasuredTrack {
  /// In SI units, and not yet unwrapped.
  Recording::Track track;
  /// Of the values as they are given.
  Range extent{INFINITY, -INFINITY};
  double first_value = NAN;
  /// For tracked points: in each row, the distance from the point before.
  std::vector<double> lengths;
};

/// The file of a [pendulum.measured], with the expressions that pick its columns.
class MeasuredFile {
 public:
  MeasuredFile(const Table& table, const SystemKeys& kind, const System& system);

  [[nodiscard]] const Table& table() const { return table_; }
  [[nodiscard]] const MeasuredColumns& columns() const { return columns_; }

  /// Of one of the texts of columns().
  [[nodiscard]] const Location& where(std::size_t i) const {
    return i < columns_.places.size() ? columns_.places[i] : table_.where(*columns_.key, i);
  }
  [[nodiscard]] bool is_in_degrees(std::size_t i) const {
    return columns_.form == MeasuredColumns::Form::degrees ||
           (i < columns_.in_degrees.size() && columns_.in_degrees[i]);
  }
  /// The units that the headers give the time, and the expressions of columns() in turn.
  [[nodiscard]] std::optional<ColumnUnit> time_unit() const;
  [[nodiscard]] std::optional<ColumnUnit> unit_of(std::size_t expression) const {
    return expressions_.unit_of(1 + expression);
  }

  /// One for each coordinate, from the first row that has them all, and then one for each further quantity.
  /// It can be called once.
  [[nodiscard]] std::vector<MeasuredTrack> read();

 private:
  /// A coordinate in one row, and for a point its distance from the one before.
  struct Cell {
    double value = NAN;
    double length = 0;
  };

  [[noreturn]] void fail(std::size_t row, std::size_t expression, const std::string& fault,
                         const std::string& remedy = "") const;
  [[nodiscard]] double value(std::size_t expression, std::size_t row, std::span<const double> values) const;
  void find_cells(std::size_t row, std::span<const double> values);
  void take(std::size_t row, std::span<const double> values);

  const Table& table_;
  DataFile file_;
  std::size_t coordinates_;
  ColumnExpressions expressions_{file_};
  MeasuredColumns columns_;
  std::vector<MeasuredTrack> tracks_;
  std::vector<Cell> cells_;
  double ticks_per_second_ = 1;
  double start_ = NAN;
  double last_seconds_ = -INFINITY;
  double last_time_ = -INFINITY;
  std::vector<double> last_values_;
};

}  // namespace pendula
