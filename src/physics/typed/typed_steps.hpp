#pragma once

#include <functional>

#include "physics/scheme.hpp"
#include "physics/typed/typed_model.hpp"

namespace pendula {

// A whole step is one program, so that it runs on doubles and on lanes with no code of its own for either.

/// The outputs of one of the routines for a step, in a copy of the model's graph.
[[nodiscard]] std::vector<NodeId> step_nodes(const TypedModel& model, Routine routine, Graph& graph);

/// The constants of each of many states.
using ConstantsOf = std::function<const std::vector<double>&(std::size_t member)>;

/// Up to this many states go through a program together, and its registers still fit the processor's cache.
constexpr std::size_t typed_block = 64;

/// Gives an evaluator the constants of `count` members from `first` on, and sets it up. Spare lanes get the
/// last's.
void set_constants(Evaluator& evaluator, const InputLayout& layout, const ConstantsOf& constants_of,
                   std::size_t first, std::size_t count);

/// See System::advance_rows(). With `shared`, all the members have the same constants.
void advance_typed(const TypedModel& model, const ConstantsOf& constants_of, bool shared, Scheme scheme,
                   StepRange steps, Rows rows, double* history, InstructionSet set);

/// Steps of RK4 from any time, and of any length.
class FreeStepper {
 public:
  explicit FreeStepper(const TypedValues& values)
      : values_(&values), increments_(values, Routine::increments) {}

  /// What a step adds to each free number of a state.
  Evaluation& increments(std::span<const double> state, double time, double step);
  [[nodiscard]] State after(State state, double time, double step);

 private:
  const TypedValues* values_;
  Evaluation increments_;
};

}  // namespace pendula
