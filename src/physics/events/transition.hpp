#pragma once

#include <span>
#include <vector>
#include "physics/events/constrained_motion.hpp"
#include "physics/offers.hpp"

namespace pendula {

/// A guard that has just fallen through zero.
struct Crossing {
  std::size_t row = 0;
  /// How finely rounding lets its gap be known there.
  double grain = 0;
  /// Whether it has fired so often in one step that its bounces are as good as over.
  bool is_crowded = false;
};

/// Takes a state through one moment: it fires the events, resolves the impacts, and chooses the regimes in
/// which the motion goes on. With no crossings, it does so for a start.
void pass_through(ConstrainedMotion& motion, std::span<const Crossing> crossings, double* state, double time,
                  std::vector<Firing>* log);

}  // namespace pendula
