#pragma once

#include <string>

namespace pendula {

/// A line each for Eigen, SLEEF and MPFR.
[[nodiscard]] std::string numeric_versions_text();

}  // namespace pendula
