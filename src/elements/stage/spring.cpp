#include "elements/stage/spring.hpp"
#include "physics/springs/joined_systems.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pendula {

Spring SpringKeys::read(const Table& table, const Scene& scene) const {
  const Names names = table[between];
  if (names.size() != 2 || names[0] == names[1])
    table.fail(between, R"(must name two different pendulums, as in ["a", "b"])");
  std::vector<MemberId> ids;
  std::vector<Vec2> hanging;
  std::vector<Vec2> starting;
  for (const std::string& name : names) {
    const MemberId id = ids.emplace_back(find_members(table, between, name, scene).front());
    const Pendulum& pendulum = scene.pendulums[id.pendulum];
    const Member& member = scene.member(id);
    const std::string obstacle =
        pendulum.members.size() > 1 ? "is a sweep or ensemble" : obstacle_to_spring(*member.system);
    if (!obstacle.empty())
      table.fail(between, fmt::format("names \"{}\", which {}, so no spring can pull it", name, obstacle));
    hanging.push_back(pendulum.pivot + hanging_tip(*member.system));
    starting.push_back(pendulum.pivot + member.system->points(member.start, 0).back().xy());
  }
  const Pendulum& a = scene.pendulums[ids[0].pendulum];
  const Pendulum& b = scene.pendulums[ids[1].pendulum];
  if (a.method != b.method || a.step != b.step)
    table.fail(between,
               "names pendulums that differ in their 'method' or 'step', but they are integrated as one");
  const Spring spring{
      {ids[0], ids[1]}, table[stiffness], table.given(length).value_or(norm(hanging[0] - hanging[1])),
      table[turns],     table[radius],    table.given(color).value_or(scene.theme.faint_ink)};
  if (spring.length > 0 && starting[0] == starting[1])
    table.fail(between, "names bobs that start on one spot, so the spring has no direction");
  return spring;
}

}  // namespace pendula
