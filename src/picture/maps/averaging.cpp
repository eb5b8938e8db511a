#include "picture/maps/averaging.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include "pixels/color.hpp"

namespace pendula {
namespace {

/// In the order of a pixel's bytes: three amounts of light, and alpha.
using Tone [[gnu::vector_size(16)]] = float;

struct ToneTables {
  static constexpr int steps = 4096;
  std::array<float, 256> light{};
  std::array<std::uint8_t, steps + 1> level{};

  ToneTables() {
    for (std::size_t i = 0; i < light.size(); ++i)
      light[i] = static_cast<float>(to_linear(static_cast<double>(i) / 255));
    for (int i = 0; i <= steps; ++i)
      level[i] = static_cast<std::uint8_t>(std::lround(255 * to_srgb(1.0 * i / steps)));
  }

  [[nodiscard]] Tone tone_of(Pixel pixel) const {
    return Tone{light[pixel & 255U], light[pixel >> 8U & 255U], light[pixel >> 16U & 255U],
                static_cast<float>(pixel >> 24U) / 255};
  }
  [[nodiscard]] Pixel pixel_of(Tone tone) const {
    const auto whole = [](float share, float most) {
      return static_cast<Pixel>(std::clamp(2 * share * most + 1, 0.0F, 2 * most)) / 2;
    };
    const auto channel = [&](int i) { return Pixel{level[whole(tone[i], steps)]}; };
    return std::max({whole(tone[3], 255), channel(0), channel(1), channel(2)}) << 24U | channel(2) << 16U |
           channel(1) << 8U | channel(0);
  }
};

float squared(Tone tone) { return tone[0] * tone[0] + tone[1] * tone[1] + tone[2] * tone[2]; }

/// Of one cell, or summed over the cells round it.
struct ToneMoments {
  Tone mean{};
  float square = 0;
  /// The variance that chance alone gives the mean.
  float noise = 0;

  void add(float weight, const ToneMoments& other) {
    mean += weight * other.mean;
    square += weight * other.square;
    noise += weight * other.noise;
  }
};

constexpr int filter_reach = 3;
constexpr std::array<float, 2 * filter_reach + 1> filter_weights{1 / 16.0F, 2 / 16.0F, 3 / 16.0F, 4 / 16.0F,
                                                                 3 / 16.0F, 2 / 16.0F, 1 / 16.0F};

/// A chequered pattern among four samples is no edge and no slope, so it measures the noise.
ToneMoments moments_of(const Pixel* samples, int side, const ToneTables& tables) {
  ToneMoments own;
  for (int y = 0; y < side; y += 2) {
    for (int x = 0; x < side; x += 2) {
      const Pixel* corner = samples + static_cast<std::ptrdiff_t>(y) * side + x;
      const Tone falling = tables.tone_of(corner[0]) + tables.tone_of(corner[side + 1]);
      const Tone rising = tables.tone_of(corner[1]) + tables.tone_of(corner[side]);
      own.mean += falling + rising;
      own.noise += squared(falling - rising);
    }
  }
  const auto count = static_cast<float>(side * side);
  return {own.mean / count, squared(own.mean / count), own.noise / (count * count)};
}

/// The rows round one row of the result, which move down the picture.
class AveragedRows {
 public:
  AveragedRows(const Image& cells, int side, const CellSamples& samples_of)
      : cells_(cells), side_(side), samples_of_(samples_of) {}

  void read(int y) {
    Row& row = row_at(y);
    const int inside = std::clamp(y, 0, cells_.size.height - 1);
    std::array<Pixel, most_cell_samples> samples{};
    for (int x = 0; x < width_; ++x) {
      row.has_samples[x] = samples_of_(static_cast<std::size_t>(inside) * width_ + x, samples.data()) ? 1 : 0;
      const Tone plain = tables_.tone_of(cells_.row(inside)[x]);
      row.own[x] = row.has_samples[x] != 0 ? moments_of(samples.data(), side_, tables_)
                                           : ToneMoments{plain, squared(plain)};
    }
    std::ranges::fill(row.is_noisy, 0);
    for (int x = 0; x < width_; ++x) {
      for (int i = std::max(x - filter_reach, 0);
           row.own[x].noise > 0 && i <= std::min(x + filter_reach, width_ - 1); ++i)
        row.is_noisy[i] = 1;
    }
  }

  /// Lee's filter: of a cell's difference from those around, it keeps the share that noise does not explain.
  void write(int y, Pixel* pixels) {
    const Row& row = row_at(y);
    std::ranges::fill(columns_, ToneMoments());
    std::ranges::fill(is_near_noise_, 0);
    for (int i = -filter_reach; i <= filter_reach; ++i) {
      const Row& other = row_at(y + i);
      for (int x = 0; x < width_; ++x) columns_[x].add(filter_weights[i + filter_reach], other.own[x]);
      for (int x = 0; x < width_; ++x) is_near_noise_[x] |= other.is_noisy[x];
    }
    for (int x = 0; x < width_; ++x) {
      float kept = 1;
      ToneMoments around;
      if (is_near_noise_[x] != 0) {
        for (int i = -filter_reach; i <= filter_reach; ++i)
          around.add(filter_weights[i + filter_reach], columns_[std::clamp(x + i, 0, width_ - 1)]);
        kept =
            std::max(1 - 1.5F * around.noise / std::max(around.square - squared(around.mean), 1e-6F), 0.0F);
      }
      if (kept < 1 || row.has_samples[x] != 0)
        pixels[x] = tables_.pixel_of(around.mean + kept * (row.own[x].mean - around.mean));
    }
  }

 private:
  struct Row {
    explicit Row(int width) : own(width), has_samples(width), is_noisy(width) {}
    std::vector<ToneMoments> own;
    std::vector<std::uint8_t> has_samples;
    std::vector<std::uint8_t> is_noisy;
  };

  static const ToneTables& shared_tables() {
    static const ToneTables tables;
    return tables;
  }
  Row& row_at(int y) { return rows_[(y + filter_reach) % rows_.size()]; }

  const Image& cells_;
  int side_;
  const CellSamples& samples_of_;
  const ToneTables& tables_ = shared_tables();
  int width_ = cells_.size.width;
  std::vector<Row> rows_ = std::vector(filter_weights.size(), Row(width_));
  std::vector<ToneMoments> columns_ = std::vector<ToneMoments>(width_);
  std::vector<std::uint8_t> is_near_noise_ = std::vector<std::uint8_t>(width_);
};

}  // namespace

void average_cells(Image& cells, int side, const CellSamples& samples_of, const Context& context) {
  const Image plain = cells;
  constexpr int rows_at_once = 64;
  context.for_each((cells.size.height + rows_at_once - 1) / rows_at_once, [&](std::size_t band) {
    AveragedRows rows(plain, side, samples_of);
    const int top = static_cast<int>(band) * rows_at_once;
    for (int y = top - filter_reach; y < std::min(top + rows_at_once, cells.size.height) + filter_reach;
         ++y) {
      rows.read(y);
      if (y - filter_reach >= top) rows.write(y - filter_reach, cells.row(y - filter_reach));
    }
  });
}

}  // namespace pendula
