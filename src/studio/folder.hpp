#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <functional>
#include "files/files.hpp"

// The files round a scene that the page is told of, and those that it brings.
namespace pendula {

/// Both are whole paths.
[[nodiscard]] bool is_within(const fs::path& file, const fs::path& folder);

/// Whether it is that of a file in the folder itself, and one that is not hidden.
[[nodiscard]] bool is_plain_name(const std::string& name);

/// "a.png", or else the first of "a-2.png", "a-3.png" and so on that will do.
[[nodiscard]] fs::path first_name_that(const fs::path& file,
                                       const std::function<bool(const fs::path&)>& will_do);

/// The files in the scene's folder, and in those just below it, as a scene would name them.
[[nodiscard]] std::vector<std::string> nearby_files(const fs::path& scene);

/// The scenes among those of the working folder, the last saved first. A link that leads out of it is left
/// out.
[[nodiscard]] std::vector<fs::path> saved_scenes();

/// A file that was dropped on the page, while it comes in pieces.
class DroppedFile {
 public:
  static constexpr std::uintmax_t most_bytes = std::uintmax_t{2} << 30U;

  /// Throws unless some key takes a file of that kind and size.
  DroppedFile(const fs::path& folder, const std::string& name, std::uintmax_t bytes);

  /// After the last piece, gives the name that it has in the folder. It replaces no file there.
  [[nodiscard]] std::optional<std::string> add(const std::string& name, std::uintmax_t offset,
                                               const std::string& piece);

 private:
  fs::path folder_;
  fs::path name_;
  std::uintmax_t bytes_;
  std::uintmax_t arrived_ = 0;
  ScratchFolder scratch_;
};

}  // namespace pendula
