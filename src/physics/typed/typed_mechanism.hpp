#pragma once

#include <memory>
#include "physics/events/mechanism.hpp"
#include "physics/typed/typed_model.hpp"

namespace pendula {

/// A typed pendulum, with a limit for each of its events. The values must outlive it.
[[nodiscard]] std::unique_ptr<Mechanism> typed_mechanism(const TypedValues& values);

}  // namespace pendula
