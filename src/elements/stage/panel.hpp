#pragma once

#include <algorithm>
#include <vector>

#include "elements/stage/camera_keys.hpp"
#include "keys/element_keys.hpp"
#include "keys/facts.hpp"

namespace pendula {

struct Panel {
  std::vector<std::size_t> pendulums;
  /// In place of the scene's.
  std::optional<Camera> own_camera;
  Text label;

  [[nodiscard]] const Camera& camera(const Scene& scene) const {
    return own_camera ? *own_camera : scene.camera;
  }
};

struct PanelKeys {
  Section section{.name = "panel", .header = "`[[panel]]`", .example = "of = NAMES"};
  Key<Names> of{section, "of", "The pendulums in it.", {.required = true, .refers = Refers::pendulum}};
  TextKeys label{section, "label"};
  TableKey camera{section,           "camera",    camera_section(),
                  "Its own camera.", Type::table, {.otherwise = "the scene's", .role = KeyRole::fixed}};
  ElementKeys element{
      section,
      {.slot = Slot::panel,
       .timed = true,
       .help = "A part of the frame with its own pendulums and camera. Without any, one holds them all."}};

  [[nodiscard]] Panel read(const Table& table, const Scene& scene) const {
    Panel panel{.label = label.read(table)};
    for (const std::string& name : table[of]) {
      const std::size_t index = find_members(table, of, name, scene).front().pendulum;
      if (name != scene.pendulums[index].name)
        table.fail(of, "must name whole pendulums, not members of them");
      if (!scene.pendulums[index].visible)
        table.fail(of, "names \"" + name + "\", which has visible = false");
      panel.pendulums.push_back(index);
    }
    if (panel.pendulums.empty()) table.fail(of, "must name at least one pendulum");
    if (const Table own = table.table(camera); own.present()) panel.own_camera = read_camera(own, scene);
    return panel;
  }

  void finish(Scene& scene) const {
    const std::vector<Instance<Panel>> given = scene.all<Panel>();
    Panel rest;
    for (std::size_t i = 0; i < scene.pendulums.size(); ++i) {
      const Pendulum& pendulum = scene.pendulums[i];
      const auto shows = [&](const Instance<Panel>& panel) {
        return std::ranges::count(panel.value.pendulums, i) > 0;
      };
      if (!pendulum.visible || std::ranges::any_of(given, shows)) continue;
      if (!given.empty())
        throw InputError(pendulum.where, "pendulum \"" + pendulum.name + "\" is in no panel",
                         "add it to a 'panel.of', or give it visible = false");
      rest.pendulums.push_back(i);
    }
    if (!rest.pendulums.empty()) element.add(rest, scene);
    for (const Instance<Panel>& panel : scene.all<Panel>()) {
      for (const std::size_t index : panel.value.pendulums)
        scene.looks_ahead = scene.looks_ahead || !scene.pendulums[index].system().knows_its_region();
      scene.camera.in_use = scene.camera.in_use || !panel.value.own_camera;
      scene.looks_ahead = scene.looks_ahead || panel.value.camera(scene).fit != Camera::Fit::reach;
      for (const Camera::Move& move : panel.value.camera(scene).moves) {
        if (move.ease == 0) scene.cuts.push_back(move.at);
      }
    }
  }

  void describe(const Panel& panel, const Scene& /*scene*/, Facts& facts) const {
    std::vector<MemberId> members;
    for (const std::size_t pendulum : panel.pendulums) members.push_back({pendulum});
    facts.add(of, members);
    facts.add(label.plain, panel.label);
  }
};

}  // namespace pendula
