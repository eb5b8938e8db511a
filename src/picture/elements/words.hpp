#pragma once

#include "elements/words.hpp"
#include "picture/builder.hpp"

namespace pendula {

/// Prepares a title or caption.
[[nodiscard]] PictureBuilder::Finish prepare_words(const Element& element, const Words& words, Depth depth,
                                                   PictureBuilder& builder);

}  // namespace pendula
