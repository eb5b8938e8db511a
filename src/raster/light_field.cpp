#include "raster/light_field.hpp"
#include <cmath>
#include <numeric>
#include <utility>

namespace pendula {

namespace {

void add_row(Radiance* to, const Radiance* from, int count, float weight) {
  for (int i = 0; i < count; ++i) to[i] += weight * from[i];
}

/// Rounded down, for negative numbers too.
constexpr int half_of(int number) { return (number - (number & 1)) / 2; }

}  // namespace

void LightField::reset(const Rect& nodes) {
  nodes_ = nodes;
  values_.assign(nodes.size().area(), Radiance{});
}

void LightField::scale(float weight) {
  for (Radiance& value : values_) value *= weight;
}

void LightField::blur(double deviation, LightField& spare) {
  // The bell is lowered to end at nothing, so that it leaves no edge.
  const int radius = static_cast<int>(std::ceil(2.6 * deviation));
  const auto bell = [&](int i) { return std::exp(-i * i / (2 * deviation * deviation)); };
  std::vector<float> weights;
  for (int i = -radius; i <= radius; ++i) weights.push_back(static_cast<float>(bell(i) - bell(radius + 1)));
  const float sum = std::accumulate(weights.begin(), weights.end(), 0.0F);

  const auto [left, top, right, bottom] = nodes_;
  spare.reset({left - radius, top, right + radius, bottom});
  for (int y = top; y < bottom; ++y) {
    for (int i = -radius; i <= radius; ++i)
      add_row(spare.at(left + i, y), at(left, y), right - left, weights[i + radius] / sum);
  }
  reset({left - radius, top - radius, right + radius, bottom + radius});
  for (int y = top; y < bottom; ++y) {
    for (int i = -radius; i <= radius; ++i)
      add_row(at(nodes_.left, y + i), spare.at(nodes_.left, y), nodes_.size().width,
              weights[i + radius] / sum);
  }
}

void LightField::shrink_from(const LightField& finer) {
  const auto [left, top, right, bottom] = finer.nodes_;
  reset({half_of(left), half_of(top), half_of(right) + 1, half_of(bottom) + 1});
  // A node between two coarse ones gives half to each, and one on a coarse one gives it both halves.
  for (int y = top; y < bottom; ++y) {
    for (const int row : {half_of(y), half_of(y + 1)}) {
      for (int x = left; x < right; ++x) {
        const Radiance part = *finer.at(x, y) / 16;
        *at(half_of(x), row) += part;
        *at(half_of(x + 1), row) += part;
      }
    }
  }
}

void LightField::add_coarser(float weight, const LightField& coarser, LightField& spare) {
  const Rect& wide = coarser.nodes_;
  spare.reset({2 * wide.left, 2 * wide.top, 2 * wide.right - 1, 2 * wide.bottom - 1});
  for (int y = spare.nodes_.top; y < spare.nodes_.bottom; ++y) {
    const Radiance* above = coarser.at(wide.left, half_of(y));
    const Radiance* below = coarser.at(wide.left, half_of(y + 1));
    Radiance* row = spare.at(spare.nodes_.left, y);
    for (int x = 0; x < spare.nodes_.size().width; ++x)
      row[x] = (above[x / 2] + above[(x + 1) / 2] + below[x / 2] + below[(x + 1) / 2]) / 4;
  }
  for (int y = nodes_.top; y < nodes_.bottom; ++y)
    add_row(spare.at(nodes_.left, y), at(nodes_.left, y), nodes_.size().width, weight);
  std::swap(*this, spare);
}

}  // namespace pendula
