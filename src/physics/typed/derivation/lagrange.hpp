#pragma once

#include <functional>
#include <vector>

#include "expressions/collector.hpp"
#include "physics/typed/derivation/equations.hpp"

namespace pendula {

/// Lagrange's mechanics on a graph. It knows nothing of a scene's names.
class Lagrange {
 public:
  /// One way for a body to move: along an axis with its mass, or round with its moment of inertia.
  struct Freedom {
    Symbol inertia;
    Symbol position;
  };

  /// L is the freedoms' kinetic energy, less `gravity`, plus `extra`.
  struct Terms {
    std::vector<Freedom> freedoms;
    Symbol gravity;
    Symbol extra;
  };

  /// `rate_of` gives a first-order variable's rate, and is asked only when that is needed. `on_control` is
  /// called if a regulator's input would have to be differentiated.
  Lagrange(Equations& equations, std::function<Symbol(std::size_t coordinate)> rate_of,
           std::function<void()> on_control);
  Lagrange(const Lagrange&) = delete;

  /// The whole derivative by time. The coordinates' accelerations in it are inputs.
  Symbol rate_of_change(Symbol value) { return whole_(value); }

  [[nodiscard]] Symbol momentum(const Terms& terms, std::size_t coordinate);
  /// The two parts of Σ p q̇ − L. See Equations::potential.
  [[nodiscard]] Symbol potential_energy(const Terms& terms);
  [[nodiscard]] Symbol kinetic_energy(const Terms& terms);

  /// Fills in the mass matrix, the system's own forces, the pivots and the accelerations, from the applied
  /// forces.
  void solve(const Terms& terms);
  /// The rate of change of the energy, once that is solved.
  [[nodiscard]] Symbol power(const Terms& terms);
  /// With the accelerations that were solved for, in place of those that are inputs.
  [[nodiscard]] Symbol on_motion(Symbol value);

 private:
  [[nodiscard]] Symbol symbol(NodeId id) const { return {&equations_.graph, id}; }
  [[nodiscard]] Rewriting by_time(Tags tags);
  [[nodiscard]] Symbol own_force(const Terms& terms, std::size_t coordinate);
  void find_mass_matrix(const Terms& terms);

  Equations& equations_;
  std::size_t count_ = equations_.layout.second_order;
  std::function<Symbol(std::size_t)> rate_of_;
  std::function<void()> on_control_;
  Collector collect_{equations_.graph};
  /// Derivatives by time: whole, with no accelerations, through the coordinates alone, and through all else.
  Rewriting whole_ = by_time(tag::time | tag::state | tag::control);
  Rewriting coasting_ = by_time(tag::time | tag::coordinate | tag::first_order | tag::control);
  Rewriting moved_ = by_time(tag::coordinate);
  Rewriting carried_ = by_time(tag::time | tag::first_order);
  std::vector<Rewriting> by_coordinate_;
  std::vector<Rewriting> by_rate_;
  /// Whether the mass matrix is symmetric. It is not if a support moves at a speed that depends on a rate.
  bool symmetric_ = true;
};

/// Puts 0 in place of every coordinate's rate.
[[nodiscard]] Rewriting at_rest(Graph& graph, const Equations& equations);

}  // namespace pendula
