#pragma once

#include "base/context.hpp"
#include "motion/steps.hpp"

// Choosing the integrator's step, and advising on one.
namespace pendula {

constexpr double longest_step = 0.001;

/// The longest halving of 1 ms that resolves the drive, and with which RK4 keeps this start's energy error
/// under 1e-5 for ten seconds.
[[nodiscard]] double safe_step(const SystemPtr& system, const State& start, const Location& where,
                               const Context& context);

/// Of a scene on its own. Its usual step is the one given, or else one that is safe for all the pendulums
/// that have none of their own.
[[nodiscard]] Steps choose_steps(const Scene& scene, const Context& context);

/// Throws if the motion needs more steps of this length than the limit allows.
void check_step_count(const Scene& scene, double step, const Location& where);

/// The longest halving of `step` that takes eight or more to each cycle of the drive.
[[nodiscard]] double step_for_drive(const System& system, double step);

/// "try step = 0.001 under [physics]", or under the pendulum's own table if its step is given there.
[[nodiscard]] std::string step_advice(const Pendulum& pendulum, double step);

/// The fault of a motion that stopped being finite at `time`, with a step that would do.
[[nodiscard]] RunError divergence(const Stepping& stepping, const State& start, const Location& where,
                                  double time, const Context& context);

}  // namespace pendula
