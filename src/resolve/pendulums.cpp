#include "resolve/pendulums.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "keys/names.hpp"
#include "reading/pendulum/pendulum_table.hpp"
#include "reading/pendulum/written_physics.hpp"
#include "resolve/families.hpp"
#include "resolve/pegs.hpp"
#include "resolve/starts.hpp"

namespace pendula {
namespace {

/// Single pendulums that start visibly as one are a comparison, whether or not a plot says so.
void note_comparisons(Scene& scene) {
  constexpr std::size_t most_compared = 8;
  const std::size_t count = std::min(scene.pendulums.size(), most_compared);
  for (std::size_t a = 0; a < count; ++a) {
    for (std::size_t b = a + 1; b < count; ++b) {
      if (scene.pendulums[a].members.size() > 1 || scene.pendulums[b].members.size() > 1) continue;
      const Pair pair{{a, 0}, {b, 0}};
      const auto tip = [&](MemberId id) {
        return scene.member(id).system->points(scene.member(id).start, 0).back();
      };
      if (norm(tip(pair.a) - tip(pair.b)) < visible_gap(scene, pair)) note_pair(scene, pair);
    }
  }
}

[[noreturn]] void refuse_count(const Table& table) {
  table.fail(fmt::format("takes the scene past {} pendulums", limits::pendulums),
             "for more, use [pendulum.ensemble], or visible = false with a sweep or bifurcation plot");
}

/// A pendulum that is carried on keeps its colours, and one that joins it takes a colour that is free.
std::vector<Color> usual_colors(const Scene& scene, std::size_t index, const Scene* before) {
  const std::size_t bobs = scene.pendulums[index].bob_count();
  std::vector<Color> colors;
  for (std::size_t bob = 0; bob < bobs; ++bob)
    colors.push_back(scene.theme.color(scene.pendulums.size() > 1 ? index : bob));
  if (before == nullptr || before->theme.palette != scene.theme.palette) return colors;
  if (index < before->pendulums.size())
    return before->pendulums[index].bob_count() == bobs ? before->member({index}).colors : colors;
  const auto is_free = [&](const Color& color) {
    const auto has_it = [&](const Pendulum& other) {
      return std::ranges::count(other.members[0].colors, color) > 0;
    };
    return std::ranges::none_of(scene.pendulums, has_it);
  };
  const auto free = std::ranges::find_if(scene.theme.palette, is_free);
  return free != scene.theme.palette.end() ? std::vector(bobs, *free) : colors;
}

/// Leaves a few to choose the time step by: the ends, the quarters, and the least and greatest value.
void trace_few(const std::set<MemberId>& asked_for, std::size_t pendulum, std::vector<Member>& members) {
  for (std::size_t m = 0; m < members.size(); ++m) members[m].traced = asked_for.contains({pendulum, m});
  for (std::size_t quarter = 0; quarter <= 4; ++quarter)
    members[quarter * (members.size() - 1) / 4].traced = true;
  std::ranges::min_element(members, {}, &Member::swept)->traced = true;
  std::ranges::max_element(members, {}, &Member::swept)->traced = true;
}

}  // namespace

void resolve_pendulums(const PendulumTables& tables, const Scene* before, Scene& scene) {
  const PendulumKeys& keys = pendulum_keys();
  read_pendulum_names(tables, scene);
  std::vector<WrittenPhysics> written = read_physics(tables, scene);
  add_pegs(tables.pegs, scene, written);
  const std::vector<ResolvedStart> starts = resolve_starts(tables.pendulums, written);

  std::size_t most_bobs = 0;
  for (std::size_t i = 0; i < written.size(); ++i) {
    Pendulum& pendulum = scene.pendulums[i];
    pendulum.kind = written[i].kind;
    pendulum.pivot = written[i].pivot;
    pendulum.members = {{0, starts[i].system, starts[i].state}};
    pendulum.likely_fault = starts[i].likely_fault;
    pendulum.uncertainties =
        keys_of<UncertaintyKeys>().read(tables.pendulums[i].table(keys.uncertainty), pendulum.structure());
    pendulum.method = pendulum.is_measured() ? Method::rk4 : written[i].method;
    const double tolerance = tables.physics[keys_of<PhysicsKeys>().tolerance];
    pendulum.tolerance = pendulum.method == Method::taylor ? tolerance : 0;
    pendulum.step = pendulum.is_measured() ? std::nullopt : written[i].step;
    most_bobs = std::max(most_bobs, pendulum.bob_count());
  }

  std::size_t drawn = 0;
  std::size_t unseen = 0;
  for (std::size_t i = 0; i < written.size(); ++i) {
    const Table& table = tables.pendulums[i];
    Pendulum& pendulum = scene.pendulums[i];
    pendulum.members[0].colors = usual_colors(scene, i, before);
    if (const Table sweep = table.table(keys.sweep); sweep.present())
      resolve_sweep(sweep, written[i].mode, i, scene);
    if (const Table ensemble = table.table(keys.ensemble); ensemble.present())
      resolve_ensemble(ensemble, scene.theme, pendulum);
    read_own_colors(table, pendulum);
    read_look(tables.look, keys.look(table), scene.theme, most_bobs, pendulum);
    for (const Member& member : pendulum.members) {
      if (member.system->events() != nullptr && pendulum.method != Method::rk4)
        table.fail(keys.method,
                   R"(must be "rk4", since no other method can take events, a string or dry friction)");
      if (uses_series(pendulum.method) && member.system->taylor_series() == nullptr)
        table.fail(keys.method, "needs a Taylor series, which some members of this sweep do not have",
                   R"(use "rk4")");
      if (const Hazards* hazards = member.system->hazards()) hazards->look_ahead(member.start, {}, {});
    }
    kind_keys(pendulum).review_system(table, *starts[i].system);
    if (pendulum.members.size() == 1 && pendulum.visible && !pendulum.is_measured())
      kind_keys(pendulum).review(table, pendulum);

    (pendulum.visible ? drawn : unseen) += pendulum.members.size();
    if (drawn > limits::pendulums) refuse_count(table);
    if (unseen > 5 * std::size_t{limits::swept})
      table.fail(fmt::format("takes the scene past {} members of sweeps", 5 * limits::swept));
  }
  check_pegs(tables.pegs, scene);
  note_comparisons(scene);
}

void choose_traced(const PendulumTables& tables, const std::set<MemberId>& asked_for, Scene& scene) {
  std::ptrdiff_t traced = 0;
  for (std::size_t p = 0; p < scene.pendulums.size(); ++p) {
    Pendulum& pendulum = scene.pendulums[p];
    if (!pendulum.visible && pendulum.surveyed && pendulum.method != Method::exact)
      trace_few(asked_for, p, pendulum.members);
    traced += std::ranges::count(pendulum.members, true, &Member::traced);
    if (traced > limits::pendulums) refuse_count(tables.pendulums[p]);
  }
}

}  // namespace pendula
