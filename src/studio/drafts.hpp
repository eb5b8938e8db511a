#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "os/lock_file.hpp"

namespace pendula {

/// What is known of a scene file that is open. Its texts have no byte order mark, and their lines end in LF.
struct Draft {
  std::filesystem::path file;
  std::string text;
  /// What the file last held, if it ever held anything.
  std::optional<std::string> saved;
  /// Texts that came from elsewhere while this one had unsaved edits. The user is asked about each in turn.
  std::vector<std::string> rivals;

  /// Does nothing if that text is the draft's own, or is a rival already.
  void add_rival(const std::string& rival);
};

/// One studio's unsaved work, kept under XDG_STATE_HOME by each file's whole path. A draft belongs to the
/// studio that wrote it for as long as that runs, and no other studio touches it until then.
class Drafts {
 public:
  Drafts();

  /// Throws if it cannot be written. It then lasts only as long as this studio.
  void keep(const Draft& draft);
  void drop(const std::filesystem::path& file);
  /// This studio's draft, or one that a stopped studio has left. Of several, the newest has the others as its
  /// rivals.
  [[nodiscard]] std::optional<Draft> take(const std::filesystem::path& file);

  /// Whether take() would find one.
  [[nodiscard]] bool has(const std::filesystem::path& file) const;
  /// Whether another studio that is still running has one.
  [[nodiscard]] bool held_elsewhere(const std::filesystem::path& file) const;
  /// The files in and below a folder for which take() would find one.
  [[nodiscard]] std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder) const;

 private:
  enum class Holder { nobody, this_studio, another_studio };

  [[nodiscard]] Holder holder_of(const std::filesystem::path& stored) const;
  [[nodiscard]] std::filesystem::path new_name(const std::filesystem::path& file);
  void renew_lock();
  void remove_own(const std::filesystem::path& file, const std::filesystem::path& except) const;

  /// A random number for this studio. It is in the names of its drafts, and is the byte that it locks in a
  /// file beside them.
  std::int32_t number_;
  LockFile lock_;
  int names_ = 0;
  std::map<std::filesystem::path, Draft> unwritten_;
};

/// Keeps bytes that would otherwise be lost, and returns where: beside the drafts, or else beside `file`.
/// Throws if neither can be written.
std::filesystem::path set_aside(const std::filesystem::path& file, const std::string& bytes);

}  // namespace pendula
