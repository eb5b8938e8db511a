#pragma once

#include <functional>
#include <string>
#include <vector>

#include "picture/builder.hpp"
#include "scene/elements/plot.hpp"

namespace pendula {

/// One curve or set of dots, as functions of simulated time.
struct Series {
  MemberId of;
  std::function<double(double)> x;
  std::function<double(double)> y;
  Color color;
  /// Its entry in the key, if it has one.
  std::string name;
  /// For a Poincaré section.
  std::vector<double> dots;
  /// Identifies all that its values depend on.
  std::string key;
};

[[nodiscard]] std::vector<Series> series_of(const PictureBuilder& builder, const Plot& plot);

}  // namespace pendula
