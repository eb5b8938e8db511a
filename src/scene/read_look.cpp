// The colours, style and trail of a pendulum.
#include <array>

#include "scene/read.hpp"

namespace pendula {
namespace {

constexpr Bounds points{0, 1000};

void read_style(const Table& table, Style& style) {
  if (const auto hidden = table.choices("hide")) {
    const std::array parts{&style.show_pivot, &style.show_rods, &style.show_bobs, &style.show_trail};
    for (std::size_t i = 0; i < parts.size(); ++i) *parts[i] = std::ranges::count(*hidden, i) == 0;
  }
  style.pivot_radius = table.number("pivot_radius", points).value_or(style.pivot_radius);
  style.pivot_color = table.color("pivot_color").value_or(style.pivot_color);
  style.rod_width = table.number("rod_width", points).value_or(style.rod_width);
  if (const auto color = table.color("rod_color")) style.rod_color = color;
  style.bob_radius = table.number("bob_radius", points).value_or(style.bob_radius);
}

void read_trail(const Table& table, std::size_t links, std::size_t last_bob, Trail& trail) {
  if (const auto bobs = table.numbers("bobs", {1, static_cast<double>(last_bob)})) {
    trail.bobs.clear();
    for (std::size_t bob = 0; bob < links; ++bob) {
      if (std::ranges::count(*bobs, static_cast<double>(bob + 1)) > 0) trail.bobs.push_back(bob);
    }
  }
  trail.opacity = table.number("opacity", share).value_or(trail.opacity);
  trail.width = table.number("width", {positive.low, 200}).value_or(trail.width);
  trail.fade =
      table.is_word("fade", "never") ? INFINITY : table.number("fade", positive).value_or(trail.fade);
  if (const auto color = table.color("color")) trail.color = color;
}

}  // namespace

void read_look(const Table& root, const Table& table, std::size_t index, std::size_t most_links,
               Scene& scene) {
  Pendulum& pendulum = scene.pendulums[index];
  const std::size_t links = pendulum.links();
  pendulum.label = read_text(table, "label");
  pendulum.visible = table.flag("visible").value_or(true);
  pendulum.style.pivot_color = scene.theme.ink;
  pendulum.style.rod_color = scene.theme.rod;
  if (pendulum.members[0].chain.kind == LinkKind::rod) {
    pendulum.style.rod_color.reset();
    pendulum.style.rod_width = 20;
  }
  for (std::size_t bob = 0; bob < links; ++bob) {
    pendulum.members[0].colors.push_back(scene.theme.color(scene.pendulums.size() > 1 ? index : bob));
  }
  read_family(table, scene.theme, pendulum);
  if (!pendulum.crowd) {
    const auto colors =
        table.either("color", "colors") == "colors" ? table.colors("colors", links) : std::nullopt;
    const auto color = table.color("color");
    for (Member& member : pendulum.members)
      member.colors = color ? std::vector(links, *color) : colors.value_or(member.colors);
  }
  pendulum.trail.bobs = {links - 1};
  read_style(root.table("style"), pendulum.style);
  read_style(table.table("style"), pendulum.style);
  if (pendulum.tips_only) pendulum.style.show_rods = false;
  // The scene's own [trail] may name bobs that only its longer chains have.
  read_trail(root.table("trail"), links, most_links, pendulum.trail);
  read_trail(table.table("trail"), links, links, pendulum.trail);
}

}  // namespace pendula
