#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/diagnostic.hpp"

namespace pendula {

/// What became of the times that a scene gives by name.
struct NamedTimes {
  struct Written {
    Location where;
    double seconds = 0;
  };

  /// Each expression of moments, and each `after_parting`, with the time that it stands for.
  std::vector<Written> written;
  /// The start and end of all that has a name, such as "intro.end". Several things may share a name.
  std::multimap<std::string, double> moments;
  /// Whether any is a moment of the motion.
  bool follow_motion = false;
};

}  // namespace pendula
