#pragma once

#include <array>
#include <deque>
#include <memory>
#include <optional>
#include <span>

#include "base/lazy.hpp"
#include "expressions/program.hpp"
#include "physics/offers.hpp"
#include "physics/typed/derivation/equations.hpp"

namespace pendula {

/// The programs of a typed pendulum, each with its outputs.
enum class Routine {
  /// The state after a step.
  rk4,
  euler,
  semi_implicit_euler,
  /// What a step of RK4 adds to the state.
  increments,
  /// For each coordinate.
  rates,
  accelerations,
  /// x, y and z of each bob.
  places,
  velocities,
  /// For each bob: its place, anchor and end, and its angle.
  poses,
  /// For each bob: its acceleration, mass and weight.
  loads,
  /// Kinetic and potential.
  energy,
  /// The part of the potential that is the bobs' m g y.
  gravity_potential,
  power,
  dissipation,
  momenta,
  /// The pivots, and then the diagonal of the mass matrix.
  pivots,
  /// Of the waves in time that drive it.
  frequencies,
  start,
  /// The energy, the written potential and the momenta, and then TypedModel::switches.
  jumps,
  /// At rest: the forces, the mass matrix, and the forces' derivatives by each coordinate and by each rate.
  small_swings,
  /// The rates and the accelerations, the mass matrix, the power and the dissipation, and each event's `when`
  /// and rate.
  mechanism,
  /// With no coordinate accelerating. For each event: its levers and acceleration.
  event_rows,
  /// The same for the last bob: its place, velocity and acceleration, and its velocity for each coordinate's.
  tip,
  /// For each event, the free numbers of the state after it.
  event_states,
  /// In the open loop: Equations::regulator; and the rate of each free number of a state, and its derivatives
  /// by each of them and by the input.
  regulator,
  linearised
};

/// All that the members of a typed pendulum share, whatever their parameters. Threads may share it.
class TypedModel {
 public:
  explicit TypedModel(Apparatus written);

  const Apparatus apparatus;
  const std::string key;
  /// With a regulator's input left open.
  const std::optional<Equations> open_loop;
  const Equations equations;
  const InputLayout& layout = equations.layout;
  /// The first term of its motion that has a corner or a jump.
  std::optional<Roughness> roughness;
  /// The nodes at whose jumps the energy or a momentum could jump.
  std::vector<NodeId> switches;
  /// Whether the time comes into its motion only through those waves.
  bool only_waves_of_time = false;

  /// Each is compiled when it is first used.
  [[nodiscard]] const Program& program(Routine routine) const;
  /// For any nodes of `equations`.
  [[nodiscard]] Program program_for(std::span<const NodeId> nodes) const {
    return {equations.graph, nodes, layout.size(), Program::Sines::quick};
  }
  /// The rate of each number of a state, as far as they are free.
  [[nodiscard]] std::vector<NodeId> flow() const;

 private:
  [[nodiscard]] Program compile(Routine routine) const;

  std::vector<NodeId> waves_;
  std::array<Lazy<Program>, static_cast<std::size_t>(Routine::linearised) + 1> programs_;
};

/// A typed model with values for its constants.
struct TypedValues {
  std::shared_ptr<const TypedModel> model;
  std::vector<double> constants;
};

/// One program of a typed pendulum, ready to run on single states. One thread may use it.
class Evaluation {
 public:
  Evaluation(const TypedValues& values, const Program& program)
      : evaluator_(program), layout_(&values.model->layout), outputs_(program.outputs.size()) {
    std::copy(values.constants.begin(), values.constants.end(), evaluator_.input(layout_->constant(0)));
    evaluator_.set_up();
  }
  Evaluation(const TypedValues& values, Routine routine)
      : Evaluation(values, values.model->program(routine)) {}

  /// `first` is the coordinates, and perhaps then the rates. Any memory after those is left out.
  Evaluation& at(std::span<const double> first, double time, std::span<const double> accelerations = {}) {
    std::copy_n(first.begin(), std::min(first.size(), 2 * layout_->coordinates), evaluator_.input(0));
    std::copy(accelerations.begin(), accelerations.end(), evaluator_.input(layout_->acceleration(0)));
    *evaluator_.input(layout_->time()) = time;
    evaluator_.run();
    return *this;
  }

  [[nodiscard]] double operator[](std::size_t output) const { return *evaluator_.output(output); }
  [[nodiscard]] Vec3 point(std::size_t first) const {
    return {{(*this)[first], (*this)[first + 1]}, (*this)[first + 2]};
  }
  [[nodiscard]] std::vector<double> all() const {
    std::vector<double> values(outputs_);
    for (std::size_t i = 0; i < outputs_; ++i) values[i] = (*this)[i];
    return values;
  }
  [[nodiscard]] Evaluator& evaluator() { return evaluator_; }

 private:
  Evaluator evaluator_;
  const InputLayout* layout_;
  std::size_t outputs_;
};

/// Sets the rates of a state's first-order variables.
void complete_state(const TypedValues& values, State& state, double time);

}  // namespace pendula
