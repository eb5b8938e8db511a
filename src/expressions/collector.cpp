#include "expressions/collector.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace pendula {
namespace {

constexpr std::size_t most_expanded_terms = 400;
constexpr std::size_t most_collected_terms = 16;
constexpr int deepest_expansion = 100;

std::vector<NodeId> merged_factors(const std::vector<NodeId>& a, const std::vector<NodeId>& b) {
  std::vector<NodeId> both;
  std::ranges::merge(a, b, std::back_inserter(both));
  return both;
}

std::vector<NodeId> factors_without(const std::vector<NodeId>& all, const std::vector<NodeId>& some) {
  std::vector<NodeId> rest;
  std::ranges::set_difference(all, some, std::back_inserter(rest));
  return rest;
}

template <class Terms>
void drop_zero_terms(Terms& terms) {
  std::erase_if(terms, [](const auto& term) { return term.second == 0; });
}

}  // namespace

const std::optional<Collector::Polynomial>& Collector::expanded(NodeId id, int depth) {
  if (const auto found = known_.find(id); found != known_.end()) return found->second;
  std::optional<Polynomial> terms =
      depth < deepest_expansion && budget_ > 0 ? expand(id, depth + 1) : std::nullopt;
  if (terms) drop_zero_terms(*terms);
  if (terms && !std::ranges::all_of(*terms, has_few_bits, &Polynomial::value_type::second)) terms.reset();
  return known_[id] = std::move(terms);
}

std::optional<Collector::Polynomial> Collector::expand(NodeId id, int depth) {
  const Graph::Node node = (*graph_)[id];
  if (node.op == Op::number && has_few_bits(node.number)) return Polynomial{{{}, node.number}};
  const bool is_sum = (node.op == Op::add || node.op == Op::subtract) && (node.tags & tag::trig) != 0;
  if (!is_sum && node.op != Op::multiply && node.op != Op::negate) return Polynomial{{{id}, 1}};

  const auto& a = expanded(node.operands[node.op == Op::negate ? 1 : 0], depth);
  const auto& b = expanded(node.operands[node.op == Op::negate ? 0 : 1], depth);
  if (!a || !b) return std::nullopt;
  const std::size_t count = node.op == Op::multiply ? a->size() * b->size() : a->size() + b->size();
  if (count > most_expanded_terms) return std::nullopt;
  budget_ -= static_cast<std::ptrdiff_t>(count);

  Polynomial terms = node.op == Op::multiply ? Polynomial() : *a;
  for (const auto& [factors, number] : *b) {
    if (node.op != Op::multiply) {
      terms[factors] += node.op == Op::add ? number : -number;
      continue;
    }
    for (const auto& [others, times] : *a) {
      if (factors.size() + others.size() > 32) return std::nullopt;
      terms[merged_factors(factors, others)] += number * times;
    }
  }
  use_pythagoras(terms);
  return terms;
}

void Collector::use_pythagoras(Polynomial& terms) const {
  for (bool again = true; std::exchange(again, false);) {
    for (auto& [factors, number] : terms) {
      for (std::size_t i = 1; i < factors.size() && number != 0; ++i) {
        const Graph::Node sine = (*graph_)[factors[i]];
        if (factors[i] != factors[i - 1] || sine.op != Op::sin) continue;
        const NodeId cosine = graph_->simplest(Op::cos, sine.operands[0]);
        const Factors rest = factors_without(factors, {factors[i], factors[i]});
        const auto partner = terms.find(merged_factors(rest, {cosine, cosine}));
        if (partner == terms.end() || partner->second * number <= 0) continue;
        const double shared = std::abs(number) < std::abs(partner->second) ? number : partner->second;
        number -= shared;
        partner->second -= shared;
        terms[rest] += shared;
        again = true;
      }
    }
  }
}

Symbol Collector::product_of(const Factors& factors) const {
  Symbol product{graph_, Graph::one};
  for (const NodeId factor : factors) product = product * product.at(factor);
  return product;
}

/// The factors that all the terms have are taken out, and so is the first one's sign, so that equations can
/// share what is left.
Symbol Collector::sum_of(const Polynomial& terms) const {
  Factors common = terms.begin()->first;
  for (const auto& [factors, number] : terms)
    common = factors_without(common, factors_without(common, factors));
  const double sign = terms.begin()->second < 0 ? -1 : 1;
  Symbol sum{graph_};
  for (const auto& [factors, number] : terms)
    sum += (sign * number) * product_of(factors_without(factors, common));
  return sign * (product_of(common) * sum);
}

Symbol Collector::operator()(Symbol sum) {
  const auto& terms = expanded(sum.id, 0);
  if (!terms) return sum;
  std::map<Factors, Polynomial> constants_of;
  for (const auto& [factors, number] : *terms) {
    Factors varying = factors;
    std::erase_if(varying, [&](NodeId factor) { return (*graph_)[factor].tags == 0; });
    constants_of[varying][factors_without(factors, varying)] = number;
  }
  if (constants_of.size() > most_collected_terms) return sum;

  // Each constant is computed once for a whole motion, and then multiplies all the terms that have it.
  std::map<NodeId, Polynomial> terms_of;
  for (const auto& [varying, constants] : constants_of) {
    const double sign = constants.begin()->second < 0 ? -1 : 1;
    terms_of[(sign * sum_of(constants)).id][varying] = sign;
  }
  Symbol collected{graph_};
  for (const auto& [constant, own] : terms_of) collected += sum.at(constant) * sum_of(own);
  return collected;
}

}  // namespace pendula
