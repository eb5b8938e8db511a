#include "physics/energy.hpp"

#include <cmath>
#include <utility>

#include "physics/hermite.hpp"
#include "physics/trig.hpp"

namespace pendula {
namespace {

/// How far along its link a link's centre of mass lies.
double centre_share(const Chain& chain) { return chain.kind == LinkKind::rod ? 0.5 : 1; }

/// The rate at which the torque, the moving pivot and the drag change the energy.
double power(const Chain& chain, const State& state, double time) {
  const Forcing<double> forcing = forcing_at(chain, time);
  double watts = forcing.torque * state.omega[0] - 2 * chain.damping * energy(chain, state).kinetic;
  Vec2 hinge_velocity;
  for (std::size_t i = 0; i < chain.links(); ++i) {
    const auto [sin, cos] = sin_cos(state.theta[i]);
    const Vec2 swing = chain.lengths[i] * state.omega[i] * Vec2{cos, sin};
    const Vec2 velocity = hinge_velocity + centre_share(chain) * swing;
    watts -= chain.masses[i] * (forcing.pivot_ax * velocity.x + forcing.pivot_ay * velocity.y);
    hinge_velocity = hinge_velocity + swing;
  }
  return watts;
}

double potential_scale(const Chain& chain) {
  if (chain.gravity > 0) return upright_energy(chain);
  Chain shaken = chain;
  shaken.gravity = norm(chain.shake.amplitude) * chain.shake.frequency * chain.shake.frequency;
  return upright_energy(shaken) + std::abs(chain.torque.amplitude);
}

}  // namespace

// Summed body by body in Cartesian terms, with nothing of the model's matrices, so that it checks them.
Energy energy(const Chain& chain, std::span<const double> theta, std::span<const double> omega) {
  const double share = centre_share(chain);
  Energy sum;
  Vec2 hinge_velocity;
  double hinge_height = 0;
  for (std::size_t i = 0; i < chain.links(); ++i) {
    const auto [sin, cos] = sin_cos(theta[i]);
    const double speed = chain.lengths[i] * omega[i];
    const Vec2 swing = speed * Vec2{cos, sin};
    const Vec2 velocity = hinge_velocity + share * swing;
    const double spin = chain.kind == LinkKind::rod ? speed * speed / 12 : 0;
    sum.kinetic += chain.masses[i] / 2 * (velocity.x * velocity.x + velocity.y * velocity.y + spin);
    sum.potential += chain.masses[i] * chain.gravity * (hinge_height - share * chain.lengths[i] * cos);
    hinge_velocity = hinge_velocity + swing;
    hinge_height -= chain.lengths[i] * cos;
  }
  return sum;
}

double upright_energy(const Chain& chain) {
  const std::vector<double> zeros(chain.links());
  return -energy(chain, zeros, zeros).potential;
}

double flip_energy(const Chain& chain) {
  // The cheapest flip raises one link, with all that hangs from it, while the others hang straight down.
  double least_lift = INFINITY;
  double beyond = 0;
  for (std::size_t i = chain.links(); i-- > 0;) {
    least_lift =
        std::min(least_lift, 2 * chain.lengths[i] * (beyond + centre_share(chain) * chain.masses[i]));
    beyond += chain.masses[i];
  }
  return chain.gravity * least_lift - upright_energy(chain);
}

EnergyLedger::EnergyLedger(Stepping stepping, const State& start, std::int64_t first_step)
    : stepping_(std::move(stepping)),
      start_(energy(stepping_.chain, start)),
      scale_(start_.kinetic + potential_scale(stepping_.chain)),
      steps_(first_step),
      last_(start),
      last_alpha_(accelerations(stepping_.chain, start, static_cast<double>(first_step) * stepping_.step)) {}

void EnergyLedger::record(const double* state) {
  const std::size_t n = stepping_.chain.links();
  if (!stepping_.chain.conservative()) add_work(state);
  ++steps_;
  const double now = energy(stepping_.chain, {state, n}, {state + n, n}).total();
  discrepancy_ = now - start_.total() - work_;
  if (!std::isfinite(discrepancy_)) {
    worst_ = NAN;
  } else if (std::abs(discrepancy_) > worst_) {
    worst_ = std::abs(discrepancy_);
  }
}

// Simpson's rule over the step, with a Hermite midpoint: of fourth order, like the motion that it checks.
void EnergyLedger::add_work(const double* state) {
  const Chain& chain = stepping_.chain;
  const double h = stepping_.step;
  const auto time = [&](double share) { return (static_cast<double>(steps_) + share) * h; };
  State now = unpacked(state, chain.links());
  std::vector<double> alpha = accelerations(chain, now, time(1));
  State middle = now;
  const Hermite between(0.5, h);
  for (std::size_t i = 0; i < chain.links(); ++i) {
    middle.theta[i] = between(last_.theta[i], last_.omega[i], now.theta[i], now.omega[i]);
    middle.omega[i] = between(last_.omega[i], last_alpha_[i], now.omega[i], alpha[i]);
  }
  work_ += h / 6 *
           (power(chain, last_, time(0)) + 4 * power(chain, middle, time(0.5)) + power(chain, now, time(1)));
  last_ = std::move(now);
  last_alpha_ = std::move(alpha);
}

}  // namespace pendula
