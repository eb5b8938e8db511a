#include "expressions/program.hpp"

#include <algorithm>

namespace pendula {
namespace {

using Form = Instruction::Form;

/// Instructions in order, with nodes in place of registers.
std::vector<Instruction> instructions_for(const Graph& graph, std::span<const NodeId> wanted,
                                          Program::Sines sines) {
  const std::vector<NodeId> needed = graph.needed_by(wanted);
  std::vector<unsigned> uses(graph.size());
  for (const NodeId id : wanted) uses[id] = 2;
  for (const NodeId id : needed) {
    for (const NodeId operand : graph[id].operands) ++uses[operand];
  }
  const auto is_lone_product = [&](NodeId id) {
    return graph[id].op == Op::multiply && uses[id] == 1 && graph[id].tags != 0;
  };

  std::vector<Instruction> all;
  std::unordered_map<NodeId, std::size_t> sines_of;
  std::vector<bool> fused(graph.size());
  for (const NodeId id : needed) {
    const Op op = graph[id].op;
    const auto [a, b, c] = graph[id].operands;
    if (sines == Program::Sines::quick && (op == Op::sin || op == Op::cos)) {
      const auto [entry, is_new] = sines_of.try_emplace(a, all.size());
      if (is_new) all.push_back({Form::sin_cos, op, Graph::zero, a, Graph::zero});
      (op == Op::sin ? all[entry->second].to : all[entry->second].b) = id;
    } else if ((op == Op::add || op == Op::subtract) && (is_lone_product(a) || is_lone_product(b))) {
      const bool second = is_lone_product(b);
      const auto factors = graph[second ? b : a].operands;
      const Form form = op == Op::add ? Form::product_plus
                        : second      ? Form::minus_product
                                      : Form::product_minus;
      all.push_back({form, op, id, factors[0], factors[1], second ? a : b});
      fused[second ? b : a] = true;
    } else {
      all.push_back({Form::plain, op, id, a, b, c});
    }
  }
  std::erase_if(all, [&](const Instruction& one) { return fused[one.to]; });
  return all;
}

}  // namespace

Program::Program(const Graph& graph, std::span<const NodeId> wanted, std::size_t inputs, Sines sines)
    : registers(inputs + 1) {
  const std::vector<Instruction> all = instructions_for(graph, wanted, sines);
  std::vector<std::size_t> last_use(graph.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    for (const NodeId operand : {all[i].a, all[i].b, all[i].c}) last_use[operand] = i;
  }
  for (const NodeId id : wanted) last_use[id] = all.size();

  // A register is used again once its value is not needed, so that they all stay in the processor's cache.
  std::vector<std::uint32_t> place_of(graph.size());
  std::vector<std::uint32_t> free;
  const auto take = [&](NodeId id) {
    if (graph[id].tags == 0 || free.empty()) return place_of[id] = static_cast<std::uint32_t>(registers++);
    place_of[id] = free.back();
    free.pop_back();
    return place_of[id];
  };
  const auto unwanted = static_cast<std::uint32_t>(inputs);
  for (std::size_t i = 0; i < all.size(); ++i) {
    const auto [form, op, id, a, b, c] = all[i];
    if (op == Op::input) place_of[id] = static_cast<std::uint32_t>(graph[id].number);
    if (op == Op::number) numbers.emplace_back(take(id), graph[id].number);
    if (op == Op::input || op == Op::number) continue;

    Instruction placed{form, op, 0, place_of[a], place_of[b], place_of[c]};
    for (const NodeId operand : {a, form == Form::sin_cos ? a : b, c}) {
      if (last_use[operand] != i || graph[operand].tags == 0 || graph[operand].op == Op::input) continue;
      free.push_back(place_of[operand]);
      last_use[operand] = all.size();
    }
    placed.to = id == Graph::zero ? unwanted : take(id);
    if (form == Form::sin_cos) placed.b = b == Graph::zero ? unwanted : take(b);
    ((graph[a].tags | graph[id].tags) == 0 ? setup : body).push_back(placed);
  }
  for (const NodeId id : wanted) outputs.push_back(place_of[id]);
}

}  // namespace pendula
