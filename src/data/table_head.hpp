#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "data/rows.hpp"
#include "data/table_source.hpp"
#include "data/units.hpp"

namespace pendula {

/// What the first rows of a file say of its table.
struct TableHead {
  struct Column {
    /// All that the rows above the numbers call it.
    std::vector<std::string> headers;
    std::optional<ColumnUnit> unit;
    /// Whether its first values rise, are all whole, and go up in ones.
    bool rises = false;
    bool whole = false;
    bool counts = false;
  };

  char separator = ',';
  /// The one that its headers were read in. Empty if none was found.
  std::string encoding;
  /// Where the numbers start.
  std::size_t first_row = 0;
  /// The rows above the numbers, which may come again among them.
  std::vector<std::vector<std::string>> preamble;
  std::vector<Column> columns;
  /// Whether the headers were left out, since there is no telling which column each belongs to.
  bool headers_unplaced = false;
};

[[nodiscard]] TableHead read_head(const TableSource& file);

[[nodiscard]] bool is_comment(Cells cells);

/// Throws an InputError if a quotation mark has made one cell of later rows.
void check_quotes(const TableSource& file, char separator, std::size_t row, Cells cells);

}  // namespace pendula
