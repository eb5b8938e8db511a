#pragma once

#include <vector>

#include "fit/shooting.hpp"

namespace pendula {

/// The best solution that was found from a guess.
struct Search {
  Shooting best;
  /// The unknowns that are held at zero.
  std::vector<bool> held;
  bool rested = false;
};

/// The error that a model which describes the data may be left with: twice their noise, or a tenth of the
/// swing.
[[nodiscard]] double tolerable_error(std::span<const Observation> observations, std::size_t coordinates);

/// For data whose longest run lasts so many swings: a quarter of a swing each, with six rows or more.
[[nodiscard]] std::size_t most_pieces_for(const Shooting::Problem& problem, double swings);

/// It starts from that many pieces, which grow while their scatter stays tolerable.
[[nodiscard]] Search search_for(const Shooting::Problem& problem, double swings, const Context& context);

/// Solves again from where it is, with no friction below zero.
void refine(Search& search);

}  // namespace pendula
