#include "resolve/springs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "elements/stage/spring.hpp"
#include "physics/springs/joined_systems.hpp"

namespace pendula {

void join_by_springs(const std::vector<Table>& tables, Scene& scene) {
  std::vector<Spring> springs;
  // Each pendulum's label becomes the least of those that it is joined to.
  std::vector<std::size_t> labels(scene.pendulums.size());
  std::iota(labels.begin(), labels.end(), 0);
  for (const Table& table : tables) {
    const auto [a, b] = springs.emplace_back(keys_of<SpringKeys>().read(table, scene)).between;
    const auto [least, most] = std::minmax({labels[a.pendulum], labels[b.pendulum]});
    std::ranges::replace(labels, most, least);
  }

  for (std::size_t label = 0; label < labels.size(); ++label) {
    if (std::ranges::count(labels, label) < 2) continue;
    std::vector<HungSystem> parts;
    std::vector<std::size_t> part_of(labels.size());
    std::size_t coordinates = 0;
    for (std::size_t p = 0; p < labels.size(); ++p) {
      if (labels[p] != label) continue;
      const Member& own = scene.member({p});
      part_of[p] = parts.size();
      parts.push_back({own.system, own.start, scene.pendulums[p].pivot});
      coordinates += own.system->coordinate_count();
    }

    const std::size_t most =
        scene.pendulums[label].method == Method::exact ? limits::exact_links : limits::links;
    std::vector<JoiningSpring> joining;
    for (std::size_t i = 0; i < springs.size(); ++i) {
      const auto [a, b] = springs[i].between;
      if (labels[a.pendulum] != label) continue;
      if (coordinates > most)
        throw InputError(
            tables[i].where(),
            fmt::format("the pendulums that springs join can have at most {} links in all", most));
      joining.push_back({part_of[a.pendulum], part_of[b.pendulum], springs[i].stiffness, springs[i].length});
    }

    const std::vector<SystemPtr> joined = joined_by(joining, parts);
    for (std::size_t p = 0; p < labels.size(); ++p) {
      if (labels[p] == label) scene.pendulums[p].members[0].system = joined[part_of[p]];
    }
  }
}

}  // namespace pendula
