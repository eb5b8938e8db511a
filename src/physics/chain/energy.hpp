#pragma once

#include <span>

#include "physics/chain/chain.hpp"
#include "physics/offers.hpp"

namespace pendula {

[[nodiscard]] Energy energy(const Chain& chain, std::span<const double> theta, std::span<const double> omega);
[[nodiscard]] inline Energy energy(const Chain& chain, std::span<const double> state) {
  return energy(chain, state.first(chain.links()), state.subspan(chain.links(), chain.links()));
}

/// The rate at which the forces that have no potential change the energy.
[[nodiscard]] double power(const Chain& chain, std::span<const double> state, double time);
/// The part of that which drag and viscous friction take away.
[[nodiscard]] double dissipation(const Chain& chain, std::span<const double> state);

/// Gravity's potential energy with every link upright. Hanging straight down, it is the negative of this.
[[nodiscard]] double upright_energy(const Chain& chain);

/// upright_energy(). Without gravity, it is the work that the other forces do at their strongest as the
/// straight chain turns through a radian.
[[nodiscard]] double potential_scale(const Chain& chain);

/// With less total energy than this, no link can pass over the top under gravity and losses alone.
[[nodiscard]] double flip_energy(const Chain& chain);

/// Whether its energy limits how high it gets: it has gravity, and nothing adds to the energy.
[[nodiscard]] inline bool is_held_down(const Chain& chain) {
  return chain.forces.only_gravity_and_losses() && chain.gravity() != 0;
}

/// Where a chain that is held down can be with at most `total` energy.
[[nodiscard]] WorldBox region_within(const Chain& chain, double total);

}  // namespace pendula
