#pragma once

#include <functional>

// NOLINTNEXTLINE(bugprone-reserved-identifier): it is Cairo's name.
struct _cairo;

namespace pendula {

/// Draws a line as text, and not as outlines, so that a reader of a PDF can select it and search for it. It
/// starts on the baseline at the origin, in the present colour.
using SelectableLine = std::function<void(_cairo*)>;

}  // namespace pendula
