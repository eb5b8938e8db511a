#include "physics/chain/chain_system.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numbers>
#include <numeric>

#include "base/fingerprint.hpp"
#include "physics/chain/chain_flow.hpp"
#include "physics/chain/energy.hpp"
#include "physics/chain/events/chain_mechanism.hpp"
#include "physics/chain/events/string_system.hpp"
#include "physics/chain/integrate.hpp"
#include "physics/chain/lanes.hpp"
#include "physics/chain/loads.hpp"
#include "physics/chain/modes.hpp"
#include "physics/chain/parameters.hpp"
#include "physics/events/event_system.hpp"
#include "physics/instant.hpp"
#include "physics/taylor/flow.hpp"

namespace pendula {

namespace {

std::shared_ptr<const Structure> structure_of(const Chain& chain) {
  using Role = Variable::Role;
  Structure made{.parameters = chain_parameters(chain.links()),
                 .noun = "link",
                 .sizes = "'lengths', 'masses' and velocities"};
  for (std::size_t i = 0; i < chain.links(); ++i) {
    made.state.push_back({"theta", i, "𝜃", "rad", "°", "angle", Role::coordinate, i});
    made.bobs.push_back({"bob" + std::to_string(i + 1), i,
                         chain.kind == LinkKind::string ? Bob::Hanger::string
                         : chain.has_bobs()             ? Bob::Hanger::rod
                                                        : Bob::Hanger::bar});
  }
  for (std::size_t i = 0; i < chain.links(); ++i)
    made.state.push_back({"omega", i, "𝜔", "rad/s", "°/s", "angular_velocity", Role::rate, i});
  add_usual_observables(made, true);
  for (std::size_t i = 0; i < chain.links(); ++i) {
    made.observables.push_back({{"alpha", i, "𝛼", "rad/s²", "°/s²", "𝛼"},
                                [i](const Probe& p) { return p.now.rates().accelerations[i]; }});
    made.observables.push_back(
        {{"tension", i, "𝑇", "N", "", "𝑇"}, [i](const Probe& p) { return p.now.loads()[i].tension; }});
    made.observables.push_back({{"p", i, "𝑝", "kg·m²/s", "", "𝑝", Role::momentum, i}, [i](const Probe& p) {
                                  return p.now.system.energetics()->momenta(p.now.state(), p.now.time)[i];
                                }});
  }
  return std::make_shared<const Structure>(std::move(made));
}

SystemPtr with_its_events(SystemPtr smooth) {
  const Chain& chain = *chain_of(*smooth);
  if (!chain.has_events()) return smooth;
  return with_events(chain.kind == LinkKind::string ? string_system(std::move(smooth)) : std::move(smooth));
}

class ChainSystem final : public System, public Energetics, public TaylorSeries, public RigidLinks {
 public:
  ChainSystem(Chain its_chain, std::shared_ptr<const Structure> its_structure)
      : chain(std::move(its_chain)), structure_(std::move(its_structure)) {}

  const Chain chain;

  [[nodiscard]] std::string key() const override { return fingerprint(std::string_view("chain"), chain); }
  [[nodiscard]] const Structure& structure() const override { return *structure_; }

  [[nodiscard]] double parameter(std::size_t index) const override {
    return parameter_of(chain, structure_->parameters[index].variable);
  }
  [[nodiscard]] SystemPtr with(std::span<const Assignment> assignments) const override {
    Chain changed = chain_with(chain, structure_->parameters, assignments);
    const bool bars_now = changed.has_bobs() != chain.has_bobs();
    // The thousands of members of a sweep share one structure.
    if (bars_now) std::call_once(bars_made_, [&] { with_bars_ = structure_of(changed); });
    return with_its_events(
        std::make_shared<const ChainSystem>(std::move(changed), bars_now ? with_bars_ : structure_));
  }
  [[nodiscard]] FitScale fit_scale(std::size_t index, const State& start) const override {
    return fit_scale_of(chain, structure_->parameters[index], typical_rate(*this, start));
  }
  [[nodiscard]] std::vector<std::string> keys_worth_fitting() const override {
    return pendula::keys_worth_fitting(chain);
  }

  void place(const double* coordinates, double time, Vec3* places) const override {
    for_each_joint(chain, coordinates, time, [&](std::size_t index, Vec2 joint) { places[index] = joint; });
  }
  [[nodiscard]] std::vector<Vec3> velocities(const State& state, double time) const override {
    const std::vector<Vec2> all = joint_velocities(chain, state, time);
    return {all.begin(), all.end()};
  }
  void place_arms(const double* coordinates, std::size_t count, double scale, Arm* arms) const override {
    for (std::size_t link = 0; link < chain.links(); ++link) {
      const auto size = static_cast<float>(chain.lengths[link] * scale);
      for (std::size_t i = link * count; i < (link + 1) * count; ++i) {
        // After many turns, a float has too few digits left for the direction.
        const double turned = coordinates[i];
        const auto theta =
            static_cast<float>(std::abs(turned) < 64 ? turned : std::remainder(turned, 2 * std::numbers::pi));
        arms[i] = {size * std::sin(theta), -(size * std::cos(theta))};
      }
    }
  }
  /// The bob's link turns to point at it, by the shorter way.
  [[nodiscard]] State dragged(State start, std::size_t bob, const Ray& target) const override {
    const Vec3 in_plane = target.through - target.through.z / target.direction.z * target.direction;
    const Vec2 way = in_plane.xy() - joints(chain, start, 0)[bob];
    if (!std::isfinite(norm(way))) return start;
    start[bob] += std::remainder(std::atan2(way.x, -way.y) - start[bob], 2 * std::numbers::pi);
    return start;
  }
  [[nodiscard]] double reach() const override { return chain.reach(); }
  [[nodiscard]] WorldBox region(const State& start, bool any_energy) const override {
    return any_energy || !is_held_down(chain) ? System::region(start, true)
                                              : region_within(chain, energy(start, 0).total());
  }

