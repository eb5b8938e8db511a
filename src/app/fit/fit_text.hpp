#pragma once

#include <string>

#include "app/results.hpp"

// A fit in words, for the terminal and for its report.
namespace pendula {

/// Whole lines.
[[nodiscard]] std::string summary_of(const FitResult& result);

/// What a lab report would quote, such as "g = 9.807 ± 0.012 m/s²", with g first.
[[nodiscard]] std::vector<std::string> headlines_of(const FitResult& result);

}  // namespace pendula
