#pragma once

#include <filesystem>
#include <string>

#include "app/results.hpp"

namespace pendula {

/// The bytes of a PDF of one page, with the result, the data beside the model, and the residuals.
[[nodiscard]] std::string report_of(const FitResult& result, const std::filesystem::path& scene,
                                    const Context& context);

}  // namespace pendula
