#include "scene/quantities/row_quantity.hpp"

#include <algorithm>

#include "physics/instant.hpp"

namespace pendula {
namespace {

void observe_rows(const RowQuantity& whole, const Quantity& term, const StateRows& rows, double* values) {
  if (term.of == Quantity::Of::clock) return std::fill(values, values + rows.count, rows.time);
  const Structure& structure = rows.system_of(0).structure();
  const Observable& observable =
      structure.observables[structure.find_observable(term.variable.name()).value()];
  if (observable.of_rows) observable.of_rows(rows, whole.pivot, values);
  State state(rows.system_of(0).state_size());
  for (std::size_t member = 0; !observable.of_rows && member < rows.count; ++member) {
    for (std::size_t i = 0; i < state.size(); ++i) state[i] = rows.values[i * rows.stride + member];
    values[member] =
        observable.value({{rows.system_of(member), state, rows.time}, whole.pivot, whole.energy_zero});
  }
  const double unit = term.value([](const Quantity&) { return 1.0; });
  for (std::size_t member = 0; term.degrees && member < rows.count; ++member) values[member] *= unit;
}

}  // namespace

void RowQuantity::operator()(const StateRows& rows, double* values) const {
  if (!quantity.compound) return observe_rows(*this, quantity, rows, values);
  std::vector<double> terms(quantity.terms().size() * rows.count);
  for (std::size_t i = 0; i < quantity.terms().size(); ++i)
    observe_rows(*this, quantity.terms()[i], rows, &terms[i * rows.count]);
  quantity.compound->expression.evaluate_rows(terms.data(), rows.count, values);
}

}  // namespace pendula
