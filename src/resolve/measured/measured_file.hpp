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
  /// Runs follow each other, with a gap between them. It can be called once.
  [[nodiscard]] std::vector<MeasuredTrack> read();

  /// Once it has been read, how that was done.
  [[nodiscard]] const Recording::Source& source() const { return source_; }
  [[nodiscard]] bool finds_its_origin() const { return !origin_; }

 private:
  /// A coordinate in one row, and for a point its distance from the one before.
  struct Cell {
    double value = NAN;
    double length = 0;
  };

  [[noreturn]] void fail(std::size_t row, std::size_t expression, const std::string& fault,
                         const std::string& remedy = "") const;
  void read_corrections();
  /// Of a row that was chosen, by its position among those: a value for each expression.
  [[nodiscard]] std::span<const double> values_of(std::size_t index) const {
    return std::span(values_).subspan(index * expressions_.size(), expressions_.size());
  }
  void choose_rows();
  [[nodiscard]] Vec2 find_pivot() const;
  /// The first row of each run but the first.
  [[nodiscard]] std::vector<std::size_t> find_restarts() const;
  [[nodiscard]] std::vector<Cell> cells_of(std::size_t index, Vec2 pivot) const;
  /// Its first row with every coordinate, after `skip` seconds, gets the time `from`. Returns the last row's.
  double take_run(std::size_t first, std::size_t end, double from, double skip, Vec2 pivot);

  const Table& table_;
  DataFile file_;
  std::size_t coordinates_;
  /// The time, those of columns(), and then any of `run` and of `where`.
  ColumnExpressions expressions_{file_};
  std::optional<std::size_t> run_;
  std::optional<std::size_t> where_;
  MeasuredColumns columns_;
  double ticks_per_second_ = 1;
  /// Nothing if it is to be found.
  std::optional<Vec2> origin_ = Vec2{};
  bool y_down_ = false;
  Recording::Source source_;

  /// Those that were chosen.
  std::vector<unsigned> rows_;
  std::vector<double> values_;
  std::vector<MeasuredTrack> tracks_;
};

}  // namespace pendula
