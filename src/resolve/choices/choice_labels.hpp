#pragma once

#include "resolve/choices/written_choices.hpp"
#include "scene/language.hpp"

namespace pendula {

/// With labels made from its key and values, where its table gives none.
[[nodiscard]] Choice labelled(const WrittenChoice& written, const Language& language);

}  // namespace pendula
