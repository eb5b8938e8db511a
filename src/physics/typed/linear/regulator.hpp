#pragma once

#include "physics/typed/typed_model.hpp"

namespace pendula {

/// The linear-quadratic regulator of a typed pendulum that has one. The gains among the values are ignored.
/// If there is none, its gains are not numbers, and its `fault` says why.
[[nodiscard]] Controller find_regulator(const TypedValues& values);

}  // namespace pendula
