#include "picture/maps/stage_painter.hpp"

#include <algorithm>
#include <cmath>

#include "picture/maps/averaging.hpp"

namespace pendula {
namespace {

constexpr int cells_in_tile = 16;

bool colors_bend(Pixel before, Pixel own, Pixel after) {
  return std::ranges::any_of(std::array{0U, 8U, 16U}, [&](unsigned shift) {
    const auto level = [&](Pixel pixel) { return static_cast<int>(pixel >> shift & 255U); };
    return std::abs(level(before) + level(after) - 2 * level(own)) > 20;
  });
}

}  // namespace

StagePainter::StagePainter(const MapSetting& setting, std::size_t stage, const Context& context)
    : setting_(setting),
      motion_(setting.route.stages()[stage].of(setting.look.grid), setting.look.stepping, setting.demand,
              context, setting.route.stages()[stage].until),
      until_(setting.route.stages()[stage].until),
      is_frozen_(setting.demand.timeline.stands_still(until_)) {}

template <class Value>
std::vector<Pixel> StagePainter::colors_of(const std::vector<Value>& values, std::size_t cells,
                                           const Context& context) const {
  std::vector<Pixel> pixels(cells);
  constexpr std::size_t part = 4096;
  context.for_each((cells + part - 1) / part, [&](std::size_t number) {
    std::vector<double> own(values.size() / cells);
    for (std::size_t i = number * part; i < std::min(cells, (number + 1) * part); ++i) {
      std::copy_n(&values[i * own.size()], own.size(), own.begin());
      pixels[i] = setting_.look.coloring.pixel(own.data(), own.size());
    }
  });
  return pixels;
}

template <class Value>
void StagePainter::paint_moments(const std::vector<Value>& moments, double sim_time, Image& image,
                                 const Context& context) {
  if (cell_colors_.empty()) cell_colors_ = colors_of(moments, moments.size(), context);
  image.pixels = is_frozen_ ? std::exchange(cell_colors_, {}) : cell_colors_;
  const Pixel blank = setting_.look.coloring.blank();
  for (std::size_t i = 0; i < moments.size(); ++i)
    image.pixels[i] = moments[i] > sim_time ? blank : image.pixels[i];
}

void StagePainter::refine_moments(double sim_time, Image& image, const Context& context) {
  const RefinedMoments& moments = *refined_;
  paint_moments(moments.middles.values, sim_time, image, context);
  if (start_colors_.empty() && !is_frozen_)
    start_colors_ = colors_of(moments.rough.starts, moments.rough.starts.size(), context);
  const int side = motion_.grid.sample_side;
  const int count = side * side;
  const auto width = static_cast<std::size_t>(image.size.width);
  const MapColoring& coloring = setting_.look.coloring;
  const std::vector<std::uint32_t>& rough = moments.rough.cells;
  std::vector<bool> has_starts(moments.middles.values.size());
  for (const std::uint32_t cell : rough) has_starts[cell] = true;

  average_cells(
      image, side,
      [&](std::size_t cell, Pixel* colors) {
        if (has_starts[cell]) {
          const std::size_t first = (std::ranges::lower_bound(rough, cell) - rough.begin()) * count;
          for (int i = 0; i < count; ++i) {
            const double moment = moments.rough.starts[first + i];
            colors[i] = moment > sim_time ? coloring.blank()
                        : is_frozen_      ? coloring.pixel(&moment, 1)
                                          : start_colors_[first + i];
          }
          return true;
        }
        // On a smooth slope, the line that the present time draws is found from the neighbours.
        const float* own = &moments.middles.values[cell];
        if (!(std::abs(*own - sim_time) < 0.25 * sim_time) || cell <= width ||
            cell + width >= moments.middles.values.size())
          return false;
        const bool is_at_edge = cell % width == 0 || cell % width + 1 == width;
        const double across = is_at_edge ? 0 : (own[1] - own[-1]) / 2;
        const double down = (own[width] - *(own - width)) / 2;
        if (!(2 * std::abs(*own - sim_time) < std::abs(across) + std::abs(down))) return false;
        const double own_moment = *own;
        const Pixel color = coloring.pixel(&own_moment, 1);
        for (int i = 0; i < count; ++i) {
          const int row = i / side;
          const double moment =
              *own + across * ((i % side + 0.5) / side - 0.5) + down * ((row + 0.5) / side - 0.5);
          colors[i] = moment > sim_time ? coloring.blank() : color;
        }
        return true;
      },
      context);
}

void StagePainter::refine_values(double sim_time, Image& image, const Context& context) {
  const StartGrid fine = motion_.grid.subdivided();
  const int side = motion_.grid.sample_side;
  const Size size = image.size;
  const int columns = (size.width + cells_in_tile - 1) / cells_in_tile;
  const int tile_side_in_starts = cells_in_tile * side;
  tiles_.resize(static_cast<std::size_t>(columns) * ((size.height + cells_in_tile - 1) / cells_in_tile));
  std::vector<std::uint8_t> rough(size.area());
  std::vector<std::vector<Pixel>> colors(tiles_.size());

  context.for_each(tiles_.size(), [&, quiet = context.quiet()](std::size_t tile) {
    const int left = static_cast<int>(tile) % columns * cells_in_tile;
    const int top = static_cast<int>(tile) / columns * cells_in_tile;
    bool is_needed = false;
    for (int y = top; y < std::min(top + cells_in_tile, size.height); ++y) {
      for (int x = left; x < std::min(left + cells_in_tile, size.width); ++x) {
        const std::size_t cell = static_cast<std::size_t>(y) * size.width + x;
        rough[cell] = is_rough(image.pixels, size, cell, colors_bend) ? 1 : 0;
        is_needed = is_needed || rough[cell] != 0;
      }
    }
    if (!is_needed) return;
    std::optional<GridCursor>& cursor = tiles_[tile];
    if (!cursor) {
      StartGrid own = fine;
      const StartGrid::Window all = fine.lattice();
      own.cells = {std::min(cells_in_tile, size.width - left) * side,
                   std::min(cells_in_tile, size.height - top) * side};
      own.window = {all.columns, all.rows, all.left + left * side, all.top + top * side};
      cursor.emplace(GridMotion(own, motion_.stepping, setting_.demand, quiet, until_, fine.cells.area()));
    }
    const std::vector<double> values = cursor->values_at(sim_time, quiet);
    colors[tile] = colors_of(values, values.size() / motion_.names().size(), quiet);
    if (is_frozen_) cursor.reset();
  });

  average_cells(
      image, side,
      [&](std::size_t cell, Pixel* samples) {
        if (rough[cell] == 0) return false;
        const int x = static_cast<int>(cell % size.width);
        const int y = static_cast<int>(cell / size.width);
        const int width = std::min(tile_side_in_starts, (size.width - x + x % cells_in_tile) * side);
        const Pixel* first =
            &colors[y / cells_in_tile * columns + x / cells_in_tile]
                   [static_cast<std::size_t>(y % cells_in_tile * width + x % cells_in_tile) * side];
        for (int i = 0; i < side * side; ++i) samples[i] = first[i / side * width + i % side];
        return true;
      },
      context);
}

const std::shared_ptr<const Image>& StagePainter::at(double sim_time, StagePainter* before,
                                                     const Context& context) {
  if (sim_time_ == sim_time) return image_;
  const StartGrid& grid = motion_.grid;
  Image image;
  image.size = grid.cells;
  if (!cursor_) cursor_.emplace(motion_);
  if (!grid.kind().times_a_moment()) {
    image.pixels = colors_of(cursor_->values_at(sim_time, context), grid.cells.area(), context);
    if (is_frozen_) cursor_.reset();
    if (grid.sample_side > 1) refine_values(sim_time, image, context);
  } else if (grid.sample_side == 1) {
    paint_moments(cursor_->moments(context), sim_time, image, context);
  } else {
    const bool has_earlier = before != nullptr && before->refined_;
    if (!refined_)
      refined_ = refined_moments(
          motion_, has_earlier ? EarlierView{&before->motion_.grid, before->refined_.get()} : EarlierView(),
          context);
    if (has_earlier && before->is_frozen_) before->refined_.reset();
    refine_moments(sim_time, image, context);
  }
  image_ = std::make_shared<const Image>(std::move(image));
  sim_time_ = sim_time;
  return image_;
}

}  // namespace pendula
