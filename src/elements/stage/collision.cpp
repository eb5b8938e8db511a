#include "elements/stage/collision.hpp"

#include <fmt/format.h>
#include <algorithm>
#include "physics/events/assembly.hpp"
#include "physics/events/mechanism.hpp"

namespace pendula {
namespace {

std::string_view obstacle_to_collision(const Pendulum& pendulum) {
  const System& system = pendulum.system();
  return pendulum.members.size() > 1                                     ? "is a sweep or ensemble"
         : pendulum.is_measured()                                        ? "is measured"
         : system.in_full()                                              ? "has the small-angle model"
         : system.energetics() == nullptr || !system.alone().mechanism() ? "has no mass"
         : pendulum.method != Method::rk4                                ? R"(has another method than "rk4")"
                                                                         : "";
}

}  // namespace

Collision CollisionKeys::read(const Table& table, Scene& scene) const {
  const Names names = table[between];
  if (names.size() < 2 || names.size() > limits::events)
    table.fail(between, fmt::format(R"(must name from 2 to {} pendulums, as in ["a", "b"])", limits::events));
  Collision collision{
      .radii = table.has(radii)
                   ? table.given(radii, {.items = names.size(), .meaning = "one for each pendulum"}).value()
                   : std::vector(names.size(), table[radius]),
      .restitution = table[restitution]};
  const auto tip_of = [&](MemberId id) {
    return scene.pendulums[id.pendulum].pivot +
           scene.member(id).system->points(scene.member(id).start, 0).back();
  };
  for (std::size_t i = 0; i < names.size(); ++i) {
    const MemberId id = find_members(table, between, names[i], scene).front();
    Pendulum& pendulum = scene.pendulums[id.pendulum];
    if (std::ranges::count(collision.between, id) > 0)
      table.fail(between, fmt::format(R"(names "{}" twice)", names[i]));
    // By the time that the elements are read, it is a part of a whole.
    if (const std::string_view obstacle = pendulum.is_joined() ? "" : obstacle_to_collision(pendulum);
        !obstacle.empty())
      table.fail(between, fmt::format(R"(names "{}", which {}, so it cannot collide)", names[i], obstacle));
    if (pendulum.tip_radius.value_or(collision.radii[i]) != collision.radii[i])
      table.fail(table.has(radii) ? static_cast<const KeySpec&>(radii) : radius,
                 fmt::format(R"(gives "{}" another radius than an earlier collision does)", names[i]));
    pendulum.tip_radius = collision.radii[i];
    for (std::size_t j = 0; j < i; ++j) {
      if (pendulum.step != scene.pendulums[collision.between[j].pendulum].step)
        table.fail(between, "names pendulums that differ in their 'step', but they are integrated as one");
      const double apart = norm(tip_of(id) - tip_of(collision.between[j]));
      if (apart < collision.radii[i] + collision.radii[j] - touching)
        table.fail(
            between,
            fmt::format(
                R"(names "{}" and "{}", which start inside each other: their centres are {:.10g} m apart, and they touch at {:.10g} m)",
                names[j], names[i], apart, collision.radii[i] + collision.radii[j]),
            "move their pivots apart, or make the radius smaller");
    }
    collision.between.push_back(id);
  }
  return collision;
}

}  // namespace pendula
