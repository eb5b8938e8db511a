#pragma once

#include <span>
#include <string>
#include <vector>

#include "data/data_file.hpp"
#include "expressions/expression.hpp"

namespace pendula {

/// Expressions of a data file's columns.
class ColumnExpressions {
 public:
  explicit ColumnExpressions(const DataFile& file) : file_(file) {}

  /// `path` is the key that it is written under. Throws for a name that is no column's, or is several's.
  void add(const std::string& text, const std::string& path, const Location& where);
  void add_column(std::size_t column);

  [[nodiscard]] std::size_t size() const { return expressions_.size(); }
  /// The first that one of them uses.
  [[nodiscard]] std::size_t column_of(std::size_t expression) const {
    return columns_[expressions_[expression].inputs.front()];
  }
  /// From the cells that read() gives. It is NaN if a cell that it uses is blank, and infinite if it is not
  /// finite.
  [[nodiscard]] double value(std::size_t expression, std::span<const double> row) const;
  /// The unit in the header of a column that it takes with no factor that could convert it.
  [[nodiscard]] std::optional<ColumnUnit> unit_of(std::size_t expression) const;

  /// Gives the cells of each row for which the expression at `condition` is true. Returns the number of all
  /// rows.
  std::size_t read(std::optional<std::size_t> condition,
                   const std::function<void(std::size_t row, std::span<const double> cells)>& take) const;

 private:
  struct Compiled {
    Expression expression;
    /// For each of its names, a position in columns_.
    std::vector<std::size_t> inputs;
    bool bare = false;
  };

  [[nodiscard]] std::size_t column_named(const std::string& name, const std::string& path,
                                         const Location& where) const;

  const DataFile& file_;
  /// Those that any of them uses.
  std::vector<std::size_t> columns_;
  std::vector<Compiled> expressions_;
  mutable std::vector<double> inputs_;
};

}  // namespace pendula
