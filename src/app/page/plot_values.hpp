#pragma once

#include <nlohmann/json.hpp>

#include "render/prepared_scene.hpp"

namespace pendula {

/// All that a page needs to read values off a chapter's plots, in any frame. It is a list of `PlotValues`, as
/// player/protocol.ts has them.
[[nodiscard]] nlohmann::json plot_values(const PreparedScene& prepared, const Context& context);

}  // namespace pendula
