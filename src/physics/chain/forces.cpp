#include "physics/chain/forces.hpp"

#include <algorithm>
#include <type_traits>

#include "expressions/trig.hpp"

namespace pendula {

bool Forces::any(Effect effect) const {
  bool found = false;
  for_each(
      [&]<class F>(const F& force, std::size_t) { found = found || (F::effect == effect && force.acts()); });
  return found;
}

unsigned Forces::acting() const {
  unsigned bits = 0;
  for_each([&](const auto& force, std::size_t index) { bits |= force.acts() ? 1U << index : 0; });
  return bits;
}

bool Forces::only_gravity_and_losses() const {
  bool only = true;
  for_each([&]<class F>(const F& force, std::size_t) {
    only = only && (std::is_same_v<F, Gravity> || F::effect == Effect::dissipates || !force.acts());
  });
  return only;
}

double Forces::fastest_frequency() const {
  double fastest = 0;
  for_each([&](const auto& force, std::size_t) {
    if (force.acts()) fastest = std::max(fastest, force.frequency());
  });
  return fastest;
}

double Forces::drive_frequency() const {
  double first = 0;
  for_each([&]<class F>(const F& force, std::size_t) {
    if (F::effect == Effect::drives && first == 0) first = force.frequency();
  });
  return first;
}

Field<double> Forces::field(double wave) const {
  Field<double> sum{0, 0};
  for_each([&]<class F>(const F& force, std::size_t) {
    if constexpr (F::stage == Stage::effective_gravity) {
      if (force.acts()) F::add_term(force.parameters().data(), wave, sum);
    }
  });
  return sum;
}

bool Forces::operator==(const Forces& other) const {
  bool same = true;
  for_each([&]<class F>(const F& force, std::size_t) {
    same = same && std::ranges::equal(force.parameters(), other.get<F>().parameters());
  });
  return same;
}

void Forces::drop_phases() {
  for_each_kind([&]<class F>(std::type_identity<F>, std::size_t) {
    if constexpr (F::effect == Effect::drives) get<F>().phase = 0;
  });
}

Waves<double> waves_at(const Forces& forces, double time) {
  Waves<double> waves{};
  forces.for_each([&]<class F>(const F& force, std::size_t index) {
    if constexpr (F::effect == Effect::drives) {
      if (force.acts()) waves[index] = sin_cos(force.frequency() * time + force.phase).cos;
    }
  });
  return waves;
}

}  // namespace pendula
