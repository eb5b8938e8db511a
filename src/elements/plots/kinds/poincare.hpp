#pragma once

#include <optional>

#include "scene/quantities/quantity.hpp"

namespace pendula {

struct PoincareOptions {
  /// A dot is taken as this angle passes through zero, or else once each period of the drive.
  std::optional<Quantity> section;
};

}  // namespace pendula
