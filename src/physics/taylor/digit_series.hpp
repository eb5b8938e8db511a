#pragma once

#include <mpfr.h>
#include <cstdint>
#include <vector>

namespace pendula {

/// A copy of a series of multiple-precision numbers, in a form in which products of series are quick: signed
/// digits of 52 bits, with exponents in whole digits. A sum of products then needs no shift, and no carry
/// until its end.
class DigitSeries {
 public:
  DigitSeries(std::size_t count, mpfr_prec_t most_bits);

  void set(std::size_t index, mpfr_srcptr value);

  /// Σ a[j] b[order - j], for j from `first` up to `end`, to `bits` of its largest term.
  friend void convolve(mpfr_ptr result, const DigitSeries& a, const DigitSeries& b, std::size_t first,
                       std::size_t end, std::size_t order, mpfr_prec_t bits);

 private:
  std::size_t width_;
  /// For each number, from the highest digit down.
  std::vector<std::int64_t> digits_;
  std::vector<std::int64_t> exponents_;
};

}  // namespace pendula
