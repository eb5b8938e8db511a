#include "app/scene_files.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"

namespace pendula {
namespace {

void add_scenes_in(const fs::path& folder, std::set<fs::path>& found) {
  std::error_code error;
  const fs::directory_iterator entries(folder, error);
  if (error) {
    throw InputError({folder.string()},
                     fmt::format("cannot look for scenes in this folder: {}", error.message()));
  }
  for (const fs::directory_entry& entry : entries) {
    if (entry.path().filename().string().starts_with('.')) continue;
    if (!entry.is_directory(error)) {
      if (extension_of(entry.path()) == ".toml") found.insert(entry.path());
    } else if (!entry.is_symlink(error)) {
      add_scenes_in(entry.path(), found);
    }
  }
}

}  // namespace

std::vector<KeyedScene> list_scenes(const std::vector<fs::path>& paths) {
  std::map<fs::path, fs::path> keys;
  for (const fs::path& path : paths) {
    std::set<fs::path> files;
    if (std::error_code unreadable; fs::is_directory(path, unreadable)) {
      add_scenes_in(path, files);
    } else {
      keys.emplace(path, path.stem());
    }
    for (const fs::path& file : files) keys[file] = file.lexically_relative(path).replace_extension();
  }
  if (keys.empty())
    throw InputError({}, "no scenes were found", "give .toml files, or folders that hold some");
  std::set<fs::path> seen;
  std::vector<KeyedScene> scenes;
  for (const auto& [file, key] : keys) {
    if (key.empty() || key == "." || key == "..")
      throw InputError(file.string() + " has no name to file its results under");
    std::error_code unreadable;
    const fs::path folder = fs::weakly_canonical(fs::absolute(file).parent_path(), unreadable);
    if (seen.insert(folder / file.filename()).second) scenes.push_back({file, key});
  }
  return scenes;
}

std::vector<fs::path> find_scenes(const std::vector<fs::path>& paths) {
  // Stems that differ only in letter case would share a folder on many file systems.
  std::map<std::string, fs::path> by_stem;
  std::vector<fs::path> scenes;
  for (const auto& [scene, key] : list_scenes(paths)) {
    const auto [known, is_new] = by_stem.emplace(lower_case(scene.stem().string()), scene);
    if (is_new) {
      scenes.push_back(scene);
    } else if (std::error_code absent; !fs::equivalent(known->second, scene, absent)) {
      throw InputError({},
                       fmt::format("{} and {} have the same stem, so their results would collide",
                                   known->second.string(), scene.string()),
                       "rename one");
    }
  }
  return scenes;
}

}  // namespace pendula
