#pragma once

#include "shapes/display_list.hpp"

namespace pendula {

/// What lies a share of the way from one picture to another that differs only in its look. Items that both
/// have glide and change their colours, and the rest fade. Each item must know its owner.
[[nodiscard]] DisplayList blended(const DisplayList& from, const DisplayList& to, double share);

}  // namespace pendula
