#include "motion/placed_motion.hpp"

#include <algorithm>

namespace pendula {
namespace {

Trajectory wrap_integration(const Context& /*context*/, const Stepping& stepping,
                            const Cached<Integration>& integration) {
  return {stepping, integration.value};
}

double observed(std::size_t observable, const PlacedMotion& placed, const Instant& now) {
  return now.system.structure().observables[observable].value({now, placed.pivot, placed.energy_zero});
}

/// `now` is the subject's state, if it has one.
double value_of_signal(const Signal& signal, double time, const Instant* now) {
  return signal.quantity.value([&](const Quantity& term) {
    const auto& [owner, observable] = signal.terms[&term - signal.quantity.terms().data()];
    if (term.of == Quantity::Of::clock) return time;
    if (term.of == Quantity::Of::pair)
      return norm(now->points().back() - signal.other->trajectory->points_at(time).back());
    return owner ? observed(observable, *owner, {*owner->trajectory, time})
                 : observed(observable, *signal.subject, *now);
  });
}

}  // namespace

Cached<Trajectory> trajectory_of(const Stepping& stepping, const Cached<Integration>& integration) {
  return CachedFunction("trajectory", keep::nowhere, wrap_integration)({}, stepping, integration);
}

double Signal::operator()(double time) const {
  return subject ? in({*subject->trajectory, time}) : value_of_signal(*this, time, nullptr);
}

double Signal::in(const Instant& now) const {
  return value_of_signal(*this, now.time, subject ? &now : nullptr);
}

double Signal::known_until() const {
  double until = INFINITY;
  const auto include = [&](const PlacedMotion* one) {
    until = one != nullptr ? std::min(until, one->known_until) : until;
  };
  include(subject.get());
  include(other.get());
  for (std::size_t i = 0; i < terms.size(); ++i) {
    if (quantity.terms()[i].of != Quantity::Of::clock) include(terms[i].owner.get());
  }
  return until;
}

}  // namespace pendula
