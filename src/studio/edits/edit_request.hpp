#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "reading/format/key_paths.hpp"
#include "studio/json.hpp"
#include "studio/workspace.hpp"

namespace pendula {

/// Applies the gestures of one request to a file, and to what refers to it in others, all or none. Returns
/// the path of the table that they added, if any. That path, and theirs, have the tables' identities.
KeyPath apply_edits(Workspace& workspace, const Json& request);

/// The files in the scene's folder, and in those just below it, as a scene would name them.
[[nodiscard]] std::vector<std::string> nearby_files(const std::filesystem::path& scene);

}  // namespace pendula
