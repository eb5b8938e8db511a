#pragma once

#include <span>
#include <vector>

#include "elements/plots/plot_keys.hpp"

// The steps from which each kind of plot makes up its reading, in the order in which they come.
namespace pendula {

/// Sets `of`. Across a sweep, it also sets `x`.
void read_plotted(const Table& table, Scene& scene, Plot& plot);

/// Sets `y`, which is `usual` unless it is given.
void read_plot_y(const Table& table, const Names& usual, const Scene& scene, Plot& plot);
/// Every coordinate of one pendulum, or the last that several all have.
[[nodiscard]] Names usual_coordinates(const Plot& plot, const Scene& scene);
/// Sets `x` and `y`, which are a coordinate and its rate unless they are given.
void read_plot_plane(const Table& table, std::size_t coordinate, const Scene& scene, Plot& plot);

void read_plot_series(const Table& table, Scene& scene, Plot& plot);
/// Gives series the label, colour and line of one [[plot.series]].
void read_series_look(const Table& table, std::span<Plot::Series> added);
void read_plot_wrap(const Table& table, Plot& plot);

/// The simulated times that it shows, or that it measures between.
void read_plot_span(const Table& table, Scene& scene, Plot& plot);
void read_plot_cursors(const Table& table, Scene& scene, Plot& plot);

void read_plot_contours(const Table& table, const Scene& scene, Plot& plot);

}  // namespace pendula
