#pragma once

#include <memory>
#include <optional>
#include <string>

#include "files/files.hpp"
#include "files/input_files.hpp"

namespace pendula {

/// A table as a file of text. One that is in a zip file or a workbook has been taken out of that.
class TableSource {
 public:
  static constexpr std::size_t most_bytes = 1U << 30U;

  /// Throws an InputError if it is too large or damaged, or if `sheet` does not settle which table is meant.
  TableSource(const InputFile& file, const std::optional<std::string>& sheet);

  [[nodiscard]] const fs::path& path() const { return path_; }
  /// What messages call it.
  [[nodiscard]] const std::string& name() const { return name_; }
  /// Where the scene names it.
  [[nodiscard]] const Location& where() const { return where_; }

 private:
  fs::path path_;
  std::string name_;
  Location where_;
  std::shared_ptr<ScratchFolder> unpacked_;
};

}  // namespace pendula
