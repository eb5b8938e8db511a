#pragma once

#include "scene/facts.hpp"
#include "scene/pendulum.hpp"
#include "scene/tables/force_keys.hpp"

namespace pendula {

[[nodiscard]] const Section& sweep_section();
[[nodiscard]] const Section& ensemble_section();

/// These turn a pendulum's one member into those of a family, each in its colour.
void read_sweep(const Table& table, const ForceKeys& forces, const Theme& theme, Pendulum& pendulum);
void read_ensemble(const Table& table, const Theme& theme, Pendulum& pendulum);

/// For a pendulum whose own colours are given.
void warn_of_idle_colormap(const Table& sweep, const Table& ensemble);

void describe_family(const Pendulum& pendulum, Facts& facts);

}  // namespace pendula
