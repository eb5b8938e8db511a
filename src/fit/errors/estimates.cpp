#include "fit/errors/estimates.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "fit/linear_algebra.hpp"

namespace pendula {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// "a·b²/c", with these joints.
std::string written_product(const std::vector<std::pair<std::string, int>>& factors, const char* times,
                            const char* over) {
  std::vector<std::string> above;
  std::vector<std::string> below;
  for (const auto& [name, power] : factors) {
    const int size = std::abs(power);
    if (size > 0)
      (power > 0 ? above : below)
          .push_back(name + (size == 1   ? ""
                             : size == 2 ? "²"
                             : size == 3 ? "³"
                                         : fmt::format("^{}", size)));
  }
  std::string top = fmt::format("{}", fmt::join(above, times));
  const std::string bottom = fmt::format("{}", fmt::join(below, times));
  if (below.empty()) return top;
  return (above.empty() ? "1" : top) + over + (below.size() > 1 ? "(" + bottom + ")" : bottom);
}

/// The rows in reduced echelon form, less those that come to nothing.
MatrixXd echelon_form(MatrixXd rows) {
  Index done = 0;
  for (Index column = 0; column < rows.cols() && done < rows.rows(); ++column) {
    Index pivot = 0;
    if (rows.col(column).tail(rows.rows() - done).cwiseAbs().maxCoeff(&pivot) < 1e-4) continue;
    rows.row(done).swap(rows.row(done + pivot));
    rows.row(done) /= double{rows(done, column)};
    for (Index other = 0; other < rows.rows(); ++other) {
      if (other != done) rows.row(other) -= double{rows(other, column)} * rows.row(done);
    }
    ++done;
  }
  return rows.topRows(done);
}

/// Nothing unless the powers, or twice them, are small whole numbers.
std::optional<Estimate> power_law(std::span<const Unknown> unknowns, const std::vector<std::size_t>& set,
                                  const VectorXd& powers) {
  const auto is_whole = [&](double factor) {
    return ((factor * powers).array() - (factor * powers).array().round()).abs().maxCoeff() < 2e-4;
  };
  if (!is_whole(2) || powers.cwiseAbs().maxCoeff() > 4.5) return std::nullopt;
  std::vector<int> whole;
  bool has_unit = true;
  std::vector<std::pair<std::string, int>> names;
  std::vector<std::pair<std::string, int>> units{{"kg", 0}, {"m", 0}, {"s", 0}};
  for (Index i = 0; i < powers.size(); ++i) {
    const Unknown& unknown = unknowns[set[i]];
    whole.push_back(static_cast<int>(std::lround((is_whole(1) ? 1 : 2) * powers[i])));
    names.emplace_back(unknown.name(), whole.back());
    for (std::size_t k = 0; k < units.size(); ++k)
      units[k].second += whole.back() * unknown.parameter.dimension.value_or(std::array<int, 3>())[k];
    has_unit = has_unit && unknown.parameter.dimension;
  }
  return Estimate{written_product(names, " · ", " / "), has_unit ? written_product(units, "·", "/") : "",
                  [=](const VectorXd& x) {
                    double value = 1;
                    for (std::size_t i = 0; i < set.size(); ++i)
                      value *= std::pow(unknowns[set[i]].value_at(x[static_cast<Index>(set[i])]), whole[i]);
                    return value;
                  }};
}

/// The linear damping that would take as much energy from a swing of this amplitude.
double equivalent_damping(const System& system, const NormalMode& mode, double amplitude) {
  constexpr int looks = 32;
  const Accelerator accelerate = system.alone().accelerator();
  double work = 0;
  double squares = 0;
  for (int i = 0; i < looks; ++i) {
    const double phase = 2 * std::numbers::pi * (i + 0.5) / looks;
    const State state{(mode.rest.empty() ? 0 : mode.rest[0]) + amplitude * std::cos(phase),
                      -amplitude * mode.frequency * std::sin(phase)};
    double acceleration = 0;
    accelerate(state.data(), 0, &acceleration);
    work += acceleration * state[1];
    squares += state[1] * state[1];
  }
  return -work / squares;
}

bool has_dry_friction(const System& system) {
  const auto index = system.structure().find_parameter("dry_friction1");
  return index && system.parameter(*index) != 0;
}

}  // namespace

