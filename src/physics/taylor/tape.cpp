#include "physics/taylor/tape.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "expressions/derivative.hpp"

namespace pendula {
namespace {

/// Such a node's series comes from that of its derivative, an order behind.
bool is_function(Op op) { return op > Op::sqrt && op != Op::select; }

/// The derivative by time of each variable and function, and all the nodes that those need in turn.
std::vector<NodeId> with_rates(Flow& flow, std::unordered_map<NodeId, NodeId>& rates) {
  std::vector<NodeId> roots;
  for (const auto& [node, rate, start] : flow.variables) {
    rates[node] = rate;
    roots.insert(roots.end(), {node, rate});
  }
  Rewriting rate_of = derivative(
      flow.graph, ~Tags{}, [&](NodeId input) { return rates.at(input); }, PowerRule::same_power);
  for (std::size_t known = 0; known < roots.size();) {
    known = roots.size();
    for (const NodeId id : flow.graph.needed_by(roots)) {
      if (is_function(flow.graph[id].op) && flow.graph[id].tags != 0 && !rates.contains(id))
        roots.push_back(rates[id] = rate_of(id));
    }
  }
  return flow.graph.needed_by(roots);
}

}  // namespace

Reals::Reals(std::size_t count, mpfr_prec_t bits) : values_(count) {
  for (auto& value : values_) {
    mpfr_init2(&value, bits);
    mpfr_set_zero(&value, 1);
  }
}

Reals::~Reals() {
  for (auto& value : values_) mpfr_clear(&value);
}

void Reals::set_precision(mpfr_prec_t bits) {
  for (auto& value : values_) mpfr_prec_round(&value, bits, MPFR_RNDN);
}

Tape::Tape(Flow flow, std::size_t highest_order, mpfr_prec_t bits) : bits_(bits), scratch_(2, bits) {
  std::unordered_map<NodeId, NodeId> rates;
  std::unordered_map<NodeId, double> values(flow.constants.begin(), flow.constants.end());
  for (const auto& [node, rate, start] : flow.variables) values[node] = start;
  for (const NodeId id : with_rates(flow, rates)) {
    const auto [op, operands, number, tags] = flow.graph[id];
    slot_of_[id] = slots_.size();
    Slot& slot = slots_.emplace_back(
        Slot{op,
             {slot_of_.at(operands[0]), slot_of_.at(operands[1]), slot_of_.at(operands[2])},
             tags == 0,
             Reals(highest_order + 1, bits)});
    if (op <= Op::input) {
      mpfr_set_d(slot.coefficients[0], op == Op::number ? number : values.at(id), MPFR_RNDN);
    } else if (slot.constant) {
      compute(slot, 0);
    }
  }
  for (const auto& [node, rate] : rates) slots_[slot_of_.at(node)].rate = slot_of_.at(rate);
}

std::size_t Tape::products() const {
  return std::ranges::count_if(slots_, [&](const Slot& slot) {
    const bool left = !slots_[slot.operands[0]].constant;
    const bool right = !slots_[slot.operands[1]].constant;
    return slot.op == Op::sqrt ? left : right && (slot.op == Op::divide || (slot.op == Op::multiply && left));
  });
}

void Tape::convolve(mpfr_ptr result, Reals& a, Reals& b, std::size_t first, std::size_t order) {
  mpfr_set_zero(result, 1);
  for (std::size_t j = first; j <= order; ++j) {
    mpfr_mul(scratch_[0], a[j], b[order - j], MPFR_RNDN);
    mpfr_add(result, result, scratch_[0], MPFR_RNDN);
  }
}

void Tape::evaluate_function(Slot& slot) {
  static const std::map<Op, int (*)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t)> unary{
      {Op::sin, mpfr_sin},   {Op::cos, mpfr_cos},   {Op::tan, mpfr_tan},
      {Op::asin, mpfr_asin}, {Op::acos, mpfr_acos}, {Op::atan, mpfr_atan},
      {Op::exp, mpfr_exp},   {Op::log, mpfr_log},   {Op::tanh, mpfr_tanh}};
  mpfr_ptr result = slot.coefficients[0];
  mpfr_ptr a = slots_[slot.operands[0]].coefficients[0];
  mpfr_ptr b = slots_[slot.operands[1]].coefficients[0];
  const double before = mpfr_get_d(result, MPFR_RNDN);
  if (const auto found = unary.find(slot.op); found != unary.end()) {
    found->second(result, a, MPFR_RNDN);
  } else if (slot.op == Op::pow) {
    mpfr_pow(result, a, b, MPFR_RNDN);
  } else if (slot.op == Op::atan2) {
    mpfr_atan2(result, a, b, MPFR_RNDN);
  } else if (slot.op == Op::wrap) {
    mpfr_set_d(scratch_[0], 2 * std::numbers::pi, MPFR_RNDN);
    mpfr_remainder(result, a, scratch_[0], MPFR_RNDN);
  } else {
    mpfr_set_d(result, result_of(slot.op, mpfr_get_d(a, MPFR_RNDN), mpfr_get_d(b, MPFR_RNDN), 0), MPFR_RNDN);
  }
  if ((slot.op == Op::atan2 || slot.op == Op::wrap) && !is_first_ &&
      std::abs(mpfr_get_d(result, MPFR_RNDN) - before) > std::numbers::pi)
    throw InputError(
        {}, R"(an angle from atan2 or LQR jumps by a whole turn, and method = "exact" cannot follow a jump)",
        R"(use "rk4")");
}

