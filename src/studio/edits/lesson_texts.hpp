#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "reading/format/key_paths.hpp"
#include "studio/workspace.hpp"

namespace pendula {

/// A table or a value in one of the open files.
struct Target {
  std::size_t file = 0;
  KeyPath path;
  bool operator==(const Target&) const = default;
};

/// A value whose key is declared to refer to other tables, or one item of such a list.
struct CrossReference : Target {
  Refers kind{};
  /// The chapter's table, or the top level, that it is in.
  Target host;
  Node value;
};

/// Copies of the open texts for one request to change, and where the parts of the lesson were in them before
/// it.
class LessonTexts {
 public:
  explicit LessonTexts(const Workspace& workspace) : workspace_(workspace) {}

  /// Null while the texts have an error.
  [[nodiscard]] const Lesson* lesson() const;
  /// The copy. Throws an InputError if it is not TOML.
  [[nodiscard]] SceneText& text(std::size_t file);
  /// The copies that now differ from the open texts.
  [[nodiscard]] std::map<std::size_t, std::string> changed() const;

  /// Null if there was nothing.
  [[nodiscard]] const Node* written(const Target& target) const;
  /// Nothing for what has no table of its own.
  [[nodiscard]] std::optional<Target> table_at(const Location& where) const;
  /// The tables that a chapter has its keys from: its own, and the top levels of the file that it includes
  /// and of the lessons that it is in.
  [[nodiscard]] std::vector<Target> hosts_of(std::size_t chapter) const;
  /// The references in one of the tables that hosts_of() gives.
  [[nodiscard]] std::vector<CrossReference> references_in(const Target& host) const;
  /// The references in all the tables that a chapter has its keys from.
  [[nodiscard]] std::vector<CrossReference> references_of(std::size_t chapter) const;
  /// The references in all the files that are in use.
  [[nodiscard]] std::vector<CrossReference> all_references() const;
  /// "'plot.of' on line 12", with the file's name unless it is the scene.
  [[nodiscard]] std::string described(const CrossReference& reference) const;

 private:
  const Workspace& workspace_;
  std::map<std::size_t, SceneText> copies_;
};

}  // namespace pendula
