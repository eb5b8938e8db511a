#pragma once

#include <vector>

namespace pendula {

/// Where the words are in a recording, in seconds.
struct Speech {
  struct {
    /// The silence before the first word.
    double lead = 0;
    /// From the first word to the end of the last. It is 0 if nothing is said.
    double seconds = 0;
  } span;
  /// The middle of each pause between them, from the first word.
  std::vector<double> pauses;
};

}  // namespace pendula
