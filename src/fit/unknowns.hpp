#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "scene/pendulum.hpp"

namespace pendula {

/// A parameter that a fit varies, or an *offset*: what the data have for the zero of a coordinate.
struct Unknown {
  /// Its position among the system's parameters. The offsets come after those.
  std::size_t index = 0;
  Parameter parameter;
  /// See FitScale.
  double scale = 1;
  bool logarithmic = false;
  /// The value that the search starts from.
  double first_value = 0;
  /// For an offset, its coordinate.
  std::optional<std::size_t> offset_of;

  [[nodiscard]] std::string name() const { return parameter.variable.name(); }
  [[nodiscard]] double value_at(double x) const;
  [[nodiscard]] double coordinate_of(double value) const;
};

/// From keys such as "centers", or names such as "center2". Throws an InputError for any other word.
[[nodiscard]] std::vector<Unknown> unknowns_named(const std::vector<std::string>& words, const Member& guess);

[[nodiscard]] Unknown offset_unknown(std::size_t coordinate, const Structure& structure);

/// The guess's system, with a coordinate for each unknown.
[[nodiscard]] SystemPtr system_with(const Member& guess, std::span<const Unknown> unknowns, const double* x);

}  // namespace pendula
