#include "scene/golden_settings.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace pendula {

bool Mask::names(const Element& candidate) const {
  if (element.empty()) return false;
  const std::string wanted = replaced(lower_case(element), ".", " ");
  return element == candidate.name || wanted == fmt::format("{} {}", candidate.kind, candidate.number) ||
         (wanted == candidate.kind && candidate.number == 1);
}

}  // namespace pendula
