#include "files/input_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "files/files.hpp"

namespace pendula {

namespace {

std::string digest_of_file(const fs::path& path, const Location& where) {
  std::ifstream in(path, std::ios::binary);
  if (!in) throw InputError(where, "cannot read " + path.string());
  // A video may be too large to hold.
  std::string block(1 << 20, '\0');
  std::string digests;
  while (in.read(block.data(), std::ssize(block)).gcount() > 0)
    digests += pendula::digest(std::string_view(block).substr(0, in.gcount()));
  return pendula::digest(digests);
}

}  // namespace

std::string InputFile::digest() const {
  const FileStamp stamp = stamp_of(path_);
  if (stamp.bytes < 4 << 20) return digest_of_file(path_, where_);
  // A large file is read again only if it has been saved since.
  static std::mutex mutex;
  static std::map<fs::path, std::pair<FileStamp, std::string>> known;
  const std::lock_guard lock(mutex);
  auto& [then, own] = known[fs::absolute(path_)];
  if (then != stamp) own = digest_of_file(path_, where_);
  then = stamp;
  return own;
}

InputFile InputFiles::add(const fs::path& path, const Location& where) {
  InputFile file(path, where);
  const std::lock_guard lock(mutex_);
  if (std::ranges::none_of(files_, [&](const auto& known) { return known.first.path() == path; }))
    files_.emplace_back(file, stamp_of(path));
  return file;
}

std::vector<InputFile> InputFiles::list() const {
  const std::lock_guard lock(mutex_);
  std::vector<InputFile> files;
  files.reserve(files_.size());
  for (const auto& entry : files_) files.push_back(entry.first);
  return files;
}

bool InputFiles::changed() const {
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(files_,
                             [](const auto& entry) { return stamp_of(entry.first.path()) != entry.second; });
}

bool InputFiles::contains(const fs::path& file) const {
  const std::lock_guard lock(mutex_);
  std::error_code absent;
  return std::ranges::any_of(
      files_, [&](const auto& entry) { return fs::equivalent(entry.first.path(), file, absent); });
}

void InputFiles::protect(const fs::path& output) const {
  if (contains(output))
    throw InputError({}, fmt::format("{} is the scene itself or a file that it uses", output.string()),
                     "choose another output");
}

}  // namespace pendula