  [[nodiscard]] double fall_seconds() const override { return std::sqrt(chain.reach() / chain.gravity()); }
  [[nodiscard]] Drive drive() const override { return drive_of(chain); }
  [[nodiscard]] Accelerator accelerator() const override { return pendula::accelerator(chain); }
  void advance(Scheme scheme, StepRange steps, double* state, double* history) const override {
    pendula::advance(chain, scheme, steps, state, history);
  }
  void advance_compensated(double step, StepRange steps, double* state, double* lost) const override {
    pendula::advance_compensated(chain, step, steps, state, lost);
  }
  /// Lanes can each have their own numbers, but they run the same operations.
  [[nodiscard]] bool has_mirror_symmetry() const override { return !chain.driven(); }
  [[nodiscard]] bool steps_beside(const System& other) const override {
    const auto form = [](const Chain& one) {
      return std::tuple(one.links(), one.kind, one.model, one.has_bodies(), one.forces.acting());
    };
    return System::steps_beside(other) && form(chain) == form(static_cast<const ChainSystem&>(other).chain);
  }
  void advance_rows(std::span<const SystemPtr> systems, Scheme scheme, StepRange steps, Rows rows,
                    double* history, InstructionSet set) const override {
    std::vector<const Chain*> chains;
    chains.reserve(systems.size());
    for (const SystemPtr& system : systems) chains.push_back(&static_cast<const ChainSystem&>(*system).chain);
    if (with_vector_set(set, [&](auto own) { advance_lanes<own>(chains, scheme, steps, rows, history); }))
      return;
    System::advance_rows(systems, scheme, steps, rows, history, set);
  }

  [[nodiscard]] std::vector<NormalMode> normal_modes() const override { return pendula::normal_modes(chain); }
  [[nodiscard]] SystemPtr in_full() const override {
    if (!chain.linear()) return nullptr;
    Chain full = chain;
    full.model = ModelKind::full;
    return std::make_shared<const ChainSystem>(std::move(full), structure_);
  }

  [[nodiscard]] const Energetics* energetics() const override { return this; }
  [[nodiscard]] Energy energy(std::span<const double> state, double /*time*/) const override {
    return pendula::energy(chain, state);
  }
  [[nodiscard]] std::vector<double> momenta(const State& state, double /*time*/) const override {
    return pendula::momenta(chain, state);
  }
  [[nodiscard]] bool conservative() const override { return chain.conservative(); }
  [[nodiscard]] double power(std::span<const double> state, double time) const override {
    return pendula::power(chain, state, time);
  }
  [[nodiscard]] double energy_scale() const override { return potential_scale(chain); }
  [[nodiscard]] double resting_potential() const override { return -upright_energy(chain); }
  [[nodiscard]] double weight() const override { return weight_of(chain); }
  [[nodiscard]] std::optional<double> turning_energy() const override {
    return chain.gravity() != 0 ? std::optional(flip_energy(chain)) : std::nullopt;
  }

  [[nodiscard]] double dissipation(std::span<const double> state, double /*time*/) const override {
    return pendula::dissipation(chain, state);
  }

  [[nodiscard]] std::unique_ptr<Mechanism> mechanism() const override { return chain_mechanism(chain); }

  /// A speed has a corner where it is zero.
  [[nodiscard]] const TaylorSeries* taylor_series() const override {
    return chain.forces.get<QuadraticDrag>().acts() ? nullptr : this;
  }
  [[nodiscard]] Flow flow() const override { return flow_of(&chain); }
  [[nodiscard]] std::vector<double> flow_constants() const override { return flow_constants_of(chain); }

  [[nodiscard]] const RigidLinks* rigid_links() const override { return this; }
  [[nodiscard]] double length(std::size_t link) const override { return chain.lengths[link]; }

  [[nodiscard]] double angle(std::size_t link, std::span<const double> coordinates) const override {
    return coordinates[link];
  }
  [[nodiscard]] std::vector<Loads> loads(const State& state, const Rates& rates, double time) const override {
    return pendula::loads(chain, state, rates.accelerations, time, rates.pull);
  }
  [[nodiscard]] bool has_drag() const override {
    return chain.forces.get<Drag>().acts() || chain.forces.get<QuadraticDrag>().acts();
  }

 private:
  std::shared_ptr<const Structure> structure_;
  /// For the copies that are given a centre or an inertia, and so are drawn as bars.
  mutable std::once_flag bars_made_;
  mutable std::shared_ptr<const Structure> with_bars_;
};

}  // namespace

SystemPtr chain_system(Chain chain) {
  auto structure = structure_of(chain);
  return with_its_events(std::make_shared<const ChainSystem>(std::move(chain), std::move(structure)));
}

const Chain* chain_of(const System& system) {
  const auto* own = dynamic_cast<const ChainSystem*>(&system.alone());
  return own != nullptr ? &own->chain : nullptr;
}

Drive drive_of(const Chain& chain) {
  return {chain.driven(), chain.forces.fastest_frequency(), chain.forces.drive_frequency()};
}

double weight_of(const Chain& chain) {
  return std::accumulate(chain.masses.begin(), chain.masses.end(), 0.0) * chain.gravity();
}

}  // namespace pendula
