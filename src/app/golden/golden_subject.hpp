#pragma once

#include "base/context.hpp"
#include "golden/references.hpp"
#include "resolve/load.hpp"

namespace pendula {

/// Throws an InputError for a lesson that `render` would refuse, as far as drawing it would not show that.
void check_renderable(const Lesson& lesson, const Context& context);

/// `overrides` are those that the lesson was loaded with. The context must outlive the result.
[[nodiscard]] Subject subject_of(const Lesson& lesson, const Overrides& overrides, const Context& context);

/// " --set ..." for each of them.
[[nodiscard]] std::string flags_for(const Overrides& overrides);
/// As one argument, which no command takes for a flag.
[[nodiscard]] std::string path_word(const std::filesystem::path& path);

}  // namespace pendula
