#pragma once

#include <cstddef>

// All that touches oneTBB. The rest of the program uses it through Context.
namespace pendula::parallel {

/// A function that does not throw, and what it works on.
struct Callback {
  bool (*function)(void* data, std::size_t index);
  void* data;
};

[[nodiscard]] int granted_threads();

void for_each(int threads, std::size_t count, Callback body);

/// Calls make(0), make(1)... until one returns false, and use(i) after each of the others. Each of the two is
/// called in order, one call at a time, and make(i + most_ahead) waits for use(i).
void pipeline(int threads, std::size_t most_ahead, Callback make, Callback use);

}  // namespace pendula::parallel
