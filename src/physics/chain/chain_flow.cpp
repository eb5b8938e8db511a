#include "physics/chain/chain_flow.hpp"

#include <memory>
#include <optional>

#include "physics/chain/model.hpp"
#include "physics/springs/coupled_model.hpp"

namespace pendula {
namespace {

/// A scalar that computes nothing, but remembers the arithmetic that was done with it.
class Recorded {
 public:
  Recorded() = default;
  explicit Recorded(double number) : Recorded(Step{Op::number, number}) {}
  static Recorded of_node(NodeId node) { return Recorded(Step{Op::input, static_cast<double>(node)}); }

  friend Recorded operator+(const Recorded& a, const Recorded& b) { return a.then(Op::add, b); }
  friend Recorded operator-(const Recorded& a, const Recorded& b) { return a.then(Op::subtract, b); }
  friend Recorded operator*(const Recorded& a, const Recorded& b) { return a.then(Op::multiply, b); }
  friend Recorded operator/(const Recorded& a, const Recorded& b) { return a.then(Op::divide, b); }
  friend Recorded operator-(const Recorded& a) { return a.then(Op::negate, Recorded(0.0)); }
  friend Recorded sqrt(const Recorded& a) { return a.then(Op::sqrt, Recorded(0.0)); }

  /// It can go into only one graph.
  NodeId added_to(Graph& graph) const { return step_->added_to(graph); }

 private:
  struct Step {
    Op op;
    double number = 0;
    std::shared_ptr<Step> left;
    std::shared_ptr<Step> right;
    std::optional<NodeId> node;

    NodeId added_to(Graph& graph) {
      if (op <= Op::input) return op == Op::input ? static_cast<NodeId>(number) : graph.number(number);
      if (!node) node = graph.as_written(op, left->added_to(graph), right->added_to(graph));
      return *node;
    }
  };

  explicit Recorded(Step step) : step_(std::make_shared<Step>(std::move(step))) {}
  [[nodiscard]] Recorded then(Op op, const Recorded& other) const {
    return Recorded(Step{op, 0, step_, other.step_});
  }

  std::shared_ptr<Step> step_;
};

template <class ChainModel>
void add_equations(ChainModel model, Flow& flow) {
  const Eigen::Index n = model.links();
  for (Eigen::Index i = 0; i <= 2 * n; ++i)
    flow.variables.push_back({flow.graph.input(flow.constants.size() + i, 1), Graph::one});
  flow.coordinates = flow.first_watched = n;
  const auto wave = [&](Op op, NodeId angle) { return Recorded::of_node(flow.graph.as_written(op, angle)); };

  Model<Recorded>::Vector omega(n), sin(n), cos(n), alpha(n);
  for (Eigen::Index i = 0; i < n; ++i) {
    const NodeId angle = flow.variables[i].node;
    omega[i] = Recorded::of_node(flow.variables[i].rate = flow.variables[n + i].node);
    sin[i] = model.linear() ? Recorded::of_node(angle) : wave(Op::sin, angle);
    cos[i] = model.linear() ? Recorded(1.0) : wave(Op::cos, angle);
  }
  model.set_waves([&](const Recorded& frequency, const Recorded& phase) {
    return wave(Op::cos,
                (frequency * Recorded::of_node(flow.variables.back().node) + phase).added_to(flow.graph));
  });
  model.accelerations(sin, cos, omega, alpha);
  for (Eigen::Index i = 0; i < n; ++i) flow.variables[n + i].rate = alpha[i].added_to(flow.graph);
}

}  // namespace

Flow flow_of(Chains chains) {
  Flow flow;
  const auto constant = [&](const auto& /*number*/) {
    return Recorded::of_node(flow.constants.emplace_back(flow.graph.input(flow.constants.size(), 0)));
  };
  const auto* const* one = std::get_if<const Chain*>(&chains);
  one != nullptr ? add_equations(Model<Recorded>(**one, constant), flow)
                 : add_equations(CoupledModel<Recorded>(*std::get<const Coupling*>(chains)), flow);
  return flow;
}

std::vector<double> flow_constants_of(const Chain& chain) {
  std::vector<double> values;
  // A model asks for its numbers in the same order, whatever it computes with.
  const Model<double> model(chain, [&](const auto& number) { return values.emplace_back(number(chain)); });
  return values;
}

}  // namespace pendula
