#include "studio/open_file.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <glib.h>

#include "base/error.hpp"
#include "base/fingerprint.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "files/files.hpp"
#include "os/file_system.hpp"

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

bool is_taken(const Drafts& drafts, const fs::path& file) {
  return fs::exists(fs::symlink_status(file)) || drafts.has(whole_path(file)) ||
         drafts.held_elsewhere(whole_path(file));
}

OpenFile::OpenFile(Drafts& drafts, const fs::path& file)
    : drafts_(&drafts), name_(file), draft_{whole_path(file)} {
  if (const auto kept = drafts.take(draft_.file)) {
    draft_ = *kept;
    refresh();
  } else {
    stamp_ = stamp_of(name_);
    draft_.saved = draft_.text = read();
  }
}

OpenFile::OpenFile(Drafts& drafts, const fs::path& file, const std::string& text)
    : drafts_(&drafts),
      name_(file),
      draft_{whole_path(file), text},
      stamp_(stamp_of(name_)),
      missing_(true) {}

std::vector<std::string> OpenFile::troubles() const {
  std::vector<std::string> all;
  if (missing_ && draft_.saved)
    all.push_back(name_.string() + " is gone from the disk; saving writes it again");
  if (unreadable_)
    all.push_back(
        fmt::format("{} has changed on disk, and cannot be read: {}", name_.string(), unreadable_->reason));
  if (at_risk()) all.push_back(draft_trouble_);
  if (drafts_->held_elsewhere(draft_.file))
    all.push_back(
        fmt::format("another studio has unsaved edits of {}, which are not shown here", name_.string()));
  return all;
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
  std::erase(draft_.rivals, draft_.text);
  if (!unsaved() && draft_.rivals.empty()) return drafts_->drop(draft_.file);
  try {
    drafts_->keep(draft_);
  } catch (const std::exception& error) {
    draft_trouble_ =
        fmt::format("unsaved work cannot be kept for a restart ({}), so save often", error.what());
  }
}

void OpenFile::set_text(const std::string& text, int seen) {
  check_length(text.size(), name_);
  const std::string missed = std::exchange(draft_.text, with_plain_line_ends(text));
  if (seen != version_) draft_.add_rival(missed);
  ++version_;
  keep();
}

void OpenFile::take_from_disk(std::string disk) {
  if (disk == draft_.saved) return;
  if (edited() || !draft_.rivals.empty()) {
    // The new text on the disk supersedes the old one, so the user is not asked about both.
    std::erase(draft_.rivals, draft_.saved);
    draft_.add_rival(disk);
  } else {
    draft_.text = disk;
    ++version_;
  }
  draft_.saved = std::move(disk);
}

bool OpenFile::refresh() {
  const FileStamp now = stamp_of(name_);
  if (std::exchange(stamp_, now) == now) return false;
  unreadable_.reset();
  std::error_code absent;
  missing_ = !fs::exists(name_, absent);
  try {
    if (!missing_) take_from_disk(read());
  } catch (const std::exception& error) {
    unreadable_ = {diagnostic_of(error).message, fingerprint(now)};
  }
  keep();
  return true;
}

fs::path OpenFile::settle(const std::string& rival, bool take_rival) {
  if (draft_.rivals.empty() || draft_.rivals.front() != rival)
    throw InputError("the other version has changed meanwhile, so nothing was chosen");
  fs::path copy;
  try {
    copy = set_aside(name_, take_rival ? draft_.text : rival);
  } catch (const std::exception&) {
    // A copy that cannot be written must not keep the user from saving. The page has both texts, and keeps
    // the copy itself.
    copy.clear();
  }
  if (take_rival) {
    draft_.text = rival;
    ++version_;
  }
  draft_.rivals.erase(draft_.rivals.begin());
  keep();
  return copy;
}

void OpenFile::check_save(const std::vector<std::string>& replaceable) {
  // A change may have left the file's time and size as they were.
  stamp_.reset();
  refresh();
  if (!draft_.rivals.empty())
    throw InputError(name_.string() + " has changed elsewhere, so choose which text to keep first");
  if (unreadable_ && std::ranges::count(replaceable, unreadable_->id) == 0)
    throw InputError(name_.string() + " has changed elsewhere, so choose whether to replace it first");
  if (!missing_ && !is_writable(name_)) throw InputError(name_.string() + " is read-only");
}

fs::path OpenFile::save() {
  fs::path copy = unreadable_ ? set_aside(name_, read_file(name_)) : fs::path();
  write_file(name_, std::string(bom_ ? byte_order_mark : "") +
                        (crlf_ ? replaced(draft_.text, "\n", "\r\n") : draft_.text));
  draft_.saved = draft_.text;
  stamp_.reset();
  refresh();
  return copy;
}

void OpenFile::rename(const fs::path& file) {
  if (whole_path(file) == draft_.file) return;
  if (is_taken(*drafts_, file))
    throw InputError({}, file.string() + " already exists, and is kept", "choose another name");
  check_writable(file);
  const fs::path old = std::exchange(draft_.file, whole_path(file));
  name_ = file;
  keep();
  drafts_->drop(old);
}

}  // namespace pendula
