#pragma once

#include <string>
#include <vector>

#include "fit/shooting.hpp"

namespace pendula {

/// The one change that would take most of the structure out of a solution's residuals.
struct Omission {
  /// What to do, in words. Empty if no one change would.
  std::string remedy;
  /// If it is to vary another key: the unknowns with those added.
  std::vector<Unknown> unknowns;
  /// What it should take off the sum of the residuals' squares.
  double gain = 0;
};

/// `noise` is each coordinate's.
[[nodiscard]] Omission likeliest_omission(const Shooting& solution, const std::vector<double>& noise);

}  // namespace pendula
