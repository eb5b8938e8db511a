#pragma once

#include <condition_variable>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "studio/folder.hpp"
#include "studio/json.hpp"
#include "studio/workspace.hpp"

namespace pendula {

/// Answers the requests that read or change the open scene. Any thread may ask.
class Editing {
 public:
  /// With no scene, the page shows the gallery.
  Editing(const std::filesystem::path& scene, Context context);

  /// Nothing if `name` is not one of its requests. The answer is the state after it.
  [[nodiscard]] std::optional<Json> answer(const std::string& name, const Json& request);
  /// Watches the disk for a while, until the state is another than `seen`. Returns the state's serial.
  [[nodiscard]] int wait_for_change(int seen);

  /// The name of a new scene in the folder, which neither a file nor a draft has.
  [[nodiscard]] std::filesystem::path free_name(const std::string& stem) const;
  /// Lets the page open a scene that the studio has written.
  void offer(const std::filesystem::path& scene);

  [[nodiscard]] Revision good() const;
  /// Throws if the texts have an error.
  [[nodiscard]] Lesson lesson() const;

 private:
  [[nodiscard]] Workspace& workspace() const;
  [[nodiscard]] Json gallery() const;
  [[nodiscard]] std::vector<std::filesystem::path> known_scenes() const;
  [[nodiscard]] std::filesystem::path listed_scene(const Json& request) const;
  void discard_draft(const std::filesystem::path& scene, Json& answer);
  [[nodiscard]] Json take_piece(const Json& request);
  void open(OpenFile scene);
  void start_from_template(const std::string& name);
  void save(const Json& request, Json& answer);
  void revert(const Json& request);
  [[nodiscard]] bool change(const std::string& name, const Json& request, Json& answer);

  Context context_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  Drafts drafts_;
  std::unique_ptr<Workspace> workspace_;
  std::vector<std::filesystem::path> opened_;
  std::unique_ptr<DroppedFile> dropped_;
  /// These count all changes, and the scenes that were opened.
  int serial_ = 1;
  int scenes_ = 0;
};

}  // namespace pendula
