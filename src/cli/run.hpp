#pragma once

#include <atomic>

namespace pendula {

/// Runs one command line, and returns its exit status. Setting `stop` ends the work early.
[[nodiscard]] int run_command_line(int count, const char* const* words, const std::atomic<bool>& stop);

}  // namespace pendula
