#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace pendula {

/// What is known of a scene file that is open. Its texts have no byte order mark, and their lines end in LF.
struct Draft {
  std::filesystem::path file;
  std::string text;
  /// What the file last held, if it ever held anything.
  std::optional<std::string> saved;
  /// A text that came from elsewhere while this one had unsaved edits.
  std::optional<std::string> rival;
};

// Unsaved work, kept under XDG_STATE_HOME by the file's whole path.

/// Throws if it cannot be written.
void keep_draft(const Draft& draft);
void drop_draft(const std::filesystem::path& file);
[[nodiscard]] std::optional<Draft> find_draft(const std::filesystem::path& file);
/// The files of a folder that have one.
[[nodiscard]] std::vector<std::filesystem::path> drafted_files(const std::filesystem::path& folder);

/// Keeps a text that would otherwise be lost, and returns where.
std::filesystem::path set_aside(const std::filesystem::path& file, const std::string& text);

}  // namespace pendula
