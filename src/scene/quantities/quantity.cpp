#include "scene/quantities/quantity.hpp"

#include <algorithm>
#include <numbers>

#include "base/text.hpp"

namespace pendula {

Quantity compound_quantity(Quantity::Compound compound) {
  return {
      {}, Quantity::Of::pendulum, false, {}, std::make_shared<const Quantity::Compound>(std::move(compound))};
}

Quantity separation_quantity() {
  return {{"separation", {}, "separation", "m", "", "separation"}, Quantity::Of::pair};
}

std::vector<Quantity> moment_quantities(const Structure& structure) {
  std::vector<Quantity> all;
  all.reserve(structure.observables.size() + 2);
  for (const Observable& one : structure.observables) all.push_back({one.variable, Quantity::Of::pendulum});
  all.insert(all.end(), {Quantity{}, separation_quantity()});
  return all;
}

std::vector<Quantity> swing_quantities(const Structure& structure) {
  const Variable& first = structure.state[0];
  return {{{"period", {}, "period", "s", "", "period"}, Quantity::Of::swing},
          {{"amplitude", {}, "amplitude", first.unit, first.degree_unit, "amplitude"}, Quantity::Of::swing}};
}

std::span<const Quantity> Quantity::terms() const {
  return compound ? std::span(compound->terms) : std::span(this, 1);
}

bool Quantity::needs(Of sort) const {
  return std::ranges::any_of(terms(), [&](const Quantity& term) { return term.of == sort && !term.owner; });
}

bool Quantity::needs_pendulum() const { return needs(Of::pendulum) || needs(Of::pair) || needs(Of::swing); }

bool Quantity::suits(const Structure& structure) const {
  return std::ranges::all_of(terms(), [&](const Quantity& term) {
    return term.of != Of::pendulum || term.owner || structure.find_observable(term.variable.name());
  });
}

std::string Quantity::name() const {
  if (!compound) return variable.name() + (degrees ? "_deg" : "");
  std::string text;
  for (const Token& token : tokens_of(compound->text)) {
    const Quantity* term = compound->term_at(token);
    const std::string word = lower_case(token.text);
    if (term == nullptr && (word == "and" || word == "or" || word == "not")) {
      text += (word == "not" ? "" : " ") + word + " ";
    } else if (word != " ") {
      text += term != nullptr && term->variable.is_made_up ? token.text : word;
    }
  }
  return text;
}

const Quantity* Quantity::Compound::term_at(const Token& token) const {
  const auto name = std::ranges::find(expression.names(), token.text, &Token::text);
  return name != expression.names().end() ? &terms[name - expression.names().begin()] : nullptr;
}

std::string Quantity::name_with_unit() const {
  return name() + (variable.degree_unit.empty() || degrees || variable.is_made_up ? "" : "_rad");
}

double Quantity::value(const std::function<double(const Quantity&)>& value_of) const {
  if (!compound) return (degrees ? 180 / std::numbers::pi : 1) * value_of(*this);
  std::vector<double> values(compound->terms.size());
  std::ranges::transform(compound->terms, values.begin(),
                         [&](const Quantity& term) { return term.value(value_of); });
  return compound->expression(values);
}

}  // namespace pendula
