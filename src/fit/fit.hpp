#pragma once

#include <string>
#include <vector>

#include "base/context.hpp"
#include "fit/unknowns.hpp"
#include "physics/recording.hpp"

namespace pendula {

/// A model that was brought as near to a measured motion as it would go.
struct Fit {
  /// Only so much of a recording is fitted, and only about so many of its rows.
  static constexpr double most_seconds = 120;
  static constexpr std::size_t most_rows = 4000;

  struct Value {
    std::string name;
    double value = 0;
    /// One standard error.
    double error = 0;
    std::string unit;
  };

  /// Its chain and start.
  Member member;
  /// The unknowns, and then the start.
  std::vector<Value> values;
  /// See Uncertainty.
  std::vector<std::vector<std::string>> tied;
  std::vector<std::vector<std::string>> alike;
  /// What it was fitted to: so many seconds, in pieces that each have a start of their own.
  double seconds = 0;
  std::size_t pieces = 1;
  /// For each link, the RMS of those pieces' errors, in radians.
  std::vector<double> rms_in_pieces;
  /// Why it has not converged, or nothing if it has.
  std::string failure;
};

[[nodiscard]] Fit fit_to(const Recording& recording, const Member& guess,
                         const std::vector<Unknown>& unknowns, double step, const Context& context);

}  // namespace pendula
