#pragma once

#include <fstream>
#include <optional>
#include <string>

#include "app/commands.hpp"

namespace pendula {

/// Rows on their way to a stream, or to a file that appears whole or not at all.
class Csv {
 public:
  /// Throws now what would be thrown later.
  static void check_output(const Scene& scene, const TableOutput& output);

  Csv(const TableOutput& output, const std::string& header);

  void add_row(const std::string& row);
  TableResult commit();

 private:
  std::ostream& stream() { return output_.file == "-" ? output_.stream : file_; }
  void check();

  TableOutput output_;
  std::optional<PendingFile> pending_;
  std::ofstream file_;
  std::int64_t rows_ = 0;
};

/// Text as a cell that stays text.
[[nodiscard]] std::string text_cell(std::string text);

}  // namespace pendula
