#pragma once

#include <span>
#include <vector>

#include "fit/shooting.hpp"

namespace pendula {

struct Uncertainty {
  /// Standard errors of the unknowns' coordinates, and of the start's angles and rates.
  std::vector<double> unknowns;
  std::vector<double> start;
  /// Sets of unknowns that can change together, or one alone, with no change in the motion. Their errors are
  /// those with that freedom held.
  std::vector<std::vector<std::size_t>> tied;
  /// Pairs of the others that the data can barely tell apart.
  std::vector<std::vector<std::size_t>> alike;
};

/// `short_pieces` is a solution in which chaos blurs no slope, which shows what is tied.
[[nodiscard]] Uncertainty uncertainty_of(const Shooting& best, const Shooting& short_pieces,
                                         std::span<const Observation> observations, std::size_t links);

}  // namespace pendula
