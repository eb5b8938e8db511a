#include "resolve/families.hpp"

#include <fmt/format.h>

#include <cmath>

#include "physics/energy.hpp"
#include "reading/pendulum/pendulum_table.hpp"
#include "resolve/starts.hpp"
#include "scene/quantities/setting.hpp"

namespace pendula {
namespace {

/// Sets one rate of each member, so that all have one energy. `own` is the member that the sweep varies.
void hold_energy(const Table& table, const Member& own, std::size_t index, Scene& scene) {
  const auto& keys = keys_of<SweepKeys>();
  const auto given = table.given(keys.energy);
  if (!given) return;
  if (own.system->energetics() == nullptr) table.fail(keys.energy, "needs a pendulum that has an energy");
  const std::size_t solved = read_solved(table, index, scene);
  Pendulum& pendulum = scene.pendulums[index];
  const auto offset_of = [&](const Member& member) {
    return energy_offset(scene.energy_zero, pendulum.pivot, *member.system->energetics());
  };
  const double total =
      std::isinf(*given) ? own.system->energetics()->energy(own.start, 0).total() + offset_of(own) : *given;
  for (Member& member : pendulum.members) {
    const double offset = offset_of(member);
    const auto [found, least] =
        rate_for_energy(*member.system->energetics(), member.start, solved, total - offset);
    if (!found)
      table.fail(
          keys.energy,
          fmt::format("is {:.6g} J, but the start with {} = {:.6g} has at least {:.6g} J, whatever its {}",
                      total, table[keys.vary], member.swept,
                      std::abs(least + offset) < 1e-12 ? 0 : least + offset,
                      pendulum.structure().rate_of(solved).name()),
          "raise the energy, or narrow the sweep");
    member.start[member.start.size() / 2 + solved] = *found;
    member.system->complete(member.start, 0);
  }
}

void finish_family(const Table& table, const KeySpec& count, const Colormap& colormap, const Theme& theme,
                   Pendulum& pendulum) {
  const int last = pendulum.members.back().number;
  if (pendulum.method == Method::exact && last >= Ensemble::most_drawn_singly) {
    table.fail(count,
               fmt::format("is too large for method = \"exact\", which takes at most {} members",
                           Ensemble::most_drawn_singly),
               "use \"rk4\"");
  }
  pendulum.colormap = colormap;
  for (Member& member : pendulum.members)
    member.colors.assign(
        member.system->bob_count(),
        colormap.line_at(1.0 * member.number / (last + (colormap.cyclic() ? 1 : 0)), theme.dark));
}

}  // namespace

void resolve_sweep(const Table& table, const std::optional<ModeStart>& mode, std::size_t pendulum,
                   Scene& scene) {
  const auto& keys = keys_of<SweepKeys>();
  Pendulum& family = scene.pendulums[pendulum];
  const auto [setting, values] = read_sweep(table, family);
  const Member own = family.members.front();
  const std::vector<double> own_shape = mode ? mode_state(*own.system, *mode) : std::vector<double>();
  family.swept = setting;
  family.members.clear();
  for (const double value : values) {
    Member& member = family.members.emplace_back(own);
    member.number = static_cast<int>(family.members.size()) - 1;
    member.swept = value;
    apply_setting(setting, value, member);
    if (!mode || member.system == own.system) continue;
    // Each system has its own shape of the mode. A nudge stays.
    const std::vector<double> shape = mode_state(*member.system, *mode);
    for (std::size_t i = 0; i < shape.size(); ++i) member.start[i] += shape[i] - own_shape[i];
    if (shape.empty())
      table.fail(keys.vary,
                 fmt::format("has the value {}, at which the pendulum lacks its normal mode", value));
    member.system->complete(member.start, 0);
  }
  hold_energy(table, own, pendulum, scene);
  finish_family(table, keys.count, table[keys.colormap], scene.theme, family);
}

void resolve_ensemble(const Table& table, const Theme& theme, Pendulum& pendulum) {
  const EnsembleKeys& keys = pendulum_keys().of_ensemble;
  const Ensemble& ensemble = pendulum.ensemble.emplace(read_ensemble(table, pendulum));
  const SystemPtr system = pendulum.members[0].system;
  const int kept = pendulum.is_crowd() ? 5 : ensemble.count;
  pendulum.members.clear();
  for (int i = 0; i < kept; ++i) {
    const auto number = static_cast<int>(std::int64_t{i} * (ensemble.count - 1) / (kept - 1));
    pendulum.members.push_back({number, system, ensemble.start_of(number, *system)});
  }
  finish_family(table, keys.count, table[keys.colormap], theme, pendulum);
}

}  // namespace pendula
