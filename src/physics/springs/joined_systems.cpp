#include "physics/springs/joined_systems.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "base/fingerprint.hpp"
#include "physics/chain/chain_flow.hpp"
#include "physics/chain/chain_system.hpp"
#include "physics/chain/energy.hpp"
#include "physics/chain/integrate.hpp"
#include "physics/events/event_system.hpp"
#include "physics/springs/coupling.hpp"
#include "physics/taylor/flow.hpp"
#include "physics/wrapper.hpp"

namespace pendula {

namespace {

/// What is stepped. Its points are in the scene's metres, and each part's pivot counts as a bob.
class JoinedChains final : public System, public Energetics, public TaylorSeries {
 public:
  JoinedChains(Coupling joined, const std::vector<Assembly::Part>& parts) : coupling(std::move(joined)) {
    for (const Variable::Role role : {Variable::Role::coordinate, Variable::Role::rate}) {
      for (const Assembly::Part& part : parts)
        std::ranges::copy_if(part.system->structure().state, std::back_inserter(structure_.state),
                             [&](const Variable& one) { return one.role == role; });
    }
    structure_.bobs.resize(coupling.links() + parts.size() - 1);
    structure_.sizes = "'lengths', 'masses', springs and velocities";
  }

  const Coupling coupling;

  [[nodiscard]] std::string key() const override { return fingerprint(std::string_view("joined"), coupling); }
  [[nodiscard]] const Structure& structure() const override { return structure_; }

  // A scene varies and drags only the parts.
  [[nodiscard]] double parameter(std::size_t /*index*/) const override {
    throw std::logic_error("joined chains have no parameter");
  }
  [[nodiscard]] SystemPtr with(std::span<const Assignment> /*assignments*/) const override {
    throw std::logic_error("joined chains have no parameter");
  }
  [[nodiscard]] State dragged(State start, std::size_t /*bob*/, const Ray& /*target*/) const override {
    return start;
  }

  void place(const double* coordinates, double time, Vec3* places) const override {
    for (const Coupling::Part& part : coupling.parts)
      for_each_joint(part.chain, coordinates + part.first, time,
                     [&](std::size_t, Vec2 joint) { *places++ = part.pivot + joint; });
  }
  [[nodiscard]] std::vector<Vec3> velocities(const State& state, double time) const override {
    std::vector<Vec3> all;
    for (const Coupling::Part& part : coupling.parts)
      std::ranges::copy(joint_velocities(part.chain, coupling.share_of(part, state), time),
                        std::back_inserter(all));
    return all;
  }
  /// That of all the links end to end.
  [[nodiscard]] double reach() const override {
    double sum = norm(pacemaker().forces.get<Shake>().amplitude);
    for (const Coupling::Part& part : coupling.parts)
      sum = std::accumulate(part.chain.lengths.begin(), part.chain.lengths.end(), sum);
    return sum;
  }

  [[nodiscard]] double fall_seconds() const override { return std::sqrt(reach() / pacemaker().gravity()); }
  [[nodiscard]] Drive drive() const override { return drive_of(pacemaker()); }
  [[nodiscard]] Accelerator accelerator() const override { return pendula::accelerator(coupling); }
  void advance(Scheme scheme, StepRange steps, double* state, double* history) const override {
    pendula::advance(coupling, scheme, steps, state, history);
  }
  void advance_compensated(double step, StepRange steps, double* state, double* lost) const override {
    pendula::advance_compensated(coupling, step, steps, state, lost);
  }
  [[nodiscard]] std::vector<NormalMode> normal_modes() const override {
    return pendula::normal_modes(coupling);
  }

  [[nodiscard]] const Energetics* energetics() const override { return this; }
  [[nodiscard]] Energy energy(std::span<const double> state, double time) const override {
    return coupling.energy(state, time);
  }
  [[nodiscard]] std::vector<double> momenta(const State& state, double /*time*/) const override {
    std::vector<double> all;
    for (const Coupling::Part& part : coupling.parts)
      std::ranges::copy(pendula::momenta(part.chain, coupling.share_of(part, state)),
                        std::back_inserter(all));
    return all;
  }
  [[nodiscard]] bool conservative() const override {
    return std::ranges::all_of(coupling.parts, &Chain::conservative, &Coupling::Part::chain);
  }
  [[nodiscard]] double power(std::span<const double> state, double time) const override {
    return coupling.power(state, time);
  }
  [[nodiscard]] double energy_scale() const override {
    // With nothing else, it is that of a spring stretched by a tenth of the reach.
    const double sum = sum_of(potential_scale);
    return sum > 0 ? sum : coupling.springs[0].stiffness * reach() * reach() / 200;
  }
  [[nodiscard]] double resting_potential() const override { return -sum_of(upright_energy); }
  [[nodiscard]] double weight() const override { return sum_of(weight_of); }

