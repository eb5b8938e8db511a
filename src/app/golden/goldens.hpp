// The golden commands.
#pragma once

#include <exception>

#include "base/context.hpp"
#include "files/files.hpp"
#include "golden/report.hpp"
#include "resolve/load.hpp"

namespace pendula {

struct GoldenRequest {
  /// Scenes, and folders of them.
  std::vector<fs::path> paths;
  fs::path folder;
  Overrides overrides;
  /// Whether references with no scene fail a test, or are removed by an update.
  bool tidy = false;
  /// For an update of one scene: the place of its set below the folder, if that is given.
  fs::path key;
};

struct GoldenOutcome {
  struct Entry {
    /// Empty for references that have no scene.
    fs::path file;
    /// Of a test.
    SceneReport report;
    /// Of an update: a line for each file that it changed.
    std::vector<std::string> lines;
    std::vector<Diagnostic> warnings;
    std::shared_ptr<InputFiles> inputs;
    /// What kept the scene from being loaded or drawn.
    std::exception_ptr fault;
  };
  std::vector<Entry> entries;
  std::vector<std::string> notes;
};

/// These work on several scenes at once, and one's fault does not stop the others.
[[nodiscard]] GoldenOutcome update_goldens(const GoldenRequest& request, const Context& context);
[[nodiscard]] GoldenOutcome test_goldens(const GoldenRequest& request, const Context& context);

/// The same for one lesson that is loaded, with these overrides.
std::vector<std::string> update_golden(const Lesson& lesson, const fs::path& folder, const Context& context);
[[nodiscard]] SceneReport test_golden(const Lesson& lesson, const Overrides& overrides,
                                      const fs::path& folder, const Context& context);

}  // namespace pendula
