#pragma once

// These turn a pendulum's one member into those of a family, each in its colour.

#include "reading/pendulum/written_physics.hpp"

namespace pendula {

/// `mode` is the one that the pendulum starts in, if any.
void resolve_sweep(const Table& table, const std::optional<ModeStart>& mode, std::size_t pendulum,
                   Scene& scene);
void resolve_ensemble(const Table& table, const Theme& theme, Pendulum& pendulum);

}  // namespace pendula