std::vector<Estimate> estimates_of_swing(const Shooting& solution, std::span<const Unknown> unknowns) {
  const SystemPtr fitted = solution.system();
  const std::vector<NormalMode> modes =
      fitted->coordinate_count() == 1 ? fitted->normal_modes() : std::vector<NormalMode>();
  if (modes.empty() || !(modes[0].frequency > 0)) return {};
  const NormalMode& mode = modes[0];
  const auto of_mode = [&guess = solution.problem().guess, unknowns](auto value) {
    return [&guess, unknowns, value](const VectorXd& x) -> double {
      const SystemPtr system = system_with(guess, unknowns, x.data());
      const std::vector<NormalMode> own = system->normal_modes();
      return own.empty() ? NAN : value(*system, own[0]);
    };
  };
  std::vector<Estimate> all{{"period", "s", of_mode([](const System&, const NormalMode& own) {
                               return 2 * std::numbers::pi / own.frequency;
                             })}};
  const State start = solution.start();
  const double amplitude =
      std::hypot(start[0] - (mode.rest.empty() ? 0 : mode.rest[0]), start[1] / mode.frequency);
  if (equivalent_damping(*fitted, mode, amplitude) > 1e-9 * mode.frequency && !has_dry_friction(*fitted))
    all.push_back({"Q", "", of_mode([amplitude](const System& system, const NormalMode& own) {
                     return own.frequency / equivalent_damping(system, own, amplitude);
                   })});
  return all;
}

VectorXd Estimate::gradient(const VectorXd& x) const {
  constexpr double nudge = 1e-6;
  VectorXd slopes(x.size());
  for (Index i = 0; i < x.size(); ++i) {
    const VectorXd way = nudge * VectorXd::Unit(x.size(), i);
    slopes[i] = (value(x + way) - value(x - way)) / (2 * nudge);
  }
  return slopes;
}

std::vector<Estimate> estimates_of_unknowns(std::span<const Unknown> unknowns) {
  std::vector<Estimate> all;
  for (Index i = 0; const Unknown& unknown : unknowns)
    all.push_back({unknown.name(), unknown.parameter.variable.unit,
                   [&unknown, index = i++](const VectorXd& x) { return unknown.value_at(x[index]); }});
  return all;
}

std::vector<Estimate> combinations_in(const Shooting& solution, const Uncertainty& uncertainty) {
  const Shooting::Problem& problem = solution.problem();
  const std::span<const Unknown> unknowns = problem.unknowns;
  std::vector<Estimate> all;
  bool complete = true;
  for (std::vector<std::size_t> set : uncertainty.tied_sets()) {
    // The first of a set goes above the line, and it is g / L that a class knows.
    std::stable_partition(set.begin(), set.end(),
                          [&](std::size_t i) { return unknowns[i].parameter.key == "gravity"; });
    const Index size = std::ssize(set);
    MatrixXd free(size, uncertainty.free_directions().cols());
    for (Index i = 0; i < size; ++i) {
      const auto own = static_cast<Index>(set[i]);
      // By logarithms, a product of powers is a sum.
      free.row(i) =
          uncertainty.free_directions().row(own) / (unknowns[own].logarithmic ? 1 : solution.x[own]);
    }
    if (size == 1 || !free.allFinite()) continue;
    const auto [values, vectors] = eigensystem_of(product(free, free.transpose()));
    const Index fixed = (values.array() < 1e-9 * values.maxCoeff()).count();
    const MatrixXd powers = echelon_form(vectors.leftCols(fixed).transpose());
    for (Index row = 0; row < powers.rows(); ++row) {
      const auto law = power_law(unknowns, set, powers.row(row).transpose());
      if (law) all.push_back(*law);
      complete = complete && law;
    }
  }
  const std::size_t modes = complete ? 0 : problem.guess.system->normal_modes().size();
  for (std::size_t mode = 0; mode < modes; ++mode)
    all.push_back(
        {fmt::format("frequency of mode {}", mode + 1), "Hz", [&problem, mode](const VectorXd& x) {
           const auto modes_there = system_with(problem.guess, problem.unknowns, x.data())->normal_modes();
           return mode < modes_there.size() ? modes_there[mode].frequency / (2 * std::numbers::pi) : NAN;
         }});
  return all;
}

}  // namespace pendula
