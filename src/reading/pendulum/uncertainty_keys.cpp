#include "reading/pendulum/uncertainty_keys.hpp"

#include <fmt/format.h>

#include "base/error.hpp"

namespace pendula {

std::vector<Assignment> UncertaintyKeys::read(const Table& table, const Structure& structure) const {
  const auto of_key = [&](const std::string& key, bool is_made_up) {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < structure.parameters.size(); ++i) {
      const Parameter& one = structure.parameters[i];
      if (one.variable.is_made_up == is_made_up && (is_made_up ? one.variable.name() : one.key) == key)
        found.push_back(i);
    }
    return found;
  };
  std::vector<Assignment> errors;
  for (const Key<std::vector<double>>& key : lists) {
    const std::vector<std::size_t> own = of_key(key.name(), false);
    if (own.empty() && table.has(key)) table.fail(key, "is only for a chain of links", "write 'parameters'");
    const auto given = table.given(key, {.items = own.size(), .meaning = "one for each link"});
    for (std::size_t i = 0; given && i < own.size(); ++i) errors.push_back({own[i], given->at(i)});
  }
  for (const std::size_t index : of_key(gravity.name(), false)) errors.push_back({index, table[gravity]});
  for (const auto& [name, error] : table.given(parameters).value_or(NamedNumbers{})) {
    const std::vector<std::size_t> own = of_key(name, true);
    if (own.empty())
      throw InputError(error.where, fmt::format("\"{}\" is not one of this pendulum's 'parameters'", name));
    errors.push_back({own[0], evaluate(error.text).value()});
  }
  std::erase_if(errors, [](const Assignment& one) { return one.value == 0; });
  return errors;
}

}  // namespace pendula
