#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "golden/compare.hpp"

namespace pendula {

struct Failure {
  std::string message;
  /// For a frame that differs: its name, the command that draws it, three PNGs, and where they differ.
  std::string frame;
  std::string command;
  std::string expected;
  std::string actual;
  std::string difference;
  Size size;
  Region region;
};

/// The outcome of one scene's golden test.
struct SceneReport {
  /// The key of its set.
  std::string name;
  std::string title;
  std::size_t frames = 0;
  std::vector<Failure> failures;
  /// To its timeline.
  std::vector<std::string> changes;
  /// The command that would make it pass, if one would.
  std::string accept;

  [[nodiscard]] bool passed() const { return failures.empty() && changes.empty(); }
  [[nodiscard]] std::string text() const;
};

/// Writes the images that differ, one page that shows them and a summary, and clears what an earlier report
/// said of these scenes. Returns the page, which exists only if something failed.
std::filesystem::path write_report(const std::vector<SceneReport>& scenes,
                                   const std::filesystem::path& folder);

[[nodiscard]] std::string report_page(const std::vector<SceneReport>& scenes);
/// For a pull request.
[[nodiscard]] std::string markdown_summary(const std::vector<SceneReport>& scenes);
[[nodiscard]] std::string junit_xml(const std::vector<SceneReport>& scenes);

}  // namespace pendula
