#pragma once

#include <array>
#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "physics/chain/forces/drag.hpp"
#include "physics/chain/forces/gravity.hpp"
#include "physics/chain/forces/joint_friction.hpp"
#include "physics/chain/forces/quadratic_drag.hpp"
#include "physics/chain/forces/shake.hpp"
#include "physics/chain/forces/torque.hpp"

namespace pendula {

/// One force of every kind. By default only gravity acts.
class Forces {
  /// Terms and powers are summed in this order, so a new kind goes last.
  using Kinds = std::tuple<Gravity, Torque, Drag, Shake, JointFriction, QuadraticDrag>;

 public:
  static constexpr std::size_t count = std::tuple_size_v<Kinds>;

  Forces() = default;
  Forces(double gravity) { get<Gravity>().acceleration = gravity; }

  template <Force F>
  [[nodiscard]] F& get() {
    return std::get<F>(all_);
  }
  template <Force F>
  [[nodiscard]] const F& get() const {
    return std::get<F>(all_);
  }

  /// Calls visit(force, its position) for each kind.
  template <class Visit>
  void for_each(const Visit& visit) const {
    std::size_t index = 0;
    std::apply([&](const Force auto&... force) { (visit(force, index++), ...); }, all_);
  }

  /// Calls visit(std::type_identity<kind>(), its position) for each.
  template <class Visit>
  static void for_each_kind(const Visit& visit) {
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      (visit(std::type_identity<std::tuple_element_t<Index, Kinds>>(), Index), ...);
    }
    (std::make_index_sequence<count>());
  }

  /// Whether any with this effect acts.
  [[nodiscard]] bool any(Effect effect) const;
  /// A bit for each kind that acts.
  [[nodiscard]] unsigned acting() const;
  /// Whether gravity's is the only potential, and nothing adds energy.
  [[nodiscard]] bool only_gravity_and_losses() const;
  /// Of those that act, in rad/s.
  [[nodiscard]] double fastest_frequency() const;
  /// Of the first drive that has one, even at no amplitude, or else 0.
  [[nodiscard]] double drive_frequency() const;
  /// The effective gravity with every drive at this phase of its wave.
  [[nodiscard]] Field<double> field(double wave) const;
  [[nodiscard]] const Kinds& fields() const { return all_; }

  /// Makes every drive its strongest at time 0.
  void drop_phases();

  bool operator==(const Forces& other) const;

 private:
  Kinds all_;
};

/// For each kind of force that acts and drives, the cosine of its phase.
template <class Scalar>
using Waves = std::array<Scalar, Forces::count>;

[[nodiscard]] Waves<double> waves_at(const Forces& forces, double time);

}  // namespace pendula
