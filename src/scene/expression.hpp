#pragma once

#include <optional>
#include <string_view>

#include "base/frame_rate.hpp"

namespace pendula {

/// The value of `+ - * /`, brackets, sqrt and pi in IEEE doubles, or nothing if the text has anything else.
[[nodiscard]] std::optional<double> evaluate(std::string_view expression);

/// The exact rate that a typed one stands for: 29.97 is 30000/1001.
[[nodiscard]] FrameRate frame_rate_of(double fps);

}  // namespace pendula
