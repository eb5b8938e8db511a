#pragma once

#include <vector>

#include "data/zip_file.hpp"

namespace pendula {

constexpr const char* workbook_part = "xl/workbook.xml";

/// Those sheets of an .xlsx file that have any cells, as CSV. A formula gives the value that was saved with
/// it.
[[nodiscard]] std::vector<PackedTable> sheets_of(ZipFile& workbook);

}  // namespace pendula
