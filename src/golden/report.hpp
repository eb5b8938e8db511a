#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace pendula {

struct Failure {
  std::string message;
  /// For a frame that differs: its name, the command that draws it, and three PNGs.
  std::string frame;
  std::string command;
  std::string expected;
  std::string actual;
  std::string difference;
};

/// The outcome of one scene's golden test.
struct SceneReport {
  std::string name;
  std::string title;
  std::size_t frames = 0;
  std::vector<Failure> failures;

  [[nodiscard]] std::string text() const;
};

/// Writes the images that differ and one page that shows them, and clears what an earlier report said of
/// these scenes. Returns the page, which exists only if something failed.
std::filesystem::path write_report(const std::vector<SceneReport>& scenes,
                                   const std::filesystem::path& folder);

[[nodiscard]] std::string junit_xml(const std::vector<SceneReport>& scenes);

}  // namespace pendula
