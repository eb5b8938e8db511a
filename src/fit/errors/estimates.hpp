#pragma once

#include <functional>
#include <string>
#include <vector>

#include "fit/errors/uncertainty.hpp"

namespace pendula {

/// A number that follows from the unknowns.
struct Estimate {
  std::string name;
  std::string unit;
  /// From their coordinates.
  std::function<double(const Eigen::VectorXd&)> value;

  [[nodiscard]] Eigen::VectorXd gradient(const Eigen::VectorXd& x) const;
};

[[nodiscard]] std::vector<Estimate> estimates_of_unknowns(std::span<const Unknown> unknowns);

/// Of a pendulum with one coordinate: the period of its small swings, and Q if it has friction of a kind that
/// has one. `solution` says whether it has, and the amplitude.
[[nodiscard]] std::vector<Estimate> estimates_of_swing(const Shooting& solution,
                                                       std::span<const Unknown> unknowns);

/// What the data may fix where they leave some unknowns free: products of their powers, such as gravity /
/// length1, and where those do not say it all, the frequencies of small swings.
[[nodiscard]] std::vector<Estimate> combinations_in(const Shooting& solution, const Uncertainty& uncertainty);

}  // namespace pendula
