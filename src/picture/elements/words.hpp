#pragma once

#include "picture/builder.hpp"
#include "scene/elements/words.hpp"

namespace pendula {

/// Prepares a title or caption.
[[nodiscard]] PictureBuilder::Finish prepare_words(const Element& element, const Words& words, Depth depth,
                                                   PictureBuilder& builder);

}  // namespace pendula
