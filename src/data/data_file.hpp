#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "base/diagnostic.hpp"
#include "base/input_files.hpp"

namespace pendula {

/// Columns of numbers, as trackers, loggers and spreadsheets save them. Every fault is an InputError that
/// names the file, row and column.
class DataFile {
 public:
  static constexpr std::size_t most_rows = 5'000'000;
  static constexpr std::size_t most_bytes = 1U << 30U;

  /// Finds the separator and the headers from the first rows.
  explicit DataFile(const InputFile& file);

  [[nodiscard]] std::size_t columns() const { return headers_.size(); }
  /// All that the rows above the numbers call a column, from 0.
  [[nodiscard]] const std::vector<std::string>& headers(std::size_t column) const { return headers_[column]; }
  /// Rows and columns are counted as a spreadsheet does.
  [[nodiscard]] Location where(std::size_t row, std::size_t column) const;
  /// `row 7, column 2 ("x")`.
  [[nodiscard]] std::string cell_name(std::size_t row, std::size_t column) const;

  /// Gives each row's values in these columns, with NaN for a blank. No other column needs to hold numbers.
  void read(std::span<const std::size_t> wanted,
            const std::function<void(std::size_t row, std::span<const double> values)>& take) const;

 private:
  void choose_separator();
  void find_headers();

  InputFile file_;
  char separator_ = ',';
  std::size_t first_row_ = 0;
  /// Those above the numbers, which may come again among them.
  std::vector<std::vector<std::string>> preamble_;
  std::vector<std::vector<std::string>> headers_;
};

}  // namespace pendula
