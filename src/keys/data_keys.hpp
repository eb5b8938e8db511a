#pragma once

#include <string>

#include "keys/key.hpp"

// The keys of every table that reads a file of measurements.
namespace pendula {

inline Key<InputFile> data_file_key(Section& section) {
  return {section,
          "file",
          "A table of numbers, as text, in a zip file or in an `.xlsx` workbook. It is found from the "
          "scene's folder.",
          {.required = true, .suffixes = ".csv .tsv .txt .dat .zip .xlsx"}};
}

inline Key<std::string> sheet_key(Section& section) {
  return {section,
          "sheet",
          "The sheet of a workbook, or the table in a zip file.",
          {.otherwise = "the only one, or the one called `Raw Data`"}};
}

inline Key<std::string> where_key(Section& section) {
  return {section,
          "where",
          "A condition on the columns, such as `\"t > 3\"`. Other rows are left out.",
          {.otherwise = "every row"}};
}

}  // namespace pendula
