#include <fmt/format.h>

#include <map>

#include "app/commands.hpp"
#include "base/text.hpp"

namespace pendula {
namespace {

/// The build makes this from scenes/, so an installed program needs no files beside it.
const std::map<std::string, std::string_view>& templates() {
  static const std::map<std::string, std::string_view> all{
#include "templates.inc"
  };
  return all;
}

}  // namespace

std::vector<std::string> template_names() {
  std::vector<std::string> names;
  for (const auto& entry : templates()) names.push_back(entry.first);
  return names;
}

void new_scene(const std::string& name, const fs::path& output, std::ostream& out) {
  if (name.empty()) {
    // Each starts with a comment that says what it is.
    for (const auto& [known, text] : templates())
      out << fmt::format("{:<19}{}\n", known, text.substr(2, text.find('\n') - 2));
    return;
  }
  const auto found = templates().find(lower_case(name));
  if (found == templates().end()) {
    const std::string nearest = nearest_word(name, template_names());
    throw InputError(
        {}, fmt::format("there is no template '{}'", name),
        nearest.empty() ? "choose " + listed(template_names()) : "did you mean '" + nearest + "'?");
  }
  const fs::path file = output.empty() ? fs::path(found->first + ".toml") : output;
  if (fs::exists(fs::symlink_status(file)))
    throw InputError({}, file.string() + " already exists, and is kept", "choose another name with -o");
  write_file(file, found->second);
  out << fmt::format("wrote {}; render it with: pendula render {}\n", file.string(),
                     shell_word(file.string()));
}

}  // namespace pendula
