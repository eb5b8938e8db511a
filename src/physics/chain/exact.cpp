#include "physics/chain/exact.hpp"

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

  [[nodiscard]] double number() const { return step_->number; }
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
Flow flow_from_model(ChainModel model, const State& start) {
  Flow flow;
  const auto add_angle = [&](double angle, double rate) {
    const NodeId theta = flow.graph.input(flow.variables.size(), 1);
    const NodeId omega = flow.graph.input(flow.variables.size() + 1, 1);
    flow.variables.insert(flow.variables.end(), {{theta, omega, angle}, {omega, Graph::zero, rate}});
    return std::pair(theta, omega);
  };
  const auto wave = [&](Op op, NodeId theta) { return Recorded::of_node(flow.graph.as_written(op, theta)); };

  const Eigen::Index n = model.links();
  Model<Recorded>::Vector omega(n), sin(n), cos(n), alpha(n);
  for (Eigen::Index i = 0; i < n; ++i) {
    const auto [angle, rate] = add_angle(start[i], start[n + i]);
    flow.outputs.push_back(angle);
    flow.watched.push_back(rate);
    omega[i] = Recorded::of_node(rate);
    sin[i] = model.linear() ? Recorded::of_node(angle) : wave(Op::sin, angle);
    cos[i] = model.linear() ? Recorded(1.0) : wave(Op::cos, angle);
  }
  flow.outputs.insert(flow.outputs.end(), flow.watched.begin(), flow.watched.end());
  // A drive's phase is one more angle, which turns at a constant rate.
  model.set_waves([&](const Recorded& frequency, const Recorded& phase) {
    return wave(Op::cos, add_angle(phase.number(), frequency.number()).first);
  });
  model.accelerations(sin, cos, omega, alpha);
  for (Eigen::Index i = 0; i < n; ++i) flow.variables[2 * i + 1].rate = alpha[i].added_to(flow.graph);
  return flow;
}

}  // namespace

Flow flow_of(Chains chains, const State& start) {
  const auto* const* one = std::get_if<const Chain*>(&chains);
  return one != nullptr ? flow_from_model(Model<Recorded>(**one), start)
                        : flow_from_model(CoupledModel<Recorded>(*std::get<const Coupling*>(chains)), start);
}

}  // namespace pendula
