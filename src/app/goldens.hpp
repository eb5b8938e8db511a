#pragma once

#include "app/commands.hpp"
#include "golden/report.hpp"

// The golden commands.
namespace pendula {

/// Returns a line for each file that it changed.
std::vector<std::string> update_golden(Lesson lesson, const fs::path& folder, const Context& context);

/// `overrides` are those that the scene was loaded with.
[[nodiscard]] SceneReport test_golden(Lesson lesson, const Overrides& overrides, const fs::path& folder,
                                      const Context& context);

/// The sets of references in `folder` that belong to none of these scenes.
[[nodiscard]] std::vector<fs::path> orphaned_references(const std::vector<fs::path>& scenes,
                                                        const fs::path& folder);

}  // namespace pendula
