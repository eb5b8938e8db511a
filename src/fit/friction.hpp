#pragma once

#include <string>
#include <vector>

#include "fit/fit.hpp"

namespace pendula {

/// A fit with some kinds of friction, and none of the others.
struct FrictionTrial {
  /// Such as "linear and dry".
  std::string name;
  /// For a full fit that starts from the trial's values.
  FitTask task;
  /// It has no errors.
  Fit fit;
  /// Whether no other trial is clearly better, and none with fewer kinds is as good.
  bool is_supported = false;
};

/// Tries each kind alone and each two together, beside whatever else the task varies. Throws an InputError
/// unless the guess is a chain of one link.
[[nodiscard]] std::vector<FrictionTrial> compare_friction(const Recording& recording, const FitTask& task,
                                                          const Context& context);

/// The supported trial that misses the data least, or if every fit has failed, the best of those.
[[nodiscard]] const FrictionTrial& best_trial_of(const std::vector<FrictionTrial>& trials);

}  // namespace pendula
