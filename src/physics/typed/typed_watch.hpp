#pragma once

#include <memory>

#include "physics/typed/typed_model.hpp"

namespace pendula {

/// See Hazards::watch(). `sizes` has the usual size of each coordinate, and `energy` that of the energy. The
/// values must outlive it.
[[nodiscard]] std::unique_ptr<Watch> typed_watch(const TypedValues& values, double step, const State& start,
                                                 std::int64_t first_step, std::vector<double> sizes,
                                                 double energy);

}  // namespace pendula
