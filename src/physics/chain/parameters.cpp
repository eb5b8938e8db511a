#include "physics/chain/parameters.hpp"

#include <algorithm>
#include <numbers>

#include "physics/chain/integrate.hpp"

namespace pendula {

namespace {

using Sign = Parameter::Sign;

struct ParameterRow {
  std::string stem;
  bool per_link;
  std::string symbol;
  std::string unit;
  Sign sign;
  std::string key;
  std::array<int, 3> dimension;
  double& (*number)(Chain&, std::size_t link);
  /// The number is this times the value.
  double scale = 1;
};

/// A list of the chain's, which is filled in if it has been left to its default.
std::vector<double>& spelled_out(const Chain& chain, std::vector<double>& list,
                                 double (Chain::*value)(std::size_t) const) {
  std::vector<double> all(chain.links());
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = (chain.*value)(i);
  return list = all;
}

/// That of the drive which sets the pace: the torque, unless only the shake has a frequency.
double& drive_rate(Chain& chain, std::size_t /*link*/) {
  double& torque = chain.forces.get<Torque>().rate;
  double& shake = chain.forces.get<Shake>().rate;
  return torque == 0 && shake != 0 ? shake : torque;
}

double& joint_friction(Chain& chain, std::size_t link) {
  std::vector<double>& list = chain.forces.get<JointFriction>().damping;
  list.resize(chain.links());
  return list[link];
}

const std::vector<ParameterRow>& parameter_rows() {
  static const std::vector<ParameterRow> all{
      {"length",
       true,
       "𝐿",
       "m",
       Sign::above_zero,
       "lengths",
       {0, 1, 0},
       [](Chain& c, std::size_t i) -> double& { return c.lengths[i]; }},
      {"mass",
       true,
       "𝑚",
       "kg",
       Sign::above_zero,
       "masses",
       {1, 0, 0},
       [](Chain& c, std::size_t i) -> double& { return c.masses[i]; }},
      {"center",
       true,
       "𝑐",
       "m",
       Sign::above_zero,
       "centers",
       {0, 1, 0},
       [](Chain& c, std::size_t i) -> double& { return spelled_out(c, c.centers, &Chain::center)[i]; }},
      {"inertia",
       true,
       "𝐼",
       "kg·m²",
       Sign::from_zero,
       "inertias",
       {1, 2, 0},
       [](Chain& c, std::size_t i) -> double& { return spelled_out(c, c.inertias, &Chain::inertia)[i]; }},
      {"joint_damping", true, "𝑘", "N·m·s", Sign::from_zero, "joint_damping", {1, 2, -1}, joint_friction},
      {"gravity",
       false,
       "𝑔",
       "m/s²",
       Sign::from_zero,
       "gravity",
       {0, 1, -2},
       [](Chain& c, std::size_t) -> double& { return c.forces.get<Gravity>().acceleration; }},
      {"damping",
       false,
       "𝑏",
       "1/s",
       Sign::from_zero,
       "damping",
       {0, 0, -1},
       [](Chain& c, std::size_t) -> double& { return c.forces.get<Drag>().damping; }},
      {"torque",
       false,
       "𝜏",
       "N·m",
       Sign::any,
       "torque.amplitude",
       {1, 2, -2},
       [](Chain& c, std::size_t) -> double& { return c.forces.get<Torque>().amplitude; }},
      {"shake_x",
       false,
       "𝐴",
       "m",
       Sign::any,
       "",
       {0, 1, 0},
       [](Chain& c, std::size_t) -> double& { return c.forces.get<Shake>().amplitude.x; }},
      {"shake_y",
       false,
       "𝐴",
       "m",
       Sign::any,
       "",
       {0, 1, 0},
       [](Chain& c, std::size_t) -> double& { return c.forces.get<Shake>().amplitude.y; }},
      {"frequency_hz",
       false,
       "𝑓",
       "Hz",
       Sign::above_zero,
       "torque.frequency_hz",
       {0, 0, -1},
       drive_rate,
       2 * std::numbers::pi},
      {"quadratic_drag",
       false,
       "𝑐",
       "1/m",
       Sign::from_zero,
       "quadratic_drag",
       {0, -1, 0},
       [](Chain& c, std::size_t) -> double& { return c.forces.get<QuadraticDrag>().coefficient; }},
      {"dry_friction",
       true,
       "𝑀",
       "N·m",
       Sign::from_zero,
       "dry_friction",
       {1, 2, -2},
       [](Chain& c, std::size_t i) -> double& {
         c.dry_friction.resize(c.links());
         return c.dry_friction[i];
       }},
  };
  return all;
}

const ParameterRow& row_of(const Variable& variable) {
  return *std::ranges::find(parameter_rows(), variable.stem, &ParameterRow::stem);
}

}  // namespace

std::vector<Parameter> chain_parameters(std::size_t links) {
  std::vector<Parameter> all;
  for (const ParameterRow& row : parameter_rows()) {
    for (std::size_t link = 0; link < (row.per_link ? links : 1); ++link)
      all.push_back({{row.stem, row.per_link ? std::optional(link) : std::nullopt, row.symbol, row.unit, "",
                      row.symbol},
                     row.sign,
                     row.key,
                     row.dimension,
                     row.stem == "length"});
  }
  return all;
}

double parameter_of(Chain chain, const Variable& variable) {
  const ParameterRow& row = row_of(variable);
  return row.number(chain, variable.bob.value_or(0)) / row.scale;
}

Chain chain_with(Chain chain, const std::vector<Parameter>& parameters,
                 std::span<const Assignment> assignments) {
  // Centres and inertias go last, since the first of them fixes the defaults of the others.
  for (const bool bodies : {false, true}) {
    for (const auto& [index, value] : assignments) {
      const Variable& variable = parameters[index].variable;
      if ((variable.stem == "center" || variable.stem == "inertia") != bodies) continue;
      const ParameterRow& row = row_of(variable);
      double& number = row.number(chain, variable.bob.value_or(0));
      // Two drives at one frequency stay in step.
      if (double& other = chain.forces.get<Shake>().rate;
          row.number == drive_rate && other != 0 && other == number)
        other = value * row.scale;
      number = value * row.scale;
    }
  }
  return chain;
}

FitScale fit_scale_of(const Chain& chain, const Parameter& parameter, double rate) {
  if (parameter.key.starts_with("torque") && !chain.forces.get<Torque>().acts())
    return {.obstacle = "the pendulum has no 'torque' to start from"};
  const std::string& stem = parameter.variable.stem;
  const std::size_t link = parameter.variable.bob.value_or(0);
  State turning(2 * chain.links());
  turning[chain.links() + link] = 1;
  const double inertia = momenta(chain, turning)[link];
  if (stem == "damping" || stem == "joint_damping" || stem == "torque")
    return {0.1 * rate * (stem == "damping" ? 1 : stem == "torque" ? inertia * rate : inertia)};

  if (stem == "quadratic_drag") return {0.1 / chain.reach()};
  if (stem == "dry_friction") return {0.003 * inertia * rate * rate};
  if (chain.kind == LinkKind::string && (stem == "center" || stem == "inertia"))
    return {.obstacle = "a string has no mass of its own"};
  const double value = parameter_of(chain, parameter.variable);
  // From zero, a logarithm could never grow.
  return {value != 0          ? value
          : stem == "inertia" ? 0.05 * chain.masses[link] * chain.lengths[link] * chain.lengths[link]
          : stem == "gravity" ? standard_gravity
                              : rate,
          true};
}

std::vector<std::string> keys_worth_fitting(const Chain& chain) {
  std::vector<std::string> keys{"damping", "lengths"};
  if (chain.links() > 1) keys.insert(keys.end(), {"joint_damping", "masses", "centers", "inertias"});
  if (chain.forces.get<Torque>().acts()) keys.insert(keys.end(), {"torque.amplitude", "torque.frequency_hz"});
  keys.insert(keys.end(), {"quadratic_drag", "dry_friction"});
  return keys;
}

}  // namespace pendula
