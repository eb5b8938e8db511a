#include "physics/typed/typed_steps.hpp"

#include <algorithm>
#include <utility>

namespace pendula {
namespace {

using Symbols = std::vector<Symbol>;

struct StepBuilder {
  const TypedModel& model;
  Graph& graph;
  Symbol step{&graph, graph.input(model.layout.step(), 0)};
  Symbols start = symbols(std::span(model.equations.state).first(model.layout.free()));

  [[nodiscard]] Symbols symbols(std::span<const NodeId> ids) const {
    Symbols all(ids.size());
    std::ranges::transform(ids, all.begin(), [&](NodeId id) { return Symbol{&graph, id}; });
    return all;
  }

  /// The rates of the free numbers in another state, at the step's start (0), middle (1) or end (2).
  [[nodiscard]] Symbols slopes(const Symbols& state, std::size_t moment) const {
    std::unordered_map<NodeId, NodeId> there{
        {model.equations.time, graph.input(model.layout.time() + moment, tag::time)}};
    for (std::size_t i = 0; i < state.size(); ++i) there[start[i].id] = state[i].id;
    Rewriting moved = substitution(graph, tag::time | tag::state, std::move(there));
    Symbols all = symbols(model.flow());
    for (Symbol& slope : all) slope = moved(slope);
    return all;
  }

  [[nodiscard]] Symbols along(const Symbols& slope, Symbol lead) const {
    Symbols state = start;
    for (std::size_t i = 0; i < state.size(); ++i) state[i] += lead * slope[i];
    return state;
  }

  /// k₁ + 2 k₂ + 2 k₃ + k₄.
  [[nodiscard]] Symbols rk4_sums() const {
    Symbols slope = symbols(model.flow());
    Symbols sums = slope;
    for (const std::size_t moment : {1, 1, 2}) {
      slope = slopes(along(slope, moment == 1 ? 0.5 * step : step), moment);
      for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += (moment == 1 ? 2.0 : 1.0) * slope[i];
    }
    return sums;
  }

  [[nodiscard]] Symbols after(Routine routine) const {
    const InputLayout& layout = model.layout;
    Symbols state = routine == Routine::rk4 ? along(rk4_sums(), step / step.number(6))
                                            : along(symbols(model.flow()), step);
    // The semi-implicit kind moves the coordinates at the new rates.
    for (std::size_t i = 0; routine == Routine::semi_implicit_euler && i < layout.second_order; ++i)
      state[i] = start[i] + step * state[layout.rate(i)];
    if (layout.second_order == layout.coordinates) return state;
    const Symbols last = slopes(state, 2);
    for (std::size_t i = layout.second_order; i < layout.coordinates; ++i) state.push_back(last[i]);
    return state;
  }
};

/// Spare lanes repeat the last value, since zeros could be slow to compute with, as 0 / 0 is.
void fill_lanes(double* lanes, std::size_t width, const double* values, std::size_t count) {
  std::fill(std::copy_n(values, count, lanes), lanes + width, values[count - 1]);
}

}  // namespace

std::vector<NodeId> step_nodes(const TypedModel& model, Routine routine, Graph& graph) {
  const StepBuilder builder{model, graph};
  std::vector<NodeId> all;
  for (const Symbol one : routine == Routine::increments ? builder.rk4_sums() : builder.after(routine))
    all.push_back((routine == Routine::increments ? builder.step / one.number(6) * one : one).id);
  return all;
}

void set_constants(Evaluator& evaluator, const InputLayout& layout, const ConstantsOf& constants_of,
                   std::size_t first, std::size_t count) {
  for (std::size_t lane = 0; lane < evaluator.width(); ++lane) {
    const std::vector<double>& constants = constants_of(first + std::min(lane, count - 1));
    for (std::size_t i = 0; i < constants.size(); ++i)
      evaluator.input(layout.constant(i))[lane] = constants[i];
  }
  evaluator.set_up();
}

void advance_typed(const TypedModel& model, const ConstantsOf& constants_of, bool shared, Scheme scheme,
                   StepRange steps, Rows rows, double* history, InstructionSet set) {
  if (steps.count == 0) return;
  const InputLayout& layout = model.layout;
  const std::size_t size = 2 * layout.coordinates;
  const Routine routine = scheme.method == Method::euler                 ? Routine::euler
                          : scheme.method == Method::semi_implicit_euler ? Routine::semi_implicit_euler
                                                                         : Routine::rk4;
  const bool timed = (model.equations.graph.tags_of(model.flow()) & tag::time) != 0;
  Evaluator evaluator(model.program(routine), std::min(rows.count, typed_block), set);
  const std::size_t width = evaluator.width();
  std::fill_n(evaluator.input(layout.step()), width, scheme.step);

  for (std::size_t first = 0; first < rows.count; first += width) {
    const std::size_t count = std::min(width, rows.count - first);
    if (first == 0 || !shared) set_constants(evaluator, layout, constants_of, first, count);
    const auto store = [&](double* to) {
      for (std::size_t i = 0; i < size; ++i)
        std::copy_n(evaluator.input(i), count, to + i * rows.stride + first);
    };
    for (std::size_t i = 0; i < size; ++i)
      fill_lanes(evaluator.input(i), width, rows.values + i * rows.stride + first, count);
    for (std::int64_t k = 0; k < steps.count; ++k) {
      for (std::size_t moment = 0; timed && moment < 3; ++moment)
        std::fill_n(evaluator.input(layout.time() + moment), width,
                    (static_cast<double>(steps.first + k) + 0.5 * static_cast<double>(moment)) * scheme.step);
      evaluator.run();
      for (std::size_t i = 0; i < size; ++i) std::copy_n(evaluator.output(i), width, evaluator.input(i));
      if (history != nullptr) store(history + size * k * rows.stride);
    }
    store(rows.values);
  }
}

Evaluation& FreeStepper::increments(std::span<const double> state, double time, double step) {
  const InputLayout& layout = values_->model->layout;
  Evaluator& evaluator = increments_.evaluator();
  if (std::exchange(*evaluator.input(layout.step()), step) != step) evaluator.set_up();
  *evaluator.input(layout.time() + 1) = time + step / 2;
  *evaluator.input(layout.time() + 2) = time + step;
  return increments_.at(state, time);
}

State FreeStepper::after(State state, double time, double step) {
  const Evaluation& added = increments(state, time, step);
  for (std::size_t i = 0; i < values_->model->layout.free(); ++i) state[i] += added[i];
  return state;
}

}  // namespace pendula
