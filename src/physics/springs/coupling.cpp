#include "physics/springs/coupling.hpp"

#include <algorithm>
#include <utility>

#include "physics/chain/energy.hpp"
#include "physics/chain/stepper.hpp"
#include "physics/springs/coupled_model.hpp"

namespace pendula {

namespace {

using CoupledStepper = Stepper<double, Eigen::Dynamic, CoupledModel<double>>;

}  // namespace

bool Coupling::driven() const { return std::ranges::any_of(parts, &Chain::driven, &Part::chain); }

std::vector<double> Coupling::share_of(const Part& part, std::span<const double> all) const {
  std::vector<double> own;
  for (std::size_t from = part.first; from < all.size(); from += links())
    own.insert(own.end(), all.data() + from, all.data() + from + part.chain.links());
  return own;
}

Vec2 Coupling::tip(std::size_t part, std::span<const double> theta, double time) const {
  Vec2 last;
  for_each_joint(parts[part].chain, &theta[parts[part].first], time,
                 [&](std::size_t, Vec2 place) { last = place; });
  return parts[part].pivot + last;
}

Vec2 Coupling::pull(std::size_t part, std::span<const double> theta, double time) const {
  Vec2 sum;
  for (const Spring& spring : springs) {
    if (spring.a != part && spring.b != part) continue;
    const Vec2 way = tip(spring.a + spring.b - part, theta, time) - tip(part, theta, time);
    sum = sum + spring.stiffness * (spring.length > 0 ? 1 - spring.length / norm(way) : 1) * way;
  }
  return sum;
}

Energy Coupling::energy(std::span<const double> state, double time) const {
  Energy sum;
  for (const Spring& spring : springs) {
    const double stretch = norm(tip(spring.a, state, time) - tip(spring.b, state, time)) - spring.length;
    sum.potential += spring.stiffness * stretch * stretch / 2;
  }
  for (const auto& [chain, pivot, first] : parts) {
    const Energy own = pendula::energy(chain, state.subspan(first, chain.links()),
                                       state.subspan(links() + first, chain.links()));
    sum = {sum.kinetic + own.kinetic, sum.potential + own.potential};
  }
  return sum;
}

double Coupling::power(std::span<const double> state, double time) const {
  double watts = 0;
  for (std::size_t p = 0; p < parts.size(); ++p) {
    const State own = share_of(parts[p], state);
    // A pivot that moves does work on the springs too.
    watts += pendula::power(parts[p].chain, own, time) -
             dot(pull(p, state, time), joint_velocities(parts[p].chain, own, time)[0]);
  }
  return watts;
}

void advance(const Coupling& coupling, Scheme scheme, StepRange steps, double* state, double* history) {
  take_steps(CoupledStepper(coupling, scheme), steps, state, history);
}

void advance_compensated(const Coupling& coupling, double step, StepRange steps, double* state,
                         double* lost) {
  take_compensated_steps(CoupledStepper(coupling, {step}), steps, state, lost);
}

Accelerator accelerator(const Coupling& coupling) { return ModelAccelerator<CoupledModel<double>>(coupling); }

}  // namespace pendula
