#pragma once

#include <optional>
#include <vector>

#include "physics/typed/typed_model.hpp"

namespace pendula {

/// A stable rest of a typed pendulum, and its normal modes there.
struct SmallSwings {
  State rest;
  std::vector<NormalMode> modes;
};

/// Looks downhill from hanging nearly straight down, and then from the start. A drive that repeats every
/// `period` seconds is averaged over that. Nothing if there is no such rest.
[[nodiscard]] std::optional<SmallSwings> small_swings(const TypedValues& values, const State& start,
                                                      double period);

}  // namespace pendula
