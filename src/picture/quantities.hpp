#pragma once

#include "analysis/ranges.hpp"

// How quantities are written.
namespace pendula {

/// "₁₂" for 11, since bobs are shown counted from 1.
[[nodiscard]] std::string subscript(std::size_t index);
[[nodiscard]] std::string superscript(int number);
/// With a true minus sign, and none before a zero.
[[nodiscard]] std::string decimal(double value, int digits);

[[nodiscard]] std::string symbol_of(const Quantity& quantity, const Language& language);
[[nodiscard]] std::string unit_of(const Quantity& quantity, const Language& language);
/// "θ₁ (rad)".
[[nodiscard]] std::string axis_name(const Quantity& quantity, const Language& language);

}  // namespace pendula
