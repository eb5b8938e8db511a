#pragma once

#include <string>

#include "base/context.hpp"
#include "shapes/display_list.hpp"

namespace pendula {

enum class VectorFormat { svg, pdf };

/// The bytes of a one-page document. Light and bitmaps are embedded images, and all else is paths.
[[nodiscard]] std::string draw_vectors(const DisplayList& list, Size size, const Color& background,
                                       VectorFormat format, const Context& context);

}  // namespace pendula
