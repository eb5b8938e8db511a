#pragma once

#include <chrono>
#include <string>

#include "base/error.hpp"
#include "base/work.hpp"
#include "typeset/lettering.hpp"

namespace pendula {

/// Typesets LaTeX, in math mode unless it has dollar signs of its own. The result is cached between runs.
/// A fault in the formula is an InputError at `where`.
[[nodiscard]] Lettering typeset_formula(const std::string& tex, const Location& where, double size,
                                        const Work& work,
                                        std::chrono::milliseconds limit = std::chrono::seconds(20));

}  // namespace pendula
