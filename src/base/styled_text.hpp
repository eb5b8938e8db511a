#pragma once

#include <string>

#include "base/diagnostic.hpp"

namespace pendula {

struct Text {
  std::string source;
  bool tex = false;
  Location where;
  [[nodiscard]] bool empty() const { return source.empty(); }
};

}  // namespace pendula
