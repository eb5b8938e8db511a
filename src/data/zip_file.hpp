#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/handle.hpp"

struct zip;

namespace pendula {

/// Each fault is a std::runtime_error, whose words start with "it".
class ZipFile {
 public:
  /// Of all that is taken out of it.
  static constexpr std::size_t most_bytes = 256U << 20U;

  explicit ZipFile(const std::filesystem::path& file);

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] std::string read(const std::string& name);
  /// Counts bytes that were made from it against the limit.
  void spend(std::size_t bytes);

 private:
  static void release(zip* archive);

  Handle<zip, release> archive_;
  std::vector<std::string> names_;
  std::size_t room_ = most_bytes;
};

/// A table in a zip file or a workbook.
struct PackedTable {
  std::string name;
  std::string text;
};

}  // namespace pendula
