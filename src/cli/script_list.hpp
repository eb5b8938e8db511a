#pragma once

#include <string>

#include "app/results.hpp"

namespace pendula {

[[nodiscard]] std::string summary_of(const ScriptResult& script);
[[nodiscard]] std::string json_of(const ScriptResult& script);

}  // namespace pendula
