#include "fit/unknowns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"

namespace pendula {

namespace {

[[noreturn]] void refuse_word(const std::string& word, const std::string& wanted,
                              const Structure& structure) {
  std::vector<std::string> keys;
  std::string one_of_several;
  std::string near;
  for (const Parameter& one : structure.parameters) {
    if (one.key.empty() || std::ranges::count(keys, one.key) > 0) continue;
    keys.push_back(one.key);
    if (!one.variable.bob) continue;
    one_of_several = fmt::format(", or one {}'s, such as {}", structure.noun, one.variable.name());
    if (wanted.substr(0, wanted.find_last_not_of("0123456789") + 1) == one.variable.stem &&
        wanted != one.variable.stem)
      near = fmt::format("the {}s are numbered from 1 to {}", structure.noun, structure.bobs.size());
  }
  keys.emplace_back("offset");
  if (near.empty()) near = suggestion(wanted, keys);
  throw InputError({}, fmt::format("--vary has \"{}\", which a fit cannot vary", word),
                   near.empty() ? "use " + listed(keys) + one_of_several : near);
}

}  // namespace

double Unknown::value_at(double x) const { return scale * (logarithmic ? std::exp(x) : x); }

double Unknown::coordinate_of(double value) const {
  return !logarithmic ? value / scale : value > 0 ? std::log(value / scale) : 0;
}

Unknown offset_unknown(std::size_t coordinate, const Structure& structure) {
  return {.index = structure.parameters.size() + coordinate,
          .parameter = {{.stem = "offset", .bob = coordinate, .unit = structure.state[coordinate].unit}},
          .scale = 0.3,
          .offset_of = coordinate};
}

std::vector<Unknown> unknowns_named(const std::vector<std::string>& words, const Member& guess) {
  const Structure& structure = guess.system->structure();
  std::vector<Unknown> all;
  for (const std::string& word : words) {
    const std::string exact = replaced(word, " ", "");
    const std::string wanted = lower_case(exact);
    const auto own = structure.find_parameter(exact);
    const bool is_made_up = own && structure.parameters[*own].variable.is_made_up;
    // The start is always fitted.
    bool known = wanted.empty() || wanted.starts_with("angles") || wanted.starts_with("velocities") ||
                 wanted == "start" || structure.find_in_state(exact);
    for (std::size_t i = 0; i < structure.parameters.size(); ++i) {
      const Parameter& parameter = structure.parameters[i];
      const std::string& name = parameter.variable.is_made_up ? exact : wanted;
      if (parameter.key.empty() || (is_made_up && !parameter.variable.is_made_up) ||
          (name != parameter.key && name != parameter.variable.name() &&
           (name.empty() || name != parameter.variable.alias)))
        continue;
      known = true;
      const FitScale scale = guess.system->fit_scale(i, guess.start);
      if (!scale.obstacle.empty())
        throw InputError(fmt::format("--vary has \"{}\", but {}", parameter.key, scale.obstacle));
      if (std::ranges::count(all, i, &Unknown::index) == 0)
        all.push_back({i, parameter, scale.size, scale.logarithmic, guess.system->parameter(i)});
    }
    const bool may_be_offset = !known;
    for (std::size_t i = 0; may_be_offset && i < guess.system->coordinate_count(); ++i) {
      const Unknown offset = offset_unknown(i, structure);
      if (wanted != "offset" && wanted != "offsets" && wanted != offset.name()) continue;
      known = true;
      if (std::ranges::count(all, offset.index, &Unknown::index) == 0) all.push_back(offset);
    }
    if (!known) refuse_word(word, wanted, structure);
  }
  return all;
}

SystemPtr system_with(const Member& guess, std::span<const Unknown> unknowns, const double* x) {
  std::vector<Assignment> assignments;
  assignments.reserve(unknowns.size());
  for (std::size_t i = 0; i < unknowns.size(); ++i) {
    if (!unknowns[i].offset_of) assignments.push_back({unknowns[i].index, unknowns[i].value_at(x[i])});
  }
  return guess.system->with(assignments);
}

}  // namespace pendula
