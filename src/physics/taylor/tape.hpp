#pragma once

#include <mpfr.h>

#include <span>
#include <type_traits>
#include <vector>
#include "physics/taylor/digit_series.hpp"
#include "physics/taylor/series_plan.hpp"

namespace pendula {

/// A row of multiple-precision numbers.
class Reals {
 public:
  Reals(std::size_t count, mpfr_prec_t bits);
  Reals(const Reals&) = delete;
  Reals& operator=(const Reals&) = delete;
  Reals(Reals&&) noexcept = default;
  ~Reals();

  mpfr_ptr operator[](std::size_t index) { return &values_[index]; }
  /// Keeps the values, rounded.
  void set_precision(mpfr_prec_t bits);

 private:
  std::vector<std::remove_pointer_t<mpfr_ptr>> values_;
};

/// A plan, run in multiple precision.
class Tape {
 public:
  /// The plan must outlive it. `node` has the first value of each variable.
  Tape(const SeriesPlan& plan, std::span<const double> constants, std::span<const double> node,
       std::size_t highest_order, mpfr_prec_t bits);

  [[nodiscard]] Reals& coefficients(std::size_t variable) { return series_[variable]; }

  /// Computes the variables' coefficients up to this order, from their values.
  void expand(std::size_t order);
  /// No more than it was made with.
  void set_precision(mpfr_prec_t bits);

 private:
  void find_factors(std::span<const double> constants);
  void run(const SeriesPlan::Step& step, std::size_t order);
  void add_terms(mpfr_ptr result, const SeriesPlan::Step& step, std::size_t order);
  /// Of a series with itself, less the `first` terms at each end.
  void self_convolve(mpfr_ptr result, std::size_t series, std::size_t first, std::size_t order);
  /// A step is e⁻² of the radius of convergence, so each order counts for nearly three bits less than the one
  /// before.
  [[nodiscard]] mpfr_prec_t bits_at(std::size_t order) const;
  /// Once a coefficient has its value.
  void publish(std::size_t series, std::size_t order);

  const SeriesPlan& plan_;
  mpfr_prec_t bits_;
  Reals scratch_;
  Reals factors_;
  std::vector<Reals> series_;
  std::vector<DigitSeries> digits_;
  bool is_first_ = true;
};

}  // namespace pendula
