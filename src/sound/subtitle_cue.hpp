#pragma once

#include <string>

namespace pendula {

/// Plain text of a few lines, none of them blank, and the seconds between which it is shown.
struct SubtitleCue {
  double from = 0;
  double to = 0;
  std::string text;
};

}  // namespace pendula
