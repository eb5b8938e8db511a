#pragma once

#include <string>

#include "app/results.hpp"

// Results as one line of JSON, for --json and for Python.
namespace pendula {

[[nodiscard]] std::string json_of(const CheckResult& check);
[[nodiscard]] std::string json_of(const FitResult& result);

}  // namespace pendula
