#pragma once

#include <functional>
#include <vector>
#include "base/context.hpp"
#include "pixels/image.hpp"

namespace pendula {

constexpr int most_cell_samples = 16;

/// If a cell has `side` by `side` samples, writes their colours row by row, and says so.
using CellSamples = std::function<bool(std::size_t cell, Pixel* colors)>;

/// Gives such cells the mean of their samples in linear light. Where the samples are too far apart to show
/// any shape, as in chaos, it takes in the cells around as well, so that noise becomes an even tone.
void average_cells(Image& cells, int side, const CellSamples& samples_of, const Context& context);

}  // namespace pendula
