#pragma once

#include <set>

#include "reading/pendulum/pendulum_keys.hpp"

namespace pendula {

/// Gives a scene its pendulums, each with its members, colours and look. `before` is null, or the scene whose
/// motion they carry on.
void resolve_pendulums(const PendulumTables& tables, const Scene* before, Scene& scene);

/// Once the elements are read, leaves out of a sweep that is only measured all but a few members, and those
/// that are asked for.
void choose_traced(const PendulumTables& tables, const std::set<MemberId>& asked_for, Scene& scene);

}  // namespace pendula
