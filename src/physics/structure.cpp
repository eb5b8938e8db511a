#include "physics/structure.hpp"

#include <algorithm>

#include "physics/instant.hpp"
#include "physics/measures/history.hpp"

namespace pendula {

namespace {

template <class Item, class VariableOf>
std::optional<std::size_t> position_by_name(const std::vector<Item>& items, std::string_view name,
                                            VariableOf variable_of) {
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Variable& variable = std::invoke(variable_of, items[i]);
    if (name.starts_with(variable.stem) && name == variable.name()) return i;
  }
  return std::nullopt;
}

auto places_in_rows(std::size_t bob, double Vec2::*axis) {
  return [=](const StateRows& rows, Vec2 pivot, double* values) {
    std::vector<BobPose> poses(rows.count * rows.system_of(0).bob_count());
    rows.system_of(0).pose_rows(rows, poses.data());
    for (std::size_t i = 0; i < rows.count; ++i)
      values[i] = pivot.*axis + poses[bob * rows.count + i].place.xy().*axis;
  };
}

}  // namespace

std::optional<std::size_t> Structure::find_observable(std::string_view name) const {
  return position_by_name(observables, name, &Observable::variable);
}

std::optional<std::size_t> Structure::find_parameter(std::string_view name) const {
  return position_by_name(parameters, name, &Parameter::variable);
}

std::optional<std::size_t> Structure::find_in_state(std::string_view name) const {
  return position_by_name(state, name, std::identity());
}

void add_usual_observables(Structure& structure, bool has_energy) {
  std::vector<Observable>& all = structure.observables;
  for (std::size_t i = 0; i < structure.state.size(); ++i) {
    const bool cheap = structure.state[i].role == Variable::Role::coordinate;
    all.push_back({structure.state[i],
                   [i, cheap](const Probe& p) { return cheap ? p.now.coordinates()[i] : p.now.state()[i]; },
                   [i](const StateRows& rows, Vec2, double* values) {
                     std::copy_n(rows.values + i * rows.stride, rows.count, values);
                   }});
  }
  // The symbols are Unicode's mathematical italics, which Latin Modern Math has.
  for (std::size_t bob = 0; bob < structure.bobs.size(); ++bob) {
    all.push_back({{"x", bob, "𝑥", "m", "", "position"},
                   [bob](const Probe& p) { return p.pivot.x + p.now.points()[bob + 1].x; },
                   places_in_rows(bob, &Vec2::x)});
    all.push_back({{"y", bob, "𝑦", "m", "", "position"},
                   [bob](const Probe& p) { return p.pivot.y + p.now.points()[bob + 1].y; },
                   places_in_rows(bob, &Vec2::y)});
    all.push_back({{"speed", bob, "𝑣", "m/s", "", "𝑣"},
                   [bob](const Probe& p) { return norm(p.now.velocities()[bob + 1]); }});
  }
  const auto add_of_history = [&](const std::string& name, const std::string& unit, const std::string& family,
                                  double (*value)(const Instant&)) {
    all.push_back({{name, {}, name, unit, "", family}, [value](const Probe& p) { return value(p.now); }});
    all.back().variable.needs_history = true;
  };
  add_of_history("swings", "", "swings", swings_at);
  add_of_history("period", "s", "period", last_period_at);
  if (!has_energy) return;
  all.push_back(
      {{"energy", {}, "energy", "J", "", "energy"}, [](const Probe& p) { return p.energy().total(); }});
  all.push_back(
      {{"kinetic", {}, "kinetic", "J", "", "energy"}, [](const Probe& p) { return p.energy().kinetic; }});
  all.push_back({{"potential", {}, "potential", "J", "", "energy"},
                 [](const Probe& p) { return p.energy().potential; }});
  add_of_history("heat", "J", "energy", heat_at);
}

}  // namespace pendula
