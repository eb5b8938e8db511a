#pragma once

#include "keys/table.hpp"
#include "scene/scene.hpp"

namespace pendula {

/// Reads the rows of each [plot.measured]. `plots` are the tables that the scene's plots were read from.
void read_plot_points(const std::vector<Table>& plots, Scene& scene);

}  // namespace pendula
