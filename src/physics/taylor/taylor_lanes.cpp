#include "physics/taylor/taylor_lanes.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

namespace pendula {
namespace {

/// The order at which a tolerance takes the least work. It is found with no logarithm, to be the same
/// everywhere.
std::uint32_t order_of(double tolerance) {
  int exponent = 0;
  std::frexp(tolerance, &exponent);
  return static_cast<std::uint32_t>(4 - exponent * 3 / 8);
}

/// For each series, whether more than its first coefficient is used. A function's argument may not be.
std::vector<bool> used_past_first(const SeriesPlan& plan) {
  std::vector<bool> used(plan.keeps_all.size());
  for (const SeriesPlan::Step& step : plan.steps) {
    if (step.kind == SeriesPlan::Step::Kind::function || step.kind == SeriesPlan::Step::Kind::sin_cos)
      continue;
    used[step.a] = true;
    used[step.b] = true;
    for (const SeriesPlan::Term& term : step.terms) used[term.series] = true;
  }
  for (const SeriesPlan::Steep& steep : plan.steep) used[steep.series] = true;
  return used;
}

SeriesLayout laid_out(const SeriesPlan& plan, double tolerance, std::size_t& cells) {
  SeriesLayout layout{.order = std::max(order_of(tolerance), static_cast<std::uint32_t>(plan.least_order)),
                      // The last terms only estimate the error, so they get a small share of it.
                      .tolerance = tolerance / 4,
                      .variables = plan.variable_count(),
                      .coordinates = plan.flow.coordinates,
                      .first_watched = plan.flow.first_watched,
                      .next = plan.factors.size()};
  layout.step = layout.next + layout.variables;
  layout.target = layout.step + 1;
  layout.sample = layout.target + 1;
  cells = layout.series = layout.sample + 2 * layout.coordinates;
  std::vector<SeriesLayout::Place> places;
  places.reserve(plan.keeps_all.size());
  for (const bool keeps_all : plan.keeps_all) {
    places.push_back({static_cast<std::uint32_t>(cells), keeps_all ? ~0U : 0U});
    cells += keeps_all ? layout.order + 1 : 1;
  }
  for (const auto& [series, slack] : plan.steep) layout.steep.push_back({places[series].first, slack});
  std::vector<SeriesLayout::Term> terms;
  for (const SeriesPlan::Step& step : plan.steps) {
    for (const auto& [factor, series] : step.terms) terms.push_back({factor, places[series]});
    if (step.kind == SeriesPlan::Step::Kind::choice) terms.push_back({step.c, {}});
  }
  layout.terms = std::make_shared<const std::vector<SeriesLayout::Term>>(std::move(terms));
  const std::vector<bool> used = used_past_first(plan);
  const SeriesLayout::Term* term = layout.terms->data();
  for (std::size_t i = 0; i < plan.steps.size(); ++i) {
    using enum SeriesPlan::Step::Kind;
    const SeriesPlan::Step& step = plan.steps[i];
    // The time's series never changes.
    if (i + 1 == plan.steps.size()) break;
    const SeriesLayout::Term* first =
        std::exchange(term, term + (step.kind == choice ? 1 : step.terms.size()));
    const SeriesLayout::Step placed{step.kind, step.op, places[step.to], places[step.a], places[step.b],
                                    first,     term};
    layout.steps[0].push_back(placed);
    if (step.kind == sum && !used[step.to]) continue;
    if (step.kind < function || step.kind >= integral) layout.steps[1].push_back(placed);
    if (step.kind < function || i + layout.variables >= plan.steps.size()) layout.steps[2].push_back(placed);
  }
  return layout;
}

void expand_one(const SeriesLayout& layout, double* cells) {
  SeriesKernel<double, 1>{layout, cells}.take_step();
}

}  // namespace

TaylorLanes::TaylorLanes(const System& system, Scheme scheme, InstructionSet set)
    : plan_(system.taylor_series()->plan()),
      width_(lanes_of(set)),
      shortest_(1e-4 * std::min(scheme.step, 0.01)),
      expand_(expand_one) {
  with_vector_set(set, [&](auto own) { expand_ = expand_lanes<own>; });
  std::size_t count = 0;
  layout_ = laid_out(*plan_, scheme.tolerance, count);
  cells_.resize((count + 1) * width_);
  // No load then crosses a line of the cache.
  first_ =
      -(reinterpret_cast<std::uintptr_t>(cells_.data()) / sizeof(double)) % std::min<std::size_t>(width_, 8);
  const std::vector<double> factors = plan_->factor_values(system.taylor_series()->flow_constants());
  for (std::size_t i = 0; i < factors.size(); ++i) std::fill_n(&cell(i, 0), width_, factors[i]);
  std::fill_n(&cell(layout_.series_of(node_size() - 1) + 1, 0), width_, 1);
  std::fill_n(&cell(layout_.series_of(node_size()), 0), width_, 1);
  set_target(INFINITY);
}

void TaylorLanes::set_system(std::size_t lane, const System& system) {
  const std::vector<double> factors = plan_->factor_values(system.taylor_series()->flow_constants());
  for (std::size_t i = 0; i < factors.size(); ++i) cell(i, lane) = factors[i];
}

void TaylorLanes::set_node(std::size_t lane, const double* node) {
  for (std::size_t i = 0; i < node_size(); ++i) cell(layout_.next + i, lane) = node[i];
}

void TaylorLanes::set_target(double time) { std::fill_n(&cell(layout_.target, 0), width_, time); }

double TaylorLanes::number_at(std::size_t lane, std::size_t number, double time) const {
  double* const own = &cell(0, lane);
  const double seconds = time - from(lane);
  switch (width_) {
    case 1: return SeriesKernel<double, 1>{layout_, own}.number_after(number, seconds);
    case 4: return SeriesKernel<double, 4>{layout_, own}.number_after(number, seconds);
    case 8: return SeriesKernel<double, 8>{layout_, own}.number_after(number, seconds);
    default: return SeriesKernel<double, widest_lanes>{layout_, own}.number_after(number, seconds);
  }
}

State TaylorLanes::state_at(double time) const {
  State state(2 * layout_.coordinates);
  for (std::size_t i = 0; i < state.size(); ++i) state[i] = number_at(0, i, time);
  return state;
}

std::vector<double> first_node(const System& system, std::span<const double> start) {
  std::vector<double> node(system.taylor_series()->plan()->variable_count());
  std::copy_n(start.begin(), node.size() - 1, node.begin());
  return node;
}

}  // namespace pendula
