#pragma once

#include <string>

namespace pendula {

/// Whether the standard input has something to read, or has ended, within a tenth of a second.
[[nodiscard]] bool standard_input_is_ready();
/// What it has now, which is empty at its end.
[[nodiscard]] std::string read_standard_input();

[[nodiscard]] bool standard_output_is_terminal();
[[nodiscard]] bool standard_error_is_terminal();

}  // namespace pendula
