#include "studio/folder.hpp"

#include <algorithm>
#include <fstream>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "reading/format/format.hpp"

namespace pendula {
namespace {

/// Even one with an error has one of these words, which other programs' TOML files lack.
bool looks_like_a_scene(const fs::path& file) {
  std::error_code error;
  if (extension_of(file) != ".toml" || fs::file_size(file, error) > limits::file_bytes) return false;
  std::ifstream stream(file);
  for (std::string line; std::getline(stream, line);) {
    std::erase_if(line, [](char c) { return c == ' ' || c == '\t' || c == '['; });
    line = folded(line);
    for (const char* start : {"pendulum]]", "pendulum={", "chapter]]", "chapter=", "duration="}) {
      if (line.starts_with(start) || line.starts_with("\uFEFF" + std::string(start))) return true;
    }
  }
  return false;
}

bool is_taken_by_some_key(const std::string& suffix) {
  return suffix != ".toml" && std::ranges::any_of(sections(), [&](const Section* section) {
           return std::ranges::any_of(section->keys, [&](const KeySpec& key) {
             return std::ranges::count(split_words(key.suffixes), suffix) > 0;
           });
         });
}

bool have_same_bytes(const fs::path& a, const fs::path& b) {
  std::ifstream first(a, std::ios::binary);
  std::ifstream second(b, std::ios::binary);
  using Bytes = std::istreambuf_iterator<char>;
  return fs::is_regular_file(b) && fs::file_size(a) == fs::file_size(b) &&
         std::equal(Bytes(first), Bytes(), Bytes(second), Bytes());
}

}  // namespace

bool is_within(const fs::path& file, const fs::path& folder) {
  const fs::path way = file.lexically_relative(folder);
  return !way.empty() && *way.begin() != "..";
}

bool is_plain_name(const std::string& name) {
  return !name.empty() && !name.starts_with('.') && name == printable(name) &&
         name.find_first_of("/\t\n") == std::string::npos;
}

fs::path first_name_that(const fs::path& file, const std::function<bool(const fs::path&)>& will_do) {
  fs::path name = file;
  for (int copy = 2; !will_do(name); ++copy)
    name.replace_filename(fmt::format("{}-{}{}", file.stem().string(), copy, file.extension().string()));
  return name;
}

std::vector<std::string> nearby_files(const fs::path& scene) {
  constexpr int most_looked_at = 5000;
  const fs::path folder = fs::absolute(scene).parent_path();
  std::vector<std::string> names;
  std::error_code error;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
  for (int seen = 0; entry != fs::recursive_directory_iterator() && seen < most_looked_at;
       entry.increment(error), ++seen) {
    const std::string name = entry->path().lexically_relative(folder).string();
    const bool hidden = entry->path().filename().string().starts_with('.');
    if (hidden || entry.depth() > 0 || name == "output") entry.disable_recursion_pending();
    if (!hidden && entry->is_regular_file(error) && name == printable(name)) names.push_back(name);
  }
  std::ranges::sort(names);
  return names;
}

std::vector<fs::path> saved_scenes() {
  const fs::path folder = fs::canonical(fs::current_path());
  std::vector<std::pair<fs::file_time_type, fs::path>> found;
  std::error_code error;
  for (const std::string& name : nearby_files(folder / "")) {
    if (is_within(fs::canonical(name, error), folder) && looks_like_a_scene(name))
      found.emplace_back(fs::last_write_time(name, error), name);
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const auto& a, const auto& b) { return a.first > b.first; });
  std::vector<fs::path> scenes;
  scenes.reserve(found.size());
  for (const auto& one : found) scenes.push_back(one.second);
  return scenes;
}

DroppedFile::DroppedFile(const fs::path& folder, const std::string& name, std::uintmax_t bytes)
    : folder_(folder), name_(name), bytes_(bytes), scratch_(folder) {
  if (!is_plain_name(name))
    throw InputError({}, "that file's name cannot be used", "rename it, with no dot at the start");
  if (!is_taken_by_some_key(extension_of(name)))
    throw InputError(name +
                     " is not an image, a sound, a video, a font or a table of data that Pendula reads");
  if (bytes > most_bytes)
    throw InputError({}, fmt::format("a dropped file can be at most {} GiB", most_bytes >> 30U),
                     "copy it into the scene's folder yourself");
}

std::optional<std::string> DroppedFile::add(const std::string& name, std::uintmax_t offset,
                                            const std::string& piece) {
  if (name != name_ || offset != arrived_ || arrived_ + piece.size() > bytes_)
    throw InputError({}, name + " did not arrive whole", "drop it again");
  const fs::path partial = scratch_.path() / "dropped";
  std::ofstream stream(partial, std::ios::binary | std::ios::app);
  if (!(stream << piece).flush())
    throw InputError({}, name + " could not be written", "check that the disk has room");
  arrived_ += piece.size();
  if (arrived_ < bytes_) return std::nullopt;
  const fs::path own = first_name_that(folder_ / name_, [&](const fs::path& file) {
    return !fs::exists(fs::symlink_status(file)) || have_same_bytes(partial, file);
  });
  if (!fs::exists(own)) fs::rename(partial, own);
  return own.filename().string();
}

}  // namespace pendula
