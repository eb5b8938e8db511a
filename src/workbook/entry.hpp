#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace pendula::workbook {

struct Sheet {
  std::string name;
  /// Its cells as CSV. A formula gives the value that it had when the file was saved.
  std::string text;
};

}  // namespace pendula::workbook

/// The sheets of an .xlsx file that are not empty. Throws if it is damaged, or if one spans more than
/// `most_cells`.
extern "C" [[gnu::visibility("default")]] void pendula_read_workbook(
    const std::string& file, std::size_t most_cells, std::vector<pendula::workbook::Sheet>& sheets);
