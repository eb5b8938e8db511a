#include "picture/text_colors.hpp"

#include <fmt/format.h>

#include <map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "typeset/markup.hpp"

namespace pendula {

namespace {

/// "ink", each pendulum's name, and its bobs as "NAME.bob1", or for the first just "bob1".
std::map<std::string, Color> own_colors(const Scene& scene) {
  std::map<std::string, Color> colors{{"ink", scene.theme.ink}};
  for (std::size_t p = 0; p < scene.pendulums.size(); ++p) {
    const Pendulum& pendulum = scene.pendulums[p];
    colors.emplace(pendulum.name, color_of(scene, {p}));
    for (std::size_t bob = 0; bob < pendulum.bob_count(); ++bob) {
      const Color color = pendulum.members[0].colors[bob];
      colors.emplace(fmt::format("{}.bob{}", pendulum.name, bob + 1), color);
      if (p == 0) colors.emplace(fmt::format("bob{}", bob + 1), color);
    }
  }
  return colors;
}

}  // namespace

Text with_scene_colors(const Text& text, const Scene& scene) {
  return with_hex_colors(text, [&](const std::string& name) {
    if (const auto color = parse_color(name)) return *color;
    const std::map<std::string, Color> own = own_colors(scene);
    for (const std::string& spelling : {name, lower_case(name)}) {
      if (own.contains(spelling)) return own.at(spelling);
    }
    if (const auto color = web_color(name)) return *color;
    std::vector<std::string> names = color_names();
    for (const auto& entry : own) names.push_back(entry.first);
    const std::string near = suggestion(name, names);
    throw InputError(text.where, fmt::format("this text has the unknown colour \"{}\"", name),
                     near.empty() ? "use #rrggbb, a name such as blue, a pendulum's name, or bob1" : near);
  });
}

}  // namespace pendula
