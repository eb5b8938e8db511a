#include "studio/open_file.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <glib.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "scene/limits.hpp"

namespace pendula {

namespace {

constexpr std::string_view byte_order_mark = "\uFEFF";

std::string with_plain_line_ends(const std::string& text) {
  return replaced(replaced(text, "\r\n", "\n"), "\r", "\n");
}

void check_length(std::uintmax_t bytes, const fs::path& file) {
  if (bytes > limits::file_bytes)
    throw InputError({file.string()},
                     fmt::format("a scene file can be at most {} MiB", limits::file_bytes >> 20U));
}

}  // namespace

fs::path whole_path(const fs::path& file) { return fs::weakly_canonical(fs::absolute(file)); }

OpenFile::OpenFile(const fs::path& file) : name_(file), draft_{whole_path(file)} {
  if (const auto kept = find_draft(draft_.file)) {
    draft_ = *kept;
    refresh();
  } else {
    stamp_ = stamp();
    draft_.saved = draft_.text = read();
  }
}

OpenFile::OpenFile(const fs::path& file, const std::string& text)
    : name_(file), draft_{whole_path(file), text} {}

OpenFile::Stamp OpenFile::stamp() const {
  std::error_code absent;
  return {fs::last_write_time(name_, absent), fs::file_size(name_, absent)};
}

std::string OpenFile::read() {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(name_, error);
  if (error) throw InputError({name_.string()}, "cannot read the scene: " + error.message());
  check_length(size, name_);
  std::string bytes = read_file(name_);
  if (g_utf8_validate(bytes.data(), std::ssize(bytes), nullptr) == 0)
    throw InputError({name_.string()}, "this is not UTF-8 text", "save the file as UTF-8");
  bom_ = bytes.starts_with(byte_order_mark);
  crlf_ = 2 * std::ranges::count(bytes, '\r') > std::ranges::count(bytes, '\n');
  return with_plain_line_ends(bytes.erase(0, bom_ ? byte_order_mark.size() : 0));
}

void OpenFile::keep() {
  draft_trouble_.clear();
  if (draft_.rival == draft_.text) draft_.rival.reset();
  if (!unsaved() && !draft_.rival) return drop_draft(draft_.file);
  try {
    keep_draft(draft_);
  } catch (const std::exception& error) {
    draft_trouble_ =
        fmt::format("unsaved work cannot be kept for a restart ({}), so save often", error.what());
  }
}

void OpenFile::take_rival(std::string text) {
  if (draft_.rival && draft_.rival != draft_.saved) set_aside(name_, *draft_.rival);
  draft_.rival = std::move(text);
}

void OpenFile::set_text(const std::string& text, int seen) {
  check_length(text.size(), name_);
  if (seen != version_) take_rival(draft_.text);
  draft_.text = with_plain_line_ends(text);
  ++version_;
  keep();
}

bool OpenFile::refresh() {
  if (const Stamp now = stamp(); std::exchange(stamp_, now) == now) return false;
  disk_trouble_.clear();
  std::error_code absent;
  missing_ = !fs::exists(name_, absent);
  if (missing_) {
    if (!draft_.saved) return false;
    disk_trouble_ = name_.string() + " is gone from the disk; saving writes it again";
    keep();
    return true;
  }
  try {
    std::string disk = read();
    if (disk != draft_.saved && (edited() || draft_.rival)) {
      take_rival(disk);
    } else if (disk != draft_.saved) {
      draft_.text = disk;
      ++version_;
    }
    draft_.saved = std::move(disk);
    keep();
  } catch (const std::exception& error) {
    disk_trouble_ = error.what();
  }
  return true;
}

fs::path OpenFile::settle(bool take_rival) {
  if (!draft_.rival) throw InputError("there is no other text to choose from");
  fs::path copy = set_aside(name_, take_rival ? draft_.text : *draft_.rival);
  if (take_rival) {
    draft_.text = *draft_.rival;
    ++version_;
  }
  draft_.rival.reset();
  keep();
  return copy;
}

void OpenFile::save() {
  refresh();
  if (draft_.rival)
    throw InputError(name_.string() + " has changed elsewhere, so choose which text to keep first");
  if (!missing_ && access(name_.c_str(), W_OK) != 0) throw InputError(name_.string() + " is read-only");
  // What is there could not be read, and so has had no say.
  if (!missing_ && !disk_trouble_.empty()) set_aside(name_, read_file(name_));
  write_file(name_, std::string(bom_ ? byte_order_mark : "") +
                        (crlf_ ? replaced(draft_.text, "\n", "\r\n") : draft_.text));
  draft_.saved = draft_.text;
  stamp_.reset();
  refresh();
}

void OpenFile::rename(const fs::path& file) {
  if (whole_path(file) == draft_.file) return;
  if (fs::exists(fs::symlink_status(file)) || find_draft(whole_path(file)))
    throw InputError({}, file.string() + " already exists, and is kept", "choose another name");
  check_writable(file);
  const fs::path old = std::exchange(draft_.file, whole_path(file));
  name_ = file;
  keep();
  drop_draft(old);
}

}  // namespace pendula
