#pragma once

#include <string>

namespace pendula {

/// A function of one of Pendula's own modules, which is loaded now if it has not been.
[[nodiscard]] void* function_of_module(const std::string& module, const char* function);

}  // namespace pendula
