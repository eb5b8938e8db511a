#pragma once

#include <algorithm>
#include <vector>

#include "keys/element_keys.hpp"
#include "keys/facts.hpp"

namespace pendula {

struct Legend {
  std::vector<std::size_t> pendulums;
};

/// It has no table: labels, or `layout.legend`, ask for it.
struct LegendKeys {
  Section section{"legend"};
  ElementKeys element{section, {.slot = Slot::row}};

  void finish(Scene& scene) const {
    if (!scene.arrangement.legend) return;
    const bool labelled =
        std::ranges::any_of(scene.pendulums, [](const Pendulum& p) { return !p.label.empty(); });
    Legend legend;
    for (std::size_t i = 0; i < scene.pendulums.size(); ++i) {
      if (!labelled || !scene.pendulums[i].label.empty()) legend.pendulums.push_back(i);
    }
    element.add(legend, scene);
  }

  void describe(const Legend& legend, const Scene& scene, Facts& facts) const {
    std::vector<Text> labels;
    for (const std::size_t index : legend.pendulums) {
      const Pendulum& pendulum = scene.pendulums[index];
      labels.push_back(pendulum.label.empty() ? Text{pendulum.name} : pendulum.label);
    }
    facts.add("labels", Facts::words(labels));
  }
};

}  // namespace pendula
