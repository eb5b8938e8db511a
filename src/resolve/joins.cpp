#include "resolve/joins.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include "elements/stage/collision.hpp"
#include "elements/stage/spring.hpp"
#include "physics/chain/chain_system.hpp"
#include "physics/springs/joined_systems.hpp"

namespace pendula {
namespace {

/// All the scene's pendulums as the parts of one assembly, before that is cut into those that touch each
/// other.
struct Joints {
  Assembly all;
  /// Each pendulum's is the least of those that it is joined to.
  std::vector<std::size_t> labels;
  /// For each pendulum, a table that joins it.
  std::vector<Location> places = std::vector<Location>(labels.size());

  void unite(std::size_t a, std::size_t b, const Table& table) {
    const auto [least, most] = std::minmax({labels[a], labels[b]});
    std::ranges::replace(labels, most, least);
    if (places[least].line == 0) places[least] = table.where();
  }

  void add_collision(const Table& table, Scene& scene) {
    const auto& keys = keys_of<CollisionKeys>();
    const Collision collision = keys.read(table, scene);
    const std::string name = keys.element.name_in(table);
    for (std::size_t i = 0; i < collision.between.size(); ++i) {
      const std::size_t b = collision.between[i].pendulum;
      check_pegs_of(b, collision.radii[i], table, scene);
      for (std::size_t j = 0; j < i; ++j) {
        const std::size_t a = collision.between[j].pendulum;
        if (std::ranges::any_of(all.contacts, [&](const Assembly::Contact& other) {
              return std::minmax(other.a, other.b) == std::minmax(a, b);
            }))
          table.fail(keys.between,
                     fmt::format(R"(names "{}" and "{}", which are in an earlier collision too)",
                                 scene.pendulums[a].name, scene.pendulums[b].name));
        all.contacts.push_back(
            {a, b, collision.radii[i] + collision.radii[j], collision.restitution, name, table.where()});
        unite(a, b, table);
        // Balls that hang side by side are no comparison.
        std::erase_if(scene.pairs, [&](const Pair& pair) {
          return std::minmax(pair.a.pendulum, pair.b.pendulum) == std::minmax(a, b);
        });
      }
    }
  }

  static void check_pegs_of(std::size_t pendulum, double radius, const Table& table, const Scene& scene) {
    const Member& member = scene.member({pendulum});
    const Chain* chain = chain_of(*member.system);
    for (std::size_t i = 0; chain != nullptr && i < chain->pegs.size(); ++i) {
      if (std::abs(norm(chain->pegs[i]) - chain->lengths[0]) < radius)
        table.fail(fmt::format(R"(makes the bob of "{}" so large that a peg is inside it, or in its way)",
                               scene.pendulums[pendulum].name),
                   "move the peg, or make the radius smaller");
    }
  }

  /// `members` gets the pendulum of each part.
  [[nodiscard]] Assembly assembly_of(std::size_t label, const Scene& scene,
                                     std::vector<std::size_t>& members) const {
    Assembly own;
    std::vector<std::size_t> part_of(labels.size());
    for (std::size_t p = 0; p < labels.size(); ++p) {
      if (labels[p] != label) continue;
      part_of[p] = members.size();
      members.push_back(p);
      own.parts.push_back({scene.member({p}).system, scene.pendulums[p].pivot, scene.member({p}).start});
    }
    const auto take = [&](const auto& joints, auto& kept) {
      for (auto joint : joints) {
        if (labels[joint.a] != label) continue;
        joint.a = part_of[joint.a];
        joint.b = part_of[joint.b];
        kept.push_back(joint);
      }
    };
    take(all.springs, own.springs);
    take(all.contacts, own.contacts);
    return own;
  }
};

}  // namespace

void join_pendulums(const std::vector<Table>& springs, const std::vector<Table>& collisions, Scene& scene) {
  Joints joints{.labels = std::vector<std::size_t>(scene.pendulums.size())};
  std::iota(joints.labels.begin(), joints.labels.end(), 0);
  for (const Table& table : springs) {
    const Spring spring = keys_of<SpringKeys>().read(table, scene);
    joints.all.springs.push_back(
        {spring.between.a.pendulum, spring.between.b.pendulum, spring.stiffness, spring.length});
    joints.unite(spring.between.a.pendulum, spring.between.b.pendulum, table);
  }
  for (const Table& table : collisions) joints.add_collision(table, scene);
  for (std::size_t label = 0; label < joints.labels.size(); ++label) {
    if (std::ranges::count(joints.labels, label) < 2) continue;
    std::vector<std::size_t> members;
    Assembly assembly = joints.assembly_of(label, scene, members);
    std::size_t coordinates = 0;
    for (const Assembly::Part& part : assembly.parts) coordinates += part.system->coordinate_count();
    const std::size_t most = uses_series(scene.pendulums[label].method) ? limits::exact_links : limits::links;
    if (coordinates > most)
      throw InputError(joints.places[label],
                       fmt::format("the pendulums that {} join can have at most {} links in all",
                                   assembly.contacts.empty() ? "springs" : "collisions", most));
    const std::vector<SystemPtr> systems = joined(std::move(assembly));
    for (std::size_t part = 0; part < members.size(); ++part)
      scene.pendulums[members[part]].members[0].system = systems[part];
  }
}

}  // namespace pendula