  [[nodiscard]] const TaylorSeries* taylor_series() const override {
    const auto has_air_drag = [](const Coupling::Part& part) {
      return part.chain.forces.get<QuadraticDrag>().acts();
    };
    return std::ranges::any_of(coupling.parts, has_air_drag) ? nullptr : this;
  }
  [[nodiscard]] Flow flow() const override { return flow_of(&coupling); }
  [[nodiscard]] std::vector<double> flow_constants() const override { return {}; }

 private:
  /// The part with the fastest drive, which is what the step must resolve.
  [[nodiscard]] const Chain& pacemaker() const {
    return std::ranges::max_element(coupling.parts, {},
                                    [](const Coupling::Part& part) {
                                      return std::pair(part.chain.forces.fastest_frequency(),
                                                       part.chain.driven());
                                    })
        ->chain;
  }
  [[nodiscard]] double sum_of(double (*measure)(const Chain&)) const {
    double sum = 0;
    for (const Coupling::Part& part : coupling.parts) sum += measure(part.chain);
    return sum;
  }

  Structure structure_;
};

class JoinedPart final : public Wrapper, public Whole {
 public:
  JoinedPart(SystemPtr own, const std::shared_ptr<const JoinedChains>& all, State start, std::size_t part)
      : Wrapper(std::move(own)),
        whole_(all),
        coupling_(all->coupling),
        start_(std::move(start)),
        part_(part) {}

  [[nodiscard]] std::string key() const override { return fingerprint(whole_, start_, part_); }
  [[nodiscard]] std::vector<NormalMode> normal_modes() const override { return whole_->normal_modes(); }

  [[nodiscard]] WorldBox region(const State& start, bool any_energy) const override {
    if (any_energy || !std::ranges::all_of(coupling_.parts, is_held_down, &Coupling::Part::chain))
      return System::region(start, true);
    // Springs can hand it all the energy that the others have to spare.
    const Chain& own = coupling_.parts[part_].chain;
    double total = coupling_.energy(start_, 0).total() - upright_energy(own);
    for (const Coupling::Part& part : coupling_.parts) total += upright_energy(part.chain);
    return region_within(own, total);
  }

  [[nodiscard]] const Whole* whole() const override { return this; }
  [[nodiscard]] const SystemPtr& whole_system() const override { return whole_; }
  [[nodiscard]] const State& whole_start() const override { return start_; }
  [[nodiscard]] std::vector<double> share_of(std::span<const double> all) const override {
    return coupling_.share_of(coupling_.parts[part_], all);
  }
  [[nodiscard]] Rates rates_in(const State& whole_state, double time) const override {
    return {share_of(accelerations(*whole_, whole_state, time)), coupling_.pull(part_, whole_state, time)};
  }
  [[nodiscard]] std::size_t part_number() const override { return part_; }

 private:
  SystemPtr whole_;
  const Coupling& coupling_;
  State start_;
  std::size_t part_;
};

}  // namespace

std::string obstacle_to_spring(const System& system) {
  const Chain* chain = chain_of(system);
  return system.recording() != nullptr ? "is measured"
         : chain == nullptr            ? "is not a chain of links"
         : chain->linear()             ? "has the small-angle model"
                                       : "";
}

Vec2 hanging_tip(const System& system) {
  const std::vector<double>& lengths = chain_of(system)->lengths;
  return {0, -std::accumulate(lengths.begin(), lengths.end(), 0.0)};
}

std::vector<SystemPtr> joined(Assembly assembly) {
  const std::vector<Assembly::Part>& parts = assembly.parts;
  if (!assembly.contacts.empty() ||
      std::ranges::any_of(parts, [](const Assembly::Part& part) { return part.system->events() != nullptr; }))
    return joined_by_events(std::move(assembly));
  Coupling coupling;
  State start;
  std::vector<double> rates;
  for (const auto& [system, pivot, own_start] : parts) {
    coupling.parts.push_back({*chain_of(*system), pivot, start.size()});
    const auto middle = own_start.begin() + std::ssize(own_start) / 2;
    start.insert(start.end(), own_start.begin(), middle);
    rates.insert(rates.end(), middle, own_start.end());
  }
  start.insert(start.end(), rates.begin(), rates.end());
  coupling.springs = assembly.springs;

  const auto whole = std::make_shared<const JoinedChains>(std::move(coupling), parts);
  std::vector<SystemPtr> all;
  all.reserve(parts.size());
  for (const Assembly::Part& part : parts)
    all.push_back(std::make_shared<const JoinedPart>(part.system, whole, start, all.size()));
  return all;
}

}  // namespace pendula
