#include "resolve/pegs.hpp"

#include <fmt/format.h>
#include <algorithm>
#include "elements/stage/peg.hpp"
#include "physics/chain/chain_system.hpp"

namespace pendula {

void add_pegs(const std::vector<Table>& pegs, const Scene& scene, std::vector<WrittenPhysics>& written) {
  const auto& keys = keys_of<PegKeys>();
  for (const Table& table : pegs) {
    bool is_met = false;
    for (const std::size_t index : keys.read_pendulums(table, scene)) {
      const Chain* own = chain_of(*written[index].system);
      const bool is_string = own != nullptr && own->kind == LinkKind::string;
      if (!is_string && table.has(keys.of))
        table.fail(keys.of, fmt::format(R"(names "{}", which is no string)", scene.pendulums[index].name),
                   R"(give it links = "string")");
      if (!is_string) continue;
      if (own->forces.get<Shake>().rate != 0)
        table.fail(fmt::format(R"(cannot catch the string of "{}", whose pivot has a 'shake')",
                               scene.pendulums[index].name));
      if (own->pegs.size() == limits::events)
        table.fail(fmt::format("takes a string past {} pegs", limits::events));
      Chain chain = *own;
      chain.pegs.push_back(table[keys.at] - written[index].pivot);
      written[index].system = chain_system(std::move(chain));
      is_met = true;
    }
    if (!is_met)
      table.fail("has no string to catch, and a rod cannot bend round it",
                 R"(give a pendulum links = "string")");
  }
}

void check_pegs(const std::vector<Table>& pegs, const Scene& scene) {
  const auto& keys = keys_of<PegKeys>();
  for (const Table& table : pegs) {
    bool is_in_reach = false;
    for (const std::size_t index : keys.read(table, scene).pendulums) {
      const Pendulum& pendulum = scene.pendulums[index];
      for (const Member& member : pendulum.members) {
        // A string that wrapped there would have next to no length left.
        const double length = member.system->reach();
        is_in_reach = is_in_reach || norm(table[keys.at] - pendulum.pivot) < length;
        if (std::abs(norm(table[keys.at] - pendulum.pivot) - length) < 0.01 * length)
          table.fail(
              keys.at,
              fmt::format(
                  R"(is inside the bob of "{}", or in its way, since it is as far from the pivot as that bob)",
                  pendulum.name),
              "move it nearer to the pivot");
      }
    }
    if (!is_in_reach)
      table.warn(keys.at, "is further from the pivot than any string reaches", "it is in metres, with y up");
    if (table[keys.radius] > 0 && table[keys.radius] < 1)
      table.warn(keys.radius, "is in points, so this peg is too small to see", "try 8");
  }
}

}  // namespace pendula
