#pragma once

#include <span>
#include <string>
#include <vector>

#include "scene/pendulum.hpp"

namespace pendula {

/// A parameter that a fit varies.
struct Unknown {
  /// Its position among the system's.
  std::size_t index = 0;
  Parameter parameter;
  /// See FitScale.
  double scale = 1;
  bool logarithmic = false;

  [[nodiscard]] std::string name() const { return parameter.variable.name(); }
  [[nodiscard]] double value_at(double x) const;
  [[nodiscard]] double coordinate_of(double value) const;
};

/// From keys such as "centers", or names such as "center2". Throws an InputError for any other word.
[[nodiscard]] std::vector<Unknown> unknowns_named(const std::vector<std::string>& words, const Member& guess);

/// The guess's system, with a coordinate for each unknown.
[[nodiscard]] SystemPtr system_with(const Member& guess, std::span<const Unknown> unknowns, const double* x);

}  // namespace pendula
