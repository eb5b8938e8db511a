#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace pendula {

// Small dense problems. They sum in a fixed order, since a motion rests on them.

/// Turns a positive definite matrix, row by row, into its LU factors. A row that repeats the ones before it
/// is marked as having no say.
void factorise(std::span<double> matrix, std::size_t size);
/// Replaces b with the x of matrix · x = b.
void substitute(std::span<const double> factors, std::span<double> values);

/// Forces or impulses λ between bounds, such that each w = coupling · λ + bias is zero unless its λ is at a
/// bound, and w then pushes it against that. This is a linear complementarity problem.
struct Multipliers {
  enum class Place { between, low, high };

  std::vector<double> coupling;
  std::vector<double> bias;
  std::vector<double> low;
  std::vector<double> high;
  /// For each, a w that counts as zero.
  std::vector<double> slack;

  std::vector<double> values;
  std::vector<Place> places;

  /// Sets `values` and `places`, by Murty's method: the first that is wrong changes its place.
  void solve();

 private:
  void solve_in_places();

  std::vector<double> factors_;
};

}  // namespace pendula
