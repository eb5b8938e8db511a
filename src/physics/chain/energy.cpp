#include "physics/chain/energy.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "expressions/trig.hpp"
#include "physics/chain/integrate.hpp"

namespace pendula {
namespace {

/// In Cartesian terms, with nothing of the model's matrices, so that the energy checks them.
template <class Visit>
void for_each_body(const Chain& chain, std::span<const double> theta, std::span<const double> omega,
                   const Visit& visit) {
  Vec2 hinge;
  Vec2 hinge_velocity;
  for (std::size_t i = 0; i < chain.links(); ++i) {
    const double share = chain.center_share(i);
    // The linear equations conserve the energy to second order in the angles.
    const auto [sin, cos] =
        chain.linear() ? SinCos<double>{theta[i], 1 - theta[i] * theta[i] / 2} : sin_cos(theta[i]);
    const double speed = chain.lengths[i] * omega[i];
    const Vec2 swing = speed * Vec2{chain.linear() ? 1 : cos, sin};
    const Vec2 velocity = hinge_velocity + share * swing;
    const double spin = chain.has_bodies() ? chain.inertia(i) / chain.masses[i] * omega[i] * omega[i]
                        : chain.kind == LinkKind::rod ? speed * speed / 12
                                                      : 0;
    visit(Body{i, chain.masses[i], hinge + share * chain.lengths[i] * Vec2{sin, -cos}, velocity, theta[i],
               omega[i],
               chain.masses[i] / 2 *
                   (velocity.x * velocity.x + (chain.linear() ? 0 : velocity.y * velocity.y) + spin)});
    hinge = hinge + chain.lengths[i] * Vec2{sin, -cos};
    hinge_velocity = hinge_velocity + swing;
  }
}

double power_of(const Chain& chain, std::span<const double> state, const Waves<double>& waves) {
  std::vector<Body> bodies;
  bodies.reserve(chain.links());
  for_each_body(chain, state.first(chain.links()), state.subspan(chain.links(), chain.links()),
                [&](const Body& body) { bodies.push_back(body); });
  double watts = 0;
  chain.forces.for_each([&]<class F>(const F& force, std::size_t index) {
    if constexpr (F::effect != Effect::conserves) {
      if (force.acts()) force.add_power(waves[index], bodies, watts);
    }
  });
  return watts;
}

}  // namespace

double power(const Chain& chain, std::span<const double> state, double time) {
  return power_of(chain, state, waves_at(chain.forces, time));
}

double dissipation(const Chain& chain, std::span<const double> state) { return -power_of(chain, state, {}); }

double potential_scale(const Chain& chain) {
  if (chain.gravity() > 0) return upright_energy(chain);
  Chain strongest = chain;
  strongest.forces.drop_phases();
  double most = 0;
  for (const double angle : {0.0, 1.0, 2.0, 3.0}) {
    State still(2 * chain.links());
    std::fill_n(still.begin(), chain.links(), angle);
    // The torques are the momenta that the accelerations would have as rates.
    State pushed = still;
    accelerator(strongest)(still.data(), 0, &pushed[chain.links()]);
    const std::vector<double> torques = momenta(chain, pushed);
    most = std::max(most, std::abs(std::accumulate(torques.begin(), torques.end(), 0.0)));
  }
  return most;
}

Energy energy(const Chain& chain, std::span<const double> theta, std::span<const double> omega) {
  Energy sum;
  for_each_body(chain, theta, omega, [&](const Body& body) {
    sum.kinetic += body.kinetic_energy;
    chain.forces.for_each([&]<class F>(const F& force, std::size_t) {
      if constexpr (F::effect == Effect::conserves) {
        if (force.acts()) sum.potential += force.potential(body);
      }
    });
  });
  return sum;
}

double upright_energy(const Chain& chain) {
  const std::vector<double> zeros(chain.links());
  return -energy({chain.lengths, chain.masses, chain.gravity(), chain.kind, ModelKind::full, chain.centers},
                 zeros, zeros)
              .potential;
}

double flip_energy(const Chain& chain) {
  // The cheapest flip raises one link, with all that hangs from it, while the others hang straight down.
  double least_lift = INFINITY;
  double beyond = 0;
  for (std::size_t i = chain.links(); i-- > 0;) {
    least_lift =
        std::min(least_lift, 2 * chain.lengths[i] * (beyond + chain.center_share(i) * chain.masses[i]));
    beyond += chain.masses[i];
  }
  return chain.gravity() * least_lift - upright_energy(chain);
}

WorldBox region_within(const Chain& chain, double total) {
  const double reach = chain.reach();
  // A centre of mass past its link's end makes that end cheap to raise.
  for (std::size_t i = 0; i < chain.links(); ++i) {
    if (chain.center_share(i) > 1) return {{-reach, -reach}, {reach, reach}};
  }
  // Raising a link's far end costs the weight that it lifts, so the cheapest height is that of the last
  // links.
  const double spare = std::max(0.0, total + upright_energy(chain)) / chain.gravity();
  std::vector<double> lifted(chain.links());
  double beyond = 0;
  double half_width = 0;
  for (std::size_t i = chain.links(); i-- > 0; beyond += chain.masses[i]) {
    lifted[i] = beyond + chain.masses[i] * chain.center_share(i);
    const double cos = std::max(0.0, 1 - spare / lifted[i] / chain.lengths[i]);
    half_width += chain.lengths[i] * std::sqrt(1 - cos * cos);
  }
  double highest = 0;
  for (std::size_t joint = 1; joint <= chain.links(); ++joint) {
    double left = spare;
    double height = 0;
    for (std::size_t i = joint; i-- > 0;) {
      const double rise = std::min(2 * chain.lengths[i], left / lifted[i]);
      left -= rise * lifted[i];
      height += rise - chain.lengths[i];
    }
    highest = std::max(highest, height);
  }
  return {{-half_width, -reach}, {half_width, highest}};
}

}  // namespace pendula
