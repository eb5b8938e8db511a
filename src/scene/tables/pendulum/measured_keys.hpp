#pragma once

#include "scene/keys/table.hpp"
#include "scene/pendulum.hpp"

namespace pendula {

[[nodiscard]] const Section& measured_section();

/// `fall_seconds` is about the time in which the pendulum swings through a radian.
[[nodiscard]] Measured read_measured(const Table& table, std::size_t links, double fall_seconds);

}  // namespace pendula
