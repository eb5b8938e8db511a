#include "physics/taylor/digit_series.hpp"

#include <algorithm>
#include <array>

namespace pendula {
namespace {

__extension__ using Wide = __int128;

/// A column then has room for eight million products.
constexpr std::int64_t digit_bits = 52;
constexpr std::uint64_t digit_mask = (std::uint64_t{1} << digit_bits) - 1;
constexpr std::int64_t exponent_of_zero = INT64_MIN / 8;
constexpr std::int64_t exponent_of_nan = INT64_MAX / 4;

/// The highest digit of each factor may have only one bit.
std::size_t columns_for(mpfr_prec_t bits) { return (bits + digit_bits - 1) / digit_bits + 2; }

/// The upper half of the product of two numbers. A constant count unrolls.
template <class Count>
void add_product(const std::int64_t* a, const std::int64_t* b, Count count, Wide* columns) {
  for (std::size_t column = 0; column < count; ++column) {
    Wide sum = columns[column];
    for (std::size_t i = 0; i <= column; ++i) sum += static_cast<Wide>(a[i]) * b[column - i];
    columns[column] = sum;
  }
}

template <std::size_t Count = 4, class Body>
void with_constant(std::size_t count, const Body& body) {
  if constexpr (Count > 10) {
    body(count);
  } else {
    count == Count ? body(std::integral_constant<std::size_t, Count>())
                   : with_constant<Count + 1>(count, body);
  }
}

/// The last column counts in units of 2^exponent.
void set_from_columns(mpfr_ptr result, const std::vector<Wide>& columns, std::size_t count,
                      std::int64_t exponent) {
  Wide carry = 0;
  for (std::size_t i = count; i-- > 0;) carry = (columns[i] + carry) >> digit_bits;
  const int sign = carry < 0 ? -1 : 1;
  thread_local std::vector<mp_limb_t> limbs;
  limbs.assign((count + 2) * digit_bits / 64 + 2, 0);
  carry = 0;
  for (std::size_t i = 0; i < count + 2; ++i) {
    if (i < count) carry += sign * columns[count - 1 - i];
    const std::uint64_t digit = static_cast<std::uint64_t>(carry) & digit_mask;
    const std::size_t at = i * digit_bits;
    limbs[at / 64] |= digit << at % 64;
    if (at % 64 > 0) limbs[at / 64 + 1] |= digit >> (64 - at % 64);
    carry >>= digit_bits;
  }
  mpz_t whole;
  mpfr_set_z_2exp(result, mpz_roinit_n(whole, limbs.data(), sign * static_cast<mp_size_t>(limbs.size())),
                  exponent, MPFR_RNDN);
}

}  // namespace

static_assert(GMP_NUMB_BITS == 64);

DigitSeries::DigitSeries(std::size_t count, mpfr_prec_t most_bits)
    : width_(columns_for(most_bits)), digits_(count * width_), exponents_(count, exponent_of_zero) {}

void DigitSeries::set(std::size_t index, mpfr_srcptr value) {
  exponents_[index] = mpfr_zero_p(value) ? exponent_of_zero : exponent_of_nan;
  if (!mpfr_regular_p(value)) return;
  const std::int64_t top = mpfr_get_exp(value);
  const std::int64_t exponent = exponents_[index] = top / digit_bits + (top % digit_bits > 0 ? 1 : 0);
  const std::int64_t count = (mpfr_get_prec(value) + 63) / 64;
  const auto* limbs = static_cast<const mp_limb_t*>(mpfr_custom_get_significand(value));
  const auto limb = [&](std::int64_t i) { return i >= 0 && i < count ? limbs[i] : 0; };
  std::int64_t at = digit_bits * exponent - top + 64 * count;
  for (std::size_t i = 0; i < width_; ++i) {
    at -= digit_bits;
    const std::int64_t shift = at & 63;
    const std::uint64_t bits = limb(at >> 6) >> shift | (shift > 0 ? limb((at >> 6) + 1) << (64 - shift) : 0);
    digits_[index * width_ + i] =
        (mpfr_signbit(value) ? -1 : 1) * static_cast<std::int64_t>(bits & digit_mask);
  }
}

void convolve(mpfr_ptr result, const DigitSeries& a, const DigitSeries& b, std::size_t first, std::size_t end,
              std::size_t order, mpfr_prec_t bits) {
  std::int64_t highest = exponent_of_zero;
  for (std::size_t j = first; j < end; ++j)
    highest = std::max(highest, a.exponents_[j] + b.exponents_[order - j]);
  if (highest > exponent_of_nan / 4) return mpfr_set_nan(result);
  if (highest < exponent_of_zero / 2) return mpfr_set_zero(result, 1);

  const std::size_t count = std::min(columns_for(bits), a.width_);
  thread_local std::vector<Wide> columns;
  columns.assign(2 * count, 0);
  with_constant(count, [&, sums = columns.data()](auto known) {
    for (std::size_t j = first; j < end; ++j) {
      const auto lower = static_cast<std::size_t>(highest - a.exponents_[j] - b.exponents_[order - j]);
      if (lower < count)
        add_product(&a.digits_[j * a.width_], &b.digits_[(order - j) * b.width_], known, sums + lower);
    }
  });
  set_from_columns(result, columns, count, digit_bits * (highest - 1 - static_cast<std::int64_t>(count)));
}

}  // namespace pendula
