#include <fmt/format.h>

#include <algorithm>

#include "app/commands.hpp"
#include "base/text.hpp"

namespace pendula {

const std::vector<Template>& templates() {
  // The build makes this from scenes/, so an installed program needs no files beside it.
  static const auto all = [] {
    std::vector<Template> found{
#include "templates.inc"
    };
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

fs::path new_scene(const std::string& name, const fs::path& output) {
  const auto found = std::ranges::find(templates(), lower_case(name), &Template::name);
  if (found == templates().end()) {
    const std::string nearest = nearest_word(name, template_names());
    throw InputError(
        {}, fmt::format("there is no template '{}'", name),
        nearest.empty() ? "choose " + listed(template_names()) : "did you mean '" + nearest + "'?");
  }
  fs::path file = output.empty() ? fs::path(found->name + ".toml") : output;
  if (fs::exists(fs::symlink_status(file)))
    throw InputError({}, file.string() + " already exists, and is kept", "choose another name with -o");
  write_file(file, found->text);
  return file;
}

}  // namespace pendula
