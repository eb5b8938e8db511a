#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace pendula {

/// A file or folder among those that are installed with Pendula's modules, if it is there.
[[nodiscard]] std::optional<std::filesystem::path> installed_file(const std::string& name);

/// A function of one of Pendula's own modules, which is loaded now if it has not been.
[[nodiscard]] void* function_of_module(const std::string& module, const char* function);

}  // namespace pendula
