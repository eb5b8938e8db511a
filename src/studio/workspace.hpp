#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/context.hpp"
#include "base/diagnostic.hpp"
#include "scene/lesson.hpp"
#include "studio/edits/table_ids.hpp"
#include "studio/open_file.hpp"
#include "toml/scene_text.hpp"

namespace pendula {

/// The lesson that one version of the texts loaded as.
struct Revision {
  int number = 0;
  std::shared_ptr<const Lesson> lesson;
};

/// The scene that is open, the scene files that it includes, and what they load as. It is for one thread at a
/// time.
class Workspace {
 public:
  /// Revisions are numbered on from `after`.
  Workspace(Drafts& drafts, OpenFile scene, int after, Context context);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  /// The scene first. A file keeps its number.
  [[nodiscard]] const std::deque<OpenFile>& files() const { return files_; }
  [[nodiscard]] OpenFile& file(std::size_t number);
  [[nodiscard]] std::optional<std::size_t> number_of(const std::filesystem::path& file) const;
  /// Whether the scene still reads it, or it has edits.
  [[nodiscard]] bool in_use(std::size_t number) const;
  /// Null while it is not TOML.
  [[nodiscard]] const SceneText* parsed(std::size_t number) const;
  /// Of the last text that was TOML.
  [[nodiscard]] const TableIds& ids(std::size_t number) const { return ids_.at(number); }

  /// The last that had no fault. Its lesson is null if none has.
  [[nodiscard]] const Revision& good() const { return good_; }
  /// What is wrong with the texts as they are now.
  [[nodiscard]] const std::optional<Diagnostic>& fault() const { return fault_; }
  /// Throws if the texts now have a fault.
  [[nodiscard]] const Lesson& lesson() const;

  /// Loads the texts again, as must be done after any has changed. A gesture has followed the tables of the
  /// files that it changed, and gives their `ids`.
  void load(const std::map<std::size_t, TableIds>& ids = {});
  /// Takes in what has changed on the disk, and returns whether anything has.
  bool refresh();
  /// Gives or throws what load() would find if these files had these texts.
  Lesson try_texts(const std::map<std::size_t, std::string>& texts);

  /// What a value of an open file comes to in a lesson, if it is an expression of moments or an
  /// `after_parting`.
  [[nodiscard]] std::optional<double> named_time(const Lesson& lesson, std::size_t file,
                                                 const Location& where) const;

 private:
  [[nodiscard]] Lesson open(const std::shared_ptr<InputFiles>& inputs,
                            const std::map<std::size_t, std::string>& texts);

  Drafts& drafts_;
  Context context_;
  std::deque<OpenFile> files_;
  std::vector<std::optional<SceneText>> parsed_;
  std::vector<TableIds> ids_;
  std::shared_ptr<InputFiles> inputs_;
  Revision good_;
  std::optional<Diagnostic> fault_;
  /// Measuring a narration decodes all of it.
  std::map<std::string, double> sound_seconds_;
};

}  // namespace pendula
