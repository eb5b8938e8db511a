#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/context.hpp"

namespace pendula {

/// What `compute` returns, kept between runs under the user's cache folder. `key` holds all that the result
/// depends on. An entry that is damaged is computed again, and one that cannot be saved is only a note.
[[nodiscard]] std::string cached(std::string_view kind, const std::string& key, const Context& context,
                                 const std::function<std::string()>& compute);

}  // namespace pendula
