#include "physics/taylor/tape.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include "base/error.hpp"

namespace pendula {
namespace {

/// An operation on numbers. One with a corner is only ever of constants.
void evaluate(Op op, mpfr_ptr result, mpfr_srcptr a, mpfr_srcptr b, mpfr_srcptr c) {
  static const std::map<Op, int (*)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t)> unary{
      {Op::negate, mpfr_neg}, {Op::sqrt, mpfr_sqrt}, {Op::sin, mpfr_sin},   {Op::cos, mpfr_cos},
      {Op::tan, mpfr_tan},    {Op::asin, mpfr_asin}, {Op::acos, mpfr_acos}, {Op::atan, mpfr_atan},
      {Op::exp, mpfr_exp},    {Op::log, mpfr_log},   {Op::tanh, mpfr_tanh}};
  static const std::map<Op, int (*)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t)> binary{
      {Op::add, mpfr_add},    {Op::subtract, mpfr_sub}, {Op::multiply, mpfr_mul},
      {Op::divide, mpfr_div}, {Op::pow, mpfr_pow},      {Op::atan2, mpfr_atan2}};
  if (unary.contains(op)) {
    unary.at(op)(result, a, MPFR_RNDN);
  } else if (binary.contains(op)) {
    binary.at(op)(result, a, b, MPFR_RNDN);
  } else if (op == Op::select) {
    mpfr_set(result, mpfr_zero_p(a) ? c : b, MPFR_RNDN);
  } else if (op == Op::wrap) {
    mpfr_set_d(result, 2 * std::numbers::pi, MPFR_RNDN);
    mpfr_remainder(result, a, result, MPFR_RNDN);
  } else {
    mpfr_set_d(result, result_of(op, mpfr_get_d(a, MPFR_RNDN), mpfr_get_d(b, MPFR_RNDN), 0), MPFR_RNDN);
  }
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

Tape::Tape(const SeriesPlan& plan, std::span<const double> constants, std::span<const double> node,
           std::size_t highest_order, mpfr_prec_t bits)
    : plan_(plan), bits_(bits), scratch_(2, bits), factors_(plan.factors.size(), bits) {
  for (const bool keeps_all : plan.keeps_all) {
    series_.emplace_back(highest_order + 1, bits);
    digits_.emplace_back(keeps_all ? highest_order + 1 : 0, bits);
  }
  for (std::size_t i = 0; i <= node.size(); ++i)
    mpfr_set_d(series_[i][0], i < node.size() ? node[i] : 1, MPFR_RNDN);
  publish(node.size(), 0);
  find_factors(constants);
}

void Tape::find_factors(std::span<const double> constants) {
  const Graph& graph = plan_.flow.graph;
  Reals values(graph.size(), bits_);
  for (std::size_t i = 0; i < constants.size(); ++i)
    mpfr_set_d(values[plan_.flow.constants[i]], constants[i], MPFR_RNDN);
  for (const NodeId id : graph.needed_by(plan_.factors)) {
    const auto [op, operands, number, tags] = graph[id];
    if (op == Op::number) mpfr_set_d(values[id], number, MPFR_RNDN);
    if (op > Op::input)
      evaluate(op, values[id], values[operands[0]], values[operands[1]], values[operands[2]]);
  }
  for (std::size_t i = 0; i < plan_.factors.size(); ++i)
    mpfr_set(factors_[i], values[plan_.factors[i]], MPFR_RNDN);
}

mpfr_prec_t Tape::bits_at(std::size_t order) const {
  return std::max<mpfr_prec_t>(bits_ - static_cast<mpfr_prec_t>(order * 11 / 4), 64);
}

void Tape::publish(std::size_t series, std::size_t order) {
  if (plan_.keeps_all[series]) digits_[series].set(order, series_[series][order]);
}

void Tape::add_terms(mpfr_ptr result, const SeriesPlan::Step& step, std::size_t order) {
  mpfr_set_zero(result, 1);
  for (const auto& [factor, series] : step.terms) {
    mpfr_mul(scratch_[0], factors_[factor], series_[series][order], MPFR_RNDN);
    mpfr_add(result, result, scratch_[0], MPFR_RNDN);
  }
}

void Tape::self_convolve(mpfr_ptr result, std::size_t series, std::size_t first, std::size_t order) {
  convolve(result, digits_[series], digits_[series], first, (order + 1) / 2, order, bits_at(order));
  mpfr_mul_2ui(result, result, 1, MPFR_RNDN);
  if (order % 2 == 1) return;
  mpfr_sqr(scratch_[0], series_[series][order / 2], MPFR_RNDN);
  mpfr_add(result, result, scratch_[0], MPFR_RNDN);
}

void Tape::run(const SeriesPlan::Step& step, std::size_t order) {
  using enum SeriesPlan::Step::Kind;
  if (order > 0 && (step.kind == function || step.kind == sin_cos)) return;
  const std::size_t made = step.kind >= integral ? order + 1 : order;
  mpfr_ptr result = series_[step.to][made];
  mpfr_ptr a = series_[step.a][order];
  mpfr_ptr b = series_[step.b][made];
  switch (step.kind) {
    case sum: add_terms(result, step, order); break;
    case product:
      convolve(result, digits_[step.a], digits_[step.b], 0, order + 1, order, bits_at(order));
      break;
    case square: self_convolve(result, step.a, 0, order); break;
    case quotient:
      // From a = quotient · b, solved for the quotient's newest coefficient.
      convolve(result, digits_[step.to], digits_[step.b], 0, order, order, bits_at(order));
      mpfr_sub(result, a, result, MPFR_RNDN);
      mpfr_div(result, result, series_[step.b][0], MPFR_RNDN);
      break;
    case root:
      if (order == 0) {
        mpfr_sqrt(result, a, MPFR_RNDN);
        break;
      }
      // From a = root · root, in which the newest coefficient comes twice.
      self_convolve(result, step.to, 1, order);
      mpfr_sub(result, a, result, MPFR_RNDN);
      mpfr_div(result, result, series_[step.to][0], MPFR_RNDN);
      mpfr_div_2ui(result, result, 1, MPFR_RNDN);
      break;
    case choice: evaluate(Op::select, result, factors_[step.c], a, b); break;
    case function: {
      const double before = mpfr_get_d(result, MPFR_RNDN);
      evaluate(step.op, result, a, b, b);
      if ((step.op == Op::atan2 || step.op == Op::wrap) && !is_first_ &&
          std::abs(mpfr_get_d(result, MPFR_RNDN) - before) > std::numbers::pi)
        throw InputError(
            {},
            R"(an angle from atan2 or LQR jumps by a whole turn, and method = "exact" cannot follow a jump)",
            R"(use "rk4")");
      break;
    }
    case sin_cos: mpfr_sin_cos(result, b, a, MPFR_RNDN); break;
    case integral:
      add_terms(result, step, order);
      mpfr_div_ui(result, result, made, MPFR_RNDN);
      break;
    case rotation:
      convolve(result, digits_[step.a], digits_[step.b], 0, made, order, bits_at(order));
      convolve(b, digits_[step.a], digits_[step.to], 0, made, order, bits_at(order));
      mpfr_div_ui(result, result, made, MPFR_RNDN);
      mpfr_div_si(b, b, -static_cast<long>(made), MPFR_RNDN);
  }
  publish(step.to, made);
  if (step.kind == sin_cos || step.kind == rotation) publish(step.b, made);
}

void Tape::expand(std::size_t order) {
  for (std::size_t i = 0; i < plan_.variable_count(); ++i) publish(i, 0);
  for (std::size_t k = 0; k < order; ++k) {
    for (const SeriesPlan::Step& step : plan_.steps) run(step, k);
  }
  is_first_ = false;
}

void Tape::set_precision(mpfr_prec_t bits) {
  if (bits == bits_) return;
  bits_ = bits;
  scratch_.set_precision(bits);
  factors_.set_precision(bits);
  for (Reals& series : series_) series.set_precision(bits);
}

}  // namespace pendula
