#pragma once

#include <optional>
#include <string>
#include <vector>

#include "files/files.hpp"
#include "tracking/tracks.hpp"

namespace pendula {

/// The table that `pendula track` writes, to be mended. Every cell that is not changed stays as it is
/// written.
class MarksFile {
 public:
  /// Throws an InputError for a file of another layout.
  explicit MarksFile(fs::path file);

  /// Their frames are not known here.
  [[nodiscard]] const std::vector<Tracks::Row>& rows() const { return rows_; }

  void set(std::size_t row, std::size_t bob, std::optional<Point> mark);
  /// Throws if the file has been changed since it was read.
  void save();

 private:
  fs::path file_;
  std::string saved_;
  /// With the header first.
  std::vector<std::vector<std::string>> cells_;
  std::vector<Tracks::Row> rows_;
};

}  // namespace pendula
