#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "app/commands.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "reading/format/written_values.hpp"

namespace pendula {

namespace {

using Files = std::map<std::string, std::string_view>;

/// The build makes this from scenes/, so an installed program needs no files beside it.
const Files& shipped_files() {
  static const Files all{
#include "templates.inc"
  };
  return all;
}

void add_files_read_by(const std::string& scene, Files& files) {
  const Node document = parse_document(shipped_files().at(scene), {scene});
  for (const WrittenValue& name : files_named_in(document)) {
    const std::string path = (fs::path(scene).parent_path() / name.value->text).string();
    // A folder for recordings is still to be made.
    if (shipped_files().contains(path) && files.emplace(path, shipped_files().at(path)).second &&
        extension_of(path) == ".toml")
      add_files_read_by(path, files);
  }
}

}  // namespace

const std::vector<Template>& templates() {
  static const auto all = [] {
    std::vector<Template> found;
    for (const auto& [path, text] : shipped_files()) {
      if (extension_of(path) == ".toml" && !fs::path(path).has_parent_path())
        found.push_back({fs::path(path).stem().string(), text});
    }
    std::ranges::sort(found, {}, &Template::name);
    return found;
  }();
  return all;
}

std::vector<std::string> template_names() {
  std::vector<std::string> names;
  for (const auto& entry : templates()) names.push_back(entry.name);
  return names;
}

std::vector<std::pair<fs::path, std::string_view>> files_of_template(const std::string& name,
                                                                     const fs::path& output) {
  const auto found = std::ranges::find(templates(), lower_case(name), &Template::name);
  if (found == templates().end()) {
    const std::string nearest = nearest_word(name, template_names());
    throw InputError(
        {}, fmt::format("there is no template '{}'", name),
        nearest.empty() ? "choose " + listed(template_names()) : "did you mean '" + nearest + "'?");
  }
  const fs::path scene = output.empty() ? fs::path(found->name + ".toml") : output;
  if (fs::exists(fs::symlink_status(scene)))
    throw InputError({}, scene.string() + " already exists, and is kept", "choose another name with -o");
  std::vector<std::pair<fs::path, std::string_view>> wanted{{scene, found->text}};
  Files others;
  add_files_read_by(found->name + ".toml", others);
  for (const auto& [path, bytes] : others) {
    const fs::path file = scene.parent_path() / path;
    if (file == scene)
      throw InputError({}, fmt::format("the template reads a file called {}", path),
                       "choose another name with -o");
    if (!fs::exists(fs::symlink_status(file))) {
      wanted.emplace_back(file, bytes);
    } else if (!fs::is_regular_file(file) || read_file(file) != bytes) {
      throw InputError({},
                       fmt::format("the template reads {}, but another file of that name exists, and is kept",
                                   file.string()),
                       "choose another folder with -o");
    }
  }
  return wanted;
}

std::vector<fs::path> new_scene(const std::string& name, const fs::path& output) {
  const auto wanted = files_of_template(name, output);
  std::vector<fs::path> written;
  for (const auto& entry : wanted) check_writable(written.emplace_back(entry.first));
  for (const auto& [file, bytes] : wanted) write_file(file, bytes);
  return written;
}

}  // namespace pendula
