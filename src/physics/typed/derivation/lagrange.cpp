#include "physics/typed/derivation/lagrange.hpp"

#include <algorithm>

#include "expressions/derivative.hpp"

namespace pendula {

Rewriting at_rest(Graph& graph, const Equations& equations) {
  std::unordered_map<NodeId, NodeId> zeros;
  for (std::size_t i = 0; i < equations.layout.second_order; ++i)
    zeros[equations.state[equations.layout.rate(i)]] = Graph::zero;
  return substitution(graph, tag::rate, std::move(zeros));
}

Lagrange::Lagrange(Equations& equations, std::function<Symbol(std::size_t)> rate_of,
                   std::function<void()> on_control)
    : equations_(equations), rate_of_(std::move(rate_of)), on_control_(std::move(on_control)) {
  for (std::size_t i = 0; i < count_; ++i) {
    by_coordinate_.push_back(partial_derivative(equations.graph, equations.state[i]));
    by_rate_.push_back(partial_derivative(equations.graph, equations.state[equations.layout.rate(i)]));
  }
}

Rewriting Lagrange::by_time(Tags tags) {
  return derivative(equations_.graph, tags, [this](NodeId input) {
    Graph& graph = equations_.graph;
    const auto position = static_cast<std::size_t>(graph[input].number);
    switch (graph[input].tags) {
      case tag::coordinate: return equations_.state[equations_.layout.rate(position)];
      case tag::first_order: return rate_of_(position).id;
      case tag::rate: return graph.input(equations_.layout.rate(position), tag::acceleration);
      case tag::control: on_control_(); return Graph::zero;
      default: return Graph::one;
    }
  });
}

Symbol Lagrange::momentum(const Terms& terms, std::size_t coordinate) {
  Symbol sum = symbol(Graph::zero);
  for (const auto& [inertia, position] : terms.freedoms)
    sum += inertia * (coasting_(position) * by_coordinate_[coordinate](position));
  return collect_(sum) + by_rate_[coordinate](terms.extra);
}

Symbol Lagrange::potential_energy(const Terms& terms) {
  Symbol carried = symbol(Graph::zero);
  for (const auto& [inertia, position] : terms.freedoms)
    carried += (0.5 * inertia) * (carried_(position) * carried_(position));
  return terms.gravity - collect_(carried) - at_rest(equations_.graph, equations_)(terms.extra);
}

Symbol Lagrange::kinetic_energy(const Terms& terms) {
  Symbol sum = symbol(Graph::zero);
  for (const auto& [inertia, position] : terms.freedoms)
    sum += (0.5 * inertia) * (moved_(position) * moved_(position));
  sum = collect_(sum);
  if ((terms.extra.tags() & tag::rate) == 0) return sum;
  for (std::size_t i = 0; i < count_; ++i)
    sum += symbol(equations_.state[equations_.layout.rate(i)]) * by_rate_[i](terms.extra);
  return sum - (terms.extra - at_rest(equations_.graph, equations_)(terms.extra));
}

// For a body, d/dt ∂T/∂q̇ − ∂T/∂q is (m a + ṁ v) · ∂r/∂q − ½ v² ∂m/∂q, which is far smaller than the
// derivatives of its kinetic energy. Here it is without the coordinates' accelerations.
Symbol Lagrange::own_force(const Terms& terms, std::size_t coordinate) {
  Rewriting& slope = by_coordinate_[coordinate];
  Symbol inertial = slope(terms.gravity);
  for (const auto& [inertia, position] : terms.freedoms) {
    if (slope(position).is_zero() && slope(inertia).is_zero()) continue;
    const Symbol velocity = coasting_(position);
    if (!slope(position).is_zero())
      inertial += (inertia * coasting_(velocity) + coasting_(inertia) * velocity) * slope(position);
    inertial -= (0.5 * slope(inertia)) * (velocity * velocity);
  }
  return slope(terms.extra) - coasting_(by_rate_[coordinate](terms.extra)) - collect_(inertial);
}

void Lagrange::find_mass_matrix(const Terms& terms) {
  symmetric_ = std::ranges::none_of(
      terms.freedoms, [&](const Freedom& one) { return (carried_(one.position).tags() & tag::rate) != 0; });
  std::vector<NodeId>& matrix = equations_.mass_matrix;
  matrix.resize(count_ * count_);
  for (std::size_t i = 0; i < count_; ++i) {
    for (std::size_t j = 0; j < (symmetric_ ? i + 1 : count_); ++j) {
      Symbol sum = symbol(Graph::zero);
      for (const auto& [inertia, position] : terms.freedoms)
        sum += inertia * (by_coordinate_[i](position) *
                          (symmetric_ ? by_coordinate_[j](position) : by_rate_[j](coasting_(position))));
      matrix[i * count_ + j] = (collect_(sum) + by_rate_[j](by_rate_[i](terms.extra))).id;
      if (symmetric_) matrix[j * count_ + i] = matrix[i * count_ + j];
    }
  }
}

// Gaussian elimination. A mass matrix is positive definite, so no rows need change places.
void Lagrange::solve(const Terms& terms) {
  find_mass_matrix(terms);
  std::vector<Symbol> right;
  for (std::size_t i = 0; i < count_; ++i) {
    equations_.own_forces.push_back(own_force(terms, i).id);
    right.push_back(symbol(equations_.own_forces[i]) + symbol(equations_.applied_forces[i]));
  }
  std::vector<Symbol> matrix(count_ * count_);
  std::ranges::transform(equations_.mass_matrix, matrix.begin(), [&](NodeId id) { return symbol(id); });
  const auto at = [&](std::size_t row, std::size_t column) -> Symbol& {
    return matrix[row * count_ + column];
  };
  const auto over_pivot = [&](Symbol value, std::size_t k) {
    // Division is slow, so a pivot that is constant, or that many rows need, is inverted once.
    return at(k, k).tags() == 0 || k + 1 < count_ ? value * (symbol(Graph::one) / at(k, k))
                                                  : value / at(k, k);
  };

  for (std::size_t k = 0; k < count_; ++k) {
    equations_.pivots.push_back(at(k, k).id);
    for (std::size_t i = k + 1; i < count_; ++i) {
      const Symbol factor = over_pivot(at(symmetric_ ? k : i, symmetric_ ? i : k), k);
      for (std::size_t j = symmetric_ ? i : k + 1; j < count_; ++j) at(i, j) -= factor * at(k, j);
      right[i] -= factor * right[k];
    }
  }
  equations_.accelerations.resize(count_);
  for (std::size_t k = count_; k-- > 0;) {
    for (std::size_t j = k + 1; j < count_; ++j) right[k] -= at(k, j) * symbol(equations_.accelerations[j]);
    equations_.accelerations[k] = over_pivot(right[k], k).id;
  }
}

Symbol Lagrange::on_motion(Symbol value) {
  std::unordered_map<NodeId, NodeId> solved;
  for (std::size_t i = 0; i < count_; ++i)
    solved[equations_.graph.input(equations_.layout.acceleration(i), tag::acceleration)] =
        equations_.accelerations[i];
  return substitution(equations_.graph, tag::acceleration, std::move(solved))(value);
}

// Σ Q q̇ − ∂L/∂t does not use the equations of motion, so the balance of energy checks them too.
Symbol Lagrange::power(const Terms& terms) {
  Symbol bodies = -terms.gravity;
  for (const auto& [inertia, position] : terms.freedoms)
    bodies += (0.5 * inertia) * (coasting_(position) * coasting_(position));
  if (((bodies + terms.extra).tags() & tag::first_order) != 0)
    return on_motion(whole_(symbol(equations_.kinetic) + symbol(equations_.potential)));
  Symbol sum = -collect_(carried_(bodies)) - carried_(terms.extra);
  for (std::size_t i = 0; i < count_; ++i)
    sum += symbol(equations_.applied_forces[i]) * symbol(equations_.state[equations_.layout.rate(i)]);
  return sum;
}

}  // namespace pendula
