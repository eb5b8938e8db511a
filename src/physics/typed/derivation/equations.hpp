#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "expressions/graph.hpp"
#include "physics/typed/apparatus.hpp"

namespace pendula {

namespace tag {
constexpr Tags time = 1U << 0U;
constexpr Tags coordinate = 1U << 1U;
constexpr Tags first_order = 1U << 2U;
constexpr Tags rate = 1U << 3U;
constexpr Tags acceleration = 1U << 4U;
constexpr Tags control = 1U << 5U;
constexpr Tags state = coordinate | first_order | rate;
}  // namespace tag

/// Where each input of a typed pendulum's graph is. They start with a state, and then its accelerations. A
/// first-order variable counts as a coordinate whose rate follows from the rest of the state.
struct InputLayout {
  /// The coordinates that have inertia come first, and then the first-order variables.
  std::size_t second_order = 0;
  std::size_t coordinates = 0;
  /// The scene's parameters, gravity, and a regulator's gains.
  std::size_t constants = 0;

  [[nodiscard]] std::size_t rate(std::size_t i) const { return coordinates + i; }
  [[nodiscard]] std::size_t acceleration(std::size_t i) const { return 2 * coordinates + i; }
  /// A step also has the times of its middle and its end, in the next two.
  [[nodiscard]] std::size_t time() const { return 3 * coordinates; }
  [[nodiscard]] std::size_t step() const { return time() + 3; }
  [[nodiscard]] std::size_t control() const { return time() + 4; }
  [[nodiscard]] std::size_t constant(std::size_t i) const { return time() + 5 + i; }
  [[nodiscard]] std::size_t size() const { return constant(constants); }
  /// The numbers of a state that can be chosen freely, which are its first.
  [[nodiscard]] std::size_t free() const { return coordinates + second_order; }
};

using NodePoint = std::array<NodeId, 3>;

/// All that is derived from an Apparatus, as nodes of one graph.
struct Equations {
  struct Body {
    NodePoint place{};
    NodePoint velocity{};
    /// In terms of the accelerations that are inputs, so that it holds for a measured motion too.
    NodePoint acceleration{};
    NodePoint anchor{};
    NodePoint end{};
    NodeId angle = 0;
    NodeId mass = 0;
    NodeId weight = 0;
  };

  struct Event {
    NodeId when = 0;
    /// Its rate, on the motion.
    NodeId rate = 0;
    /// If it depends on no rate: its rate for each unit of each coordinate's, and its acceleration in terms
    /// of theirs.
    std::vector<NodeId> levers;
    NodeId acceleration = 0;
    /// Each free number of a state, afterwards.
    std::vector<NodeId> state;
  };

  Graph graph;
  InputLayout layout;
  /// The inputs for a state, and for the time.
  std::vector<NodeId> state;
  NodeId time = 0;

  /// For each coordinate.
  std::vector<std::string> names;
  std::vector<bool> is_angle;
  /// Whether a whole turn of it leaves the potential as it was, too.
  std::vector<bool> is_periodic;
  std::vector<bool> is_length;
  std::vector<NodeId> rates;
  std::vector<NodeId> accelerations;

  /// For those that have inertia: mass_matrix · accelerations = own_forces + applied_forces.
  std::vector<NodeId> mass_matrix;
  std::vector<NodeId> own_forces;
  std::vector<NodeId> applied_forces;
  /// Of the elimination that solves it. The matrix is singular where one of them is zero.
  std::vector<NodeId> pivots;
  std::vector<NodeId> momenta;

  bool has_energy = false;
  /// The part of the energy that is left when no coordinate moves, and the rest.
  NodeId potential = 0;
  NodeId kinetic = 0;
  /// The bobs' m g y, and that with the scene's own terms.
  NodeId gravity_potential = 0;
  NodeId written_potential = 0;
  NodeId power = 0;
  /// The watts that are taken by the part of the forces that is gone at rest.
  NodeId dissipation = 0;
  std::vector<Event> events;

  std::vector<Body> bobs;
  /// The scene's definitions, and a regulator's input.
  std::map<std::string, NodeId> defined;
  /// Of a state, those that the scene gives. They depend only on parameters.
  std::map<std::size_t, NodeId> start;
  /// A regulator's state, and its weights, for each free number of a state; and then its effort.
  std::vector<NodeId> regulator;
  /// Every expression of the scene, each after those that it uses.
  std::vector<std::pair<ExpressionText, NodeId>> sources;
  std::vector<std::string> unused_parameters;
};

/// Lagrange's equations. With `open_loop`, which are these equations with a regulator's input left as an
/// input, that input is the regulator's law. Throws an InputError for what cannot be derived.
[[nodiscard]] Equations derive_equations(const Apparatus& apparatus, const Equations* open_loop = nullptr);

}  // namespace pendula
