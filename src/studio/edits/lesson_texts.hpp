#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/error.hpp"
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
  /// What the text has before that value, if it is a lesson's key that names its chapter: "chapter.2.".
  std::string lead;
};

/// A refusal to remove something, because of a value or a table that needs it.
struct StillNeeded : InputError {
  StillNeeded(Target needing, const std::string& message)
      : InputError({}, message, "remove or change that first"), by(std::move(needing)) {}
  Target by;
};

/// Copies of the open texts for one request to change, step by step, and where the parts of the lesson were
/// in them before the present step. A copy of it is a way to try something.
class LessonTexts {
 public:
  explicit LessonTexts(Workspace& workspace);

  /// Null while the texts have an error. One that it has given outlasts later steps.
  [[nodiscard]] const Lesson* lesson() const;
  [[nodiscard]] const std::optional<Diagnostic>& fault() const;
  /// The copy. Throws an InputError if it is not TOML.
  [[nodiscard]] SceneText& text(std::size_t file);
  /// The copies that now differ from the open texts.
  [[nodiscard]] std::map<std::size_t, std::string> changed() const;
  /// `change` is what the step has done to the tables of one file.
  void end_step(std::size_t file = 0, const TableIds::Change& change = {});
  /// Gives the workspace the texts.
  void commit();

  /// A table by its identities, which outlast steps, and by its positions again. Nothing if it has gone.
  [[nodiscard]] Target identity_of(const Target& table) const {
    return {table.file, ids_[table.file].identities(table.path)};
  }
  [[nodiscard]] std::optional<Target> position_of(const Target& identity) const;
  /// The key or table that has the error, if there is one and it has a place.
  [[nodiscard]] std::optional<Target> broken() const;
  /// What a time that was written comes to.
  [[nodiscard]] std::optional<double> time_at(const Target& value) const;
  /// What a time that goes by a name came to before the request.
  [[nodiscard]] std::optional<double> first_time_at(const Target& value) const;
  /// That which the scene or chapter of this table had when the texts last loaded.
  [[nodiscard]] std::optional<double> last_duration_at(const Target& host) const;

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
  void rewrite(const CrossReference& reference, const std::string& value);
  /// "'plot.of' on line 12", with the file's name unless it is the scene.
  [[nodiscard]] std::string described(const CrossReference& reference) const;

 private:
  [[nodiscard]] const SceneText* parsed(std::size_t file) const;
  void load() const;

  Workspace* workspace_;
  std::vector<TableIds> ids_;
  /// Of the files that have changed: as they were after the last step, and as they are now.
  std::map<std::size_t, SceneText> before_;
  std::map<std::size_t, SceneText> copies_;
  /// Loading waits until the lesson is needed.
  mutable bool is_loaded_ = true;
  mutable std::vector<std::shared_ptr<const Lesson>> lessons_;
  mutable std::optional<Diagnostic> fault_;
};

}  // namespace pendula
