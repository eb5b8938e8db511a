#pragma once

#include <fstream>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "app/commands.hpp"

namespace pendula {

/// A number that is not finite is left blank.
using TableCell = std::variant<double, std::string_view>;

/// The numbers that one result in memory can have, which take 2 GiB.
constexpr std::size_t most_numbers_in_memory = 1U << 28U;

/// Rows on their way to memory, to a stream, or to a file that appears whole or not at all.
class TableWriter {
 public:
  /// Throws now what would be thrown later.
  static void check_output(const Scene& scene, const TableOutput& output);

  TableWriter(const TableOutput& output, const std::vector<std::string>& names);

  void add_row(const std::vector<TableCell>& cells);
  TableResult commit();

 private:
  std::ostream& stream() { return output_.file == "-" ? output_.stream : file_; }
  void write(const std::vector<TableCell>& cells);
  void keep(const std::vector<TableCell>& cells);
  void check();

  TableOutput output_;
  std::optional<PendingFile> pending_;
  std::ofstream file_;
  std::int64_t rows_ = 0;
  /// In memory, the position of each word of each column.
  std::vector<std::map<std::string, std::size_t, std::less<>>> words_;
};

}  // namespace pendula