void Tape::compute(Slot& slot, std::size_t order) {
  mpfr_ptr result = slot.coefficients[order];
  Reals& left = slots_[slot.operands[0]].coefficients;
  Reals& right = slots_[slot.operands[1]].coefficients;
  if (slot.op == Op::select) {
    mpfr_set(result, slots_[slot.operands[mpfr_zero_p(left[0]) ? 2 : 1]].coefficients[order], MPFR_RNDN);
  } else if (is_function(slot.op) && order == 0) {
    evaluate_function(slot);
  } else if (is_function(slot.op)) {
    mpfr_div_ui(result, slots_[slot.rate].coefficients[order - 1], order, MPFR_RNDN);
  } else if (slot.op == Op::negate) {
    mpfr_neg(result, left[order], MPFR_RNDN);
  } else if (slot.op == Op::add) {
    mpfr_add(result, left[order], right[order], MPFR_RNDN);
  } else if (slot.op == Op::subtract) {
    mpfr_sub(result, left[order], right[order], MPFR_RNDN);
  } else if (slot.op == Op::divide) {
    // From left = quotient · right, solved for the quotient's newest coefficient.
    convolve(scratch_[1], right, slot.coefficients, 1, order);
    mpfr_sub(result, left[order], scratch_[1], MPFR_RNDN);
    mpfr_div(result, result, right[0], MPFR_RNDN);
  } else if (slot.op == Op::sqrt && order == 0) {
    mpfr_sqrt(result, left[0], MPFR_RNDN);
  } else if (slot.op == Op::sqrt) {
    // From left = root · root, in which the newest coefficient comes twice.
    mpfr_set_zero(result, 1);
    convolve(scratch_[1], slot.coefficients, slot.coefficients, 1, order);
    mpfr_sub(result, left[order], scratch_[1], MPFR_RNDN);
    mpfr_div(result, result, slot.coefficients[0], MPFR_RNDN);
    mpfr_div_2ui(result, result, 1, MPFR_RNDN);
  } else if (slots_[slot.operands[0]].constant) {
    mpfr_mul(result, left[0], right[order], MPFR_RNDN);
  } else {
    convolve(result, left, right, slots_[slot.operands[1]].constant ? order : 0, order);
  }
}

void Tape::expand(std::size_t order) {
  for (std::size_t k = 0; k < order; ++k) {
    for (Slot& slot : slots_) {
      if (!slot.constant && slot.op != Op::input) compute(slot, k);
    }
    for (Slot& slot : slots_) {
      if (!slot.constant && slot.op == Op::input)
        mpfr_div_ui(slot.coefficients[k + 1], slots_[slot.rate].coefficients[k], k + 1, MPFR_RNDN);
    }
  }
  is_first_ = false;
}

void Tape::set_precision(mpfr_prec_t bits) {
  if (bits == bits_) return;
  bits_ = bits;
  scratch_.set_precision(bits);
  for (Slot& slot : slots_) slot.coefficients.set_precision(bits);
}

}  // namespace pendula
