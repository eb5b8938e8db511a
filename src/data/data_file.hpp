#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/diagnostic.hpp"
#include "data/table_head.hpp"
#include "files/input_files.hpp"

namespace pendula {

/// Columns of numbers, as trackers, loggers and spreadsheets save them. Every fault is an InputError that
/// names the file, row and column.
class DataFile {
 public:
  static constexpr std::size_t most_rows = 5'000'000;

  /// Finds the separator and the headers from the first rows.
  explicit DataFile(const InputFile& file, const std::optional<std::string>& sheet = {});

  [[nodiscard]] std::size_t columns() const { return head_.columns.size(); }
  /// One more column, which is not in the file, counts the rows of data from 0.
  [[nodiscard]] std::size_t counter() const { return columns(); }
  /// All that the rows above the numbers call a column, from 0.
  [[nodiscard]] const std::vector<std::string>& headers(std::size_t column) const {
    return head_.columns[column].headers;
  }
  [[nodiscard]] std::optional<ColumnUnit> unit(std::size_t column) const {
    return column != counter() ? head_.columns[column].unit : std::nullopt;
  }
  /// The column that holds the time, as far as its header and values show. One that counts rows does not.
  [[nodiscard]] std::optional<std::size_t> clock() const;
  /// What to tell someone who has named a column that it does not have.
  [[nodiscard]] std::string column_list() const;
  /// Rows and columns are counted as a spreadsheet does.
  [[nodiscard]] Location where(std::size_t row, std::size_t column) const;
  /// `row 7, column 2 ("x")`.
  [[nodiscard]] std::string cell_name(std::size_t row, std::size_t column) const;

  /// Gives each row's values in these columns, with NaN for a blank. No other column needs to hold numbers.
  /// Nor does a row for which `is_left_out` is true, when it is given NaN for such a cell. Returns the number
  /// of all rows.
  std::size_t read(std::span<const std::size_t> wanted,
                   const std::function<void(std::size_t row, std::span<const double> values)>& take,
                   const std::function<bool(std::span<const double> values)>& is_left_out = {}) const;

 private:
  void for_each_data_row(const std::function<bool(std::size_t row, Cells)>& visit) const;
  void check_thousands(std::span<const std::size_t> wanted) const;
  [[nodiscard]] std::string shown(const std::string& cell) const;

  TableSource file_;
  TableHead head_;
};

}  // namespace pendula
