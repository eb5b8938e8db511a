#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <tuple>

#include "studio/drafts.hpp"

namespace pendula {

/// A scene file in the studio: its text, what the disk has, and any quarrel between the two. No text is ever
/// lost: unsaved edits are kept as a draft, and the loser of a quarrel is set aside.
class OpenFile {
 public:
  /// Takes up the file's draft, if it has one. Throws an InputError if there is neither that nor a file of
  /// text.
  explicit OpenFile(const std::filesystem::path& file);
  /// One that is not on the disk yet.
  OpenFile(const std::filesystem::path& file, const std::string& text);

  /// As it was named, which is where the files that it names are looked for.
  [[nodiscard]] const std::filesystem::path& name() const { return name_; }
  [[nodiscard]] const Draft& draft() const { return draft_; }
  [[nodiscard]] const std::string& text() const { return draft_.text; }
  /// It grows with each change of the text.
  [[nodiscard]] int version() const { return version_; }
  [[nodiscard]] bool edited() const { return draft_.saved != draft_.text; }
  [[nodiscard]] bool unsaved() const { return edited() || missing_; }
  /// What the user should know of the file or its draft, if anything.
  [[nodiscard]] std::string trouble() const { return disk_trouble_.empty() ? draft_trouble_ : disk_trouble_; }

  /// `seen` is the version that was edited. If that is out of date, the text that it has missed becomes the
  /// rival.
  void set_text(const std::string& text, int seen);
  /// Looks at the disk, and returns whether anything there has changed.
  bool refresh();
  /// Ends a quarrel, and returns where the other text now is.
  std::filesystem::path settle(bool take_rival);
  /// With the byte order mark and line ends that the file had.
  void save();
  /// For one that is not on the disk yet.
  void rename(const std::filesystem::path& file);

 private:
  using Stamp = std::tuple<std::filesystem::file_time_type, std::uintmax_t>;

  [[nodiscard]] Stamp stamp() const;
  [[nodiscard]] std::string read();
  void take_rival(std::string text);
  void keep();

  std::filesystem::path name_;
  Draft draft_;
  int version_ = 0;
  std::optional<Stamp> stamp_;
  bool missing_ = false;
  bool bom_ = false;
  bool crlf_ = false;
  std::string disk_trouble_;
  std::string draft_trouble_;
};

/// The one path for all names of a file.
[[nodiscard]] std::filesystem::path whole_path(const std::filesystem::path& file);

}  // namespace pendula
