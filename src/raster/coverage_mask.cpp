#include "raster/coverage_mask.hpp"

#include <cstring>

namespace pendula {

CoverageMask::CoverageMask(Size size)
    : size_(size),
      stride_(std::ptrdiff_t{tiles_across(size.width)} * tile_side),
      levels_(stride_ * tiles_across(size.height) * tile_side),
      canvas_(Surface(cairo_image_surface_create_for_data(levels_.data(), CAIRO_FORMAT_A8, size.width,
                                                          size.height, static_cast<int>(stride_)))),
      is_touched_(levels_.size() / tile_area) {}

void CoverageMask::touch(const Rect& rect) {
  for (int row = rect.top / tile_side; row < tiles_across(rect.bottom); ++row) {
    for (int column = rect.left / tile_side; column < tiles_across(rect.right); ++column) {
      const int tile = row * tiles_across(size_.width) + column;
      if (!is_touched_[tile]) touched_.push_back(tile);
      is_touched_[tile] = true;
    }
  }
}

void CoverageMask::draw(const Figure& figure) {
  const Rect rect =
      Rect::touched(figure.path->bounds().moved(figure.offset).grown(figure.width / 2 + 1), size_);
  if (rect.empty()) return;
  cairo_surface_mark_dirty(canvas_.surface());
  canvas_.draw(figure);
  canvas_.flush();
  touch(rect);
}

void CoverageMask::draw(const Ribbon& ribbon, std::size_t first, std::size_t end) {
  const Curve& curve = *ribbon.curve;
  for (std::size_t i = first; i < std::min(end, curve.size()); ++i) {
    const Vertex& from = curve[i].jump ? curve[i] : curve[i - 1];
    if (from.time > ribbon.now) break;
    draw_piece(ribbon, from,
               curve[i].time > ribbon.now ? Vertex{point_at(curve, ribbon.now), ribbon.now} : curve[i]);
  }
}

// Cairo cannot vary opacity along a stroke, and separate strokes bead where they overlap. Here each pixel
// keeps the most that any piece gives it, which also makes the result independent of the pieces' order.
void CoverageMask::draw_piece(const Ribbon& ribbon, const Vertex& from, const Vertex& to) {
  const Point a = ribbon.transform(from.at);
  const Point b = ribbon.transform(to.at);
  const double radius = ribbon.width / 2;
  const double reach = radius + 0.5;
  const Rect rect = Rect::touched(
      Box{std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x), std::max(a.y, b.y)}.grown(reach),
      size_);
  if (rect.empty()) return;
  const double span = length(b - a);
  const Point along = span > 0 ? (1 / span) * (b - a) : Point{1, 0};
  const double end_strength = 1 - (ribbon.now - to.time) / ribbon.fade;
  const double strength_per_pixel = span > 0 ? (to.time - from.time) / ribbon.fade / span : 0;
  const bool slanted = std::abs(along.y) > 1e-3;
  const double run = slanted ? along.x / along.y : 0;
  const double half_row = slanted ? reach / std::abs(along.y) : INFINITY;
  for (int y = rect.top; y < rect.bottom; ++y) {
    const double dy = y + 0.5 - a.y;
    const double crossing = a.x + dy * run;
    const auto left = static_cast<int>(std::clamp<double>(crossing - half_row, rect.left, rect.right));
    const auto right = static_cast<int>(std::clamp<double>(crossing + half_row + 1, rect.left, rect.right));
    touch({left, y, right, y + 1});
    std::uint8_t* row = &levels_[y * stride_];
    for (int x = left; x < right; ++x) {
      const double dx = x + 0.5 - a.x;
      const double forward = dx * along.x + dy * along.y;
      const double aside = dy * along.x - dx * along.y;
      const double beyond = std::max(0.0, std::max(-forward, forward - span));
      const double distance = std::sqrt(aside * aside + beyond * beyond);
      const double coverage = std::min(distance + 0.5, radius) - std::max(distance - 0.5, -radius);
      if (coverage <= 0) continue;
      // A pixel's age counts from when the round pen last left it, so it does not show where pieces meet.
      const double left_at =
          std::min(span, forward + std::sqrt(std::max(0.0, radius * radius - aside * aside)));
      const double strength = end_strength - (span - std::max(left_at, 0.0)) * strength_per_pixel;
      row[x] = std::max(row[x], static_cast<std::uint8_t>(to_level(coverage * strength)));
    }
  }
}

Coverage CoverageMask::lift(const Box& clip) {
  const Rect visible = Rect::touched(clip, size_);
  std::ranges::sort(touched_);
  Coverage coverage;
  for (const int tile : touched_) {
    is_touched_[tile] = false;
    const int left = tile % tiles_across(size_.width) * tile_side;
    const int top = tile / tiles_across(size_.width) * tile_side;
    std::uint8_t* corner = &levels_[top * stride_ + left];
    std::uint64_t any = 0;
    for (int y = 0; y < tile_side; ++y) {
      std::array<std::uint64_t, tile_side / 8> row;
      std::memcpy(row.data(), corner + y * stride_, tile_side);
      for (const std::uint64_t word : row) any |= word;
    }
    if (any == 0) continue;
    Patch<std::uint8_t>& patch = coverage.emplace_back();
    patch.tile = tile;
    const int first = std::clamp(visible.left - left, 0, tile_side);
    const int end = std::clamp(visible.right - left, first, tile_side);
    for (int y = 0; y < tile_side; ++y) {
      std::uint8_t* row = corner + y * stride_;
      if (top + y >= visible.top && top + y < visible.bottom)
        std::copy(row + first, row + end, patch.values.begin() + (y * tile_side + first));
      std::fill_n(row, tile_side, 0);
    }
    patch.rehash();
  }
  touched_.clear();
  return coverage;
}

}  // namespace pendula
