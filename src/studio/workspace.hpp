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
#include "scene/scene_text.hpp"
#include "studio/open_file.hpp"

namespace pendula {

/// A lesson as the texts once were.
struct Revision {
  int number = 0;
  std::shared_ptr<const Lesson> lesson;
};

/// The scene that is open, the scene files that it includes, and what they load as. It is for one thread at a
/// time.
class Workspace {
 public:
  /// Revisions are numbered on from `after`.
  Workspace(OpenFile scene, int after, Context context);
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

  /// The last that had no fault. Its lesson is null if none has.
  [[nodiscard]] const Revision& good() const { return good_; }
  /// What is wrong with the texts as they are now.
  [[nodiscard]] const std::optional<Diagnostic>& fault() const { return fault_; }
  /// Throws that, if there is one.
  [[nodiscard]] const Lesson& lesson() const;

  /// Loads the texts again, as must be done after any has changed.
  void load();
  /// Takes in what has changed on the disk, and returns whether anything has.
  bool refresh();
  /// Throws what load() would find if a file had this text.
  void try_text(std::size_t number, const std::string& text);

 private:
  [[nodiscard]] Lesson open(const std::shared_ptr<InputFiles>& inputs, std::size_t number,
                            const std::string& text);

  Context context_;
  std::deque<OpenFile> files_;
  std::vector<std::optional<SceneText>> parsed_;
  std::shared_ptr<InputFiles> inputs_;
  Revision good_;
  std::optional<Diagnostic> fault_;
  /// Measuring a narration decodes all of it.
  std::map<std::string, double> sound_seconds_;
};

}  // namespace pendula
