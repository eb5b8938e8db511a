#include "physics/energy.hpp"

#include <algorithm>
#include <cmath>

#include "physics/hermite.hpp"

namespace pendula {

double energy_offset(std::optional<double> zero, Vec2 pivot, const Energetics& energetics) {
  const double height = zero.value_or(-INFINITY);
  if (std::isinf(height)) return height > 0 ? -energetics.resting_potential() : 0;
  return energetics.weight() * (pivot.y - height);
}

RateForEnergy rate_for_energy(const Energetics& energetics, State state, std::size_t coordinate,
                              double total) {
  // The energy is a v² + b v + c.
  const std::span rates = std::span(state).last(state.size() / 2);
  rates[coordinate] = 0;
  const double c = energetics.energy(state, 0).total();
  double b = energetics.momenta(state, 0)[coordinate];
  std::ranges::fill(rates, 0);
  // The momentum that a moving support gives it at rest adds nothing.
  b -= energetics.momenta(state, 0)[coordinate];
  rates[coordinate] = 1;
  const double a = energetics.energy(state, 0).kinetic;
  const double least = c - b * b / (4 * a);
  if (total < least - 1e-14 * (std::abs(least) + std::abs(energetics.resting_potential())))
    return {std::nullopt, least};
  return {std::sqrt(std::max(0.0, total - least) / a) - b / (2 * a), least};
}

EnergyLedger::EnergyLedger(Stepping stepping, const State& start, std::int64_t first_step)
    : stepping_(std::move(stepping)),
      energetics_(stepping_.system->energetics()),
      steps_(first_step),
      last_(stepping_.system->begun(start, static_cast<double>(first_step) * stepping_.step)) {
  if (const Hazards* hazards = stepping_.system->hazards())
    watch_ = hazards->watch(stepping_.step, last_, first_step);
  if (energetics_ == nullptr) return;
  const double time = static_cast<double>(first_step) * stepping_.step;
  const Energy energy = energetics_->energy(last_, time);
  start_energy_ = energy.total();
  scale_ = energy.kinetic + energetics_->energy_scale();
  if (events_ != nullptr) start_energy_ -= events_->work(last_);
  if (events_ != nullptr || energetics_->conservative()) return;
  accelerator_ = stepping_.system->accelerator();
  last_accelerations_ = accelerations(*stepping_.system, start, time);
}

void EnergyLedger::record(const double* state) {
  const std::span now(state, last_.size());
  const Watch::Findings watched = watch_ ? watch_->record(now) : Watch::Findings();
  if (accelerator_) add_work(now);
  work_ += watched.sudden_work;
  ++steps_;
  if (energetics_ != nullptr) {
    const Energy energy = energetics_->energy(now, static_cast<double>(steps_) * stepping_.step);
    discrepancy_ = energy.total() - start_energy_ - work_ - (events_ != nullptr ? events_->work(now) : 0);
    // A user's equations can give any amount of energy, and errors then count against that.
    if (watch_) scale_ = std::max(scale_, energy.kinetic / 2);
  } else if (!std::ranges::all_of(now, [](double value) { return std::isfinite(value); })) {
    discrepancy_ = NAN;
  }
  if (!std::isfinite(discrepancy_) || std::isnan(watched.error)) {
    worst_ = NAN;
  } else {
    worst_ = std::max({worst_, discrepancy_ == 0 ? 0 : std::abs(discrepancy_) / scale_, watched.error});
  }
}

// Simpson's rule over the step, with a Hermite midpoint: of fourth order, like the motion that it checks.
void EnergyLedger::add_work(std::span<const double> now) {
  const double h = stepping_.step;
  const auto time = [&](double share) { return (static_cast<double>(steps_) + share) * h; };
  std::vector<double> slopes(last_accelerations_.size());
  accelerator_(now.data(), time(1), slopes.data());
  State middle(now.size());
  Hermite(0.5, h)(last_, last_accelerations_.data(), now, slopes.data(), middle.data());
  work_ += h / 6 *
           (energetics_->power(last_, time(0)) + 4 * energetics_->power(middle, time(0.5)) +
            energetics_->power(now, time(1)));
  std::ranges::copy(now, last_.begin());
  last_accelerations_ = std::move(slopes);
}

}  // namespace pendula
