#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/context.hpp"

namespace pendula {

struct Scene;

/// One [[animate]] table.
struct Animation {
  /// As it is written, and its new value in words.
  std::string key;
  std::string value;
  double at = 0;
  double ease = 0;
  /// Whether the scene can be given the values on the way. Otherwise the pictures of its two ends are
  /// blended, as they must be for a key whose first value is automatic.
  bool has_values_between = false;
  /// Its position among the tables.
  std::size_t index = 0;
  Location where;
};

/// Gives the scene as if it had been written with each of its animations so far along, from 0 to 1. Only one
/// that has values between may be part of the way. Threads may share it.
using Restyle = std::function<Scene(const std::vector<double>& shares, const Context&)>;

}  // namespace pendula
