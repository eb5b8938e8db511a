#include "raster/light/light_field.hpp"
#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <numeric>
#include <utility>
#include "pixels/vectorized.hpp"

namespace pendula {

namespace {

void add_row(Radiance* to, const Radiance* from, int count, float weight) {
  vectorized(
      [sums = reinterpret_cast<float*>(to), added = reinterpret_cast<const float*>(from), count, weight] {
        for (int i = 0; i < 4 * count; ++i) sums[i] += weight * added[i];
      });
}

/// Several sums at once stay in registers, and do not wait for each other. There are at least that many.
template <int AtOnce>
void convolve_by(Radiance* to, const Radiance* from, int count, std::ptrdiff_t stride,
                 const std::vector<float>& weights) {
  const std::ptrdiff_t middle = std::ssize(weights) / 2;
  for (int x = 0; x < count; x += AtOnce) {
    const int first = std::min(x, count - AtOnce);
    const auto at = [&](std::ptrdiff_t tap) {
      return reinterpret_cast<const float*>(from + first + tap * stride);
    };
    std::array<float, std::size_t{4} * AtOnce> sums;
    for (int i = 0; i < 4 * AtOnce; ++i) sums[i] = weights[middle] * at(middle)[i];
    for (std::ptrdiff_t tap = 0; tap < middle; ++tap) {
      const float* near = at(tap);
      const float* far = at(2 * middle - tap);
      const float weight = weights[tap];
      for (int i = 0; i < 4 * AtOnce; ++i) sums[i] += weight * (near[i] + far[i]);
    }
    std::memcpy(to + first, sums.data(), sizeof sums);
  }
}

/// Each value is the weighted sum of those that are `stride` apart from its own place in `from`. The weights
/// are an odd number, and the same from either end.
void convolve(Radiance* to, const Radiance* from, int count, std::ptrdiff_t stride,
              const std::vector<float>& weights) {
  if (count < 16) return convolve_by<1>(to, from, count, stride, weights);
  vectorized([&] { convolve_by<16>(to, from, count, stride, weights); });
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
  // The Gaussian is shifted down to reach 0 at its ends, so that it leaves no visible edge.
  const int radius = std::max(static_cast<int>(std::ceil(2.6 * deviation)), 3);
  const auto bell = [&](int i) { return std::exp(-i * i / (2 * deviation * deviation)); };
  std::vector<float> weights;
  for (int i = -radius; i <= radius; ++i) weights.push_back(static_cast<float>(bell(i) - bell(radius + 1)));
  const float sum = std::accumulate(weights.begin(), weights.end(), 0.0F);

  for (float& weight : weights) weight /= sum;
  const auto [left, top, right, bottom] = nodes_;
  const int width = right - left + 2 * radius;
  spare.reset({left - radius, top - 2 * radius, right + radius, bottom + 2 * radius});
  std::vector<Radiance> line(width + 2 * radius);
  for (int y = top; y < bottom; ++y) {
    std::copy_n(at(left, y), right - left, line.begin() + std::ptrdiff_t{2} * radius);
    convolve(spare.at(left - radius, y), line.data(), width, 1, weights);
  }
  nodes_ = {left - radius, top - radius, right + radius, bottom + radius};
  values_.resize(nodes_.size().area());
  for (int y = nodes_.top; y < nodes_.bottom; ++y)
    convolve(at(nodes_.left, y), spare.at(nodes_.left, y - radius), width, width, weights);
}

void LightField::shrink_from(const LightField& finer) {
  const auto [left, top, right, bottom] = finer.nodes_;
  reset({half_of(left), half_of(top), half_of(right) + 1, half_of(bottom) + 1});
  // A node between two coarse ones gives half to each, and one on a coarse one gives it both halves.
  std::vector<Radiance> line(2 * nodes_.size().width + 1);
  for (int row = nodes_.top; row < nodes_.bottom; ++row) {
    std::ranges::fill(line, Radiance{});
    for (int y = std::max(2 * row - 1, top); y < std::min(2 * row + 2, bottom); ++y)
      add_row(&line[left - 2 * nodes_.left + 1], finer.at(left, y), right - left,
              y == 2 * row ? 0.125F : 0.0625F);
    Radiance* node = at(nodes_.left, row);
    for (std::size_t x = 1; x < line.size(); x += 2) *node++ = line[x - 1] + 2 * line[x] + line[x + 1];
  }
}

void LightField::add_coarser(float weight, const LightField& coarser, int rim, LightField& spare) {
  const auto [left, top, right, bottom] = coarser.nodes_;
  spare.reset({2 * left - rim, 2 * top - rim, 2 * right - 1 + rim, 2 * bottom - 1 + rim});
  for (int y = 2 * top; y < 2 * bottom - 1; ++y) {
    const Radiance* above = coarser.at(left, half_of(y));
    const Radiance* below = coarser.at(left, half_of(y + 1));
    Radiance* row = spare.at(2 * left, y);
    Radiance before = *row++ = (above[0] + below[0]) / 2;
    for (int x = 1; x < right - left; ++x) {
      const Radiance here = (above[x] + below[x]) / 2;
      *row++ = (before + here) / 2;
      *row++ = before = here;
    }
  }
  for (int y = nodes_.top; y < nodes_.bottom; ++y)
    add_row(spare.at(nodes_.left, y), at(nodes_.left, y), nodes_.size().width, weight);
  std::swap(*this, spare);
}

}  // namespace pendula
