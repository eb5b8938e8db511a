#pragma once

#include <string>
#include <vector>

namespace pendula {

/// A text as subtitles of one or two short lines each. It is broken after a sentence or a clause where it can
/// be, and seldom after a short word, which mostly belongs to the next.
[[nodiscard]] std::vector<std::string> broken_into_subtitles(const std::string& text);

}  // namespace pendula
