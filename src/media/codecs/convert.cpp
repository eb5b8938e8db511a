#include "media/codecs/convert.hpp"

extern "C" {
#include <libswscale/swscale.h>
}

#include <cstring>
#include <unordered_map>

#include "pixels/dither.hpp"
#include "pixels/vectorized.hpp"

namespace pendula {
namespace {

std::uint8_t* at(AVFrame& frame, int plane, int x, int y) {
  return frame.data[plane] + static_cast<std::ptrdiff_t>(y) * frame.linesize[plane] + x;
}

Changes all_of(const Damage& damage) {
  Changes changes;
  changes.reserve(damage.size());
  for (const Tile& tile : damage) changes.push_back(&tile);
  return changes;
}

/// BT.709's weights in 1/65536, scaled to limited range: 219 levels of luma and 224 of chroma.
constexpr double red_share = 0.2126;
constexpr double blue_share = 0.0722;
constexpr int weight(double share, int levels) {
  return static_cast<int>(share * levels / 255 * 65536 + (share < 0 ? -0.5 : 0.5));
}
constexpr int y_red = weight(red_share, 219);
constexpr int y_blue = weight(blue_share, 219);
constexpr int y_green = weight(1, 219) - y_red - y_blue;
constexpr int half = weight(0.5, 224);
constexpr int u_red = weight(-0.5 * red_share / (1 - blue_share), 224);
constexpr int v_blue = weight(-0.5 * blue_share / (1 - red_share), 224);

/// What is added to each sample of a tile before it is rounded down, in 256ths. A level of chroma is two of
/// blue, and would show as a band in a gradient.
struct Rounding {
  std::array<std::uint8_t, tile_area> luma;
  std::array<std::uint8_t, tile_area / 4> chroma;
};

constexpr int chroma_side = tile_side / 2;

constexpr Rounding rounding_of(bool dithered) {
  // These steps make a pattern that is even, and unlike the one that the pixels have.
  const auto added = [&](int i, int side) {
    return dithered ? (193 * (i % side) + 146 * (i / side)) % 256 : 128;
  };
  Rounding rounding{};
  for (int i = 0; i < tile_area; ++i) rounding.luma[i] = added(i, tile_side);
  for (int i = 0; i < tile_area / 4; ++i) rounding.chroma[i] = added(i, chroma_side);
  return rounding;
}
constexpr Rounding plain_rounding = rounding_of(false);

struct Samples420 {
  std::array<std::uint8_t, tile_area> y;
  std::array<std::uint8_t, tile_area / 4> u;
  std::array<std::uint8_t, tile_area / 4> v;
};

/// Each chroma sample is the mean of its own four pixels, so a tile needs nothing of its neighbours.
/// libswscale has no way to convert scattered tiles; a test holds this to its result for whole frames.
Samples420 samples_of(const Tile& tile, const Rounding& rounding) {
  Samples420 made;
  for (int i = 0; i < tile_area; ++i) {
    // Floats hold these sums exactly, and every processor can multiply several of them at once.
    const auto channel = [&](unsigned shift) {
      return static_cast<float>(static_cast<int>(tile.pixels[i] >> shift & 255U));
    };
    const auto sum = static_cast<int>(y_red * channel(16) + y_green * channel(8) + y_blue * channel(0));
    made.y[i] = static_cast<std::uint8_t>((sum + (16 << 16) + 256 * rounding.luma[i]) >> 16);
  }
  std::array<Pixel, tile_area / 2> reds_and_blues;
  std::array<Pixel, tile_area / 2> greens;
  for (int y = 0; y < chroma_side; ++y) {
#pragma GCC unroll 1
    for (int x = 0; x < tile_side; ++x) {
      const auto sum = [&](Pixel mask) {
        return (tile.row(2 * y)[x] & mask) + (tile.row(2 * y + 1)[x] & mask);
      };
      reds_and_blues[y * tile_side + x] = sum(0xFF00FF);
      greens[y * tile_side + x] = sum(0xFF00);
    }
  }
  for (std::size_t i = 0; i < made.u.size(); ++i) {
    const Pixel red_and_blue = reds_and_blues[2 * i] + reds_and_blues[2 * i + 1];
    const auto green = static_cast<int>((greens[2 * i] + greens[2 * i + 1]) >> 8U);
    const int red = static_cast<int>(red_and_blue >> 16U) - green;
    const int blue = static_cast<int>(red_and_blue & 0xFFFFU) - green;
    const int offset = (128 << 18) + 1024 * rounding.chroma[i];
    made.u[i] = static_cast<std::uint8_t>((half * blue + u_red * red + offset) >> 18);
    made.v[i] = static_cast<std::uint8_t>((half * red + v_blue * blue + offset) >> 18);
  }
  return made;
}

/// Copies a square of samples into a plane, as far as its extent, and returns whether any has changed.
template <int Side>
bool put_square(const std::uint8_t* samples, Size extent, std::uint8_t* to, std::ptrdiff_t stride) {
  std::uint64_t changed = 0;
  for (int y = 0; y < extent.height; ++y, samples += Side, to += stride) {
    if (extent.width < Side) {
      changed |= std::equal(samples, samples + extent.width, to) ? 0 : 1;
      std::copy_n(samples, extent.width, to);
      continue;
    }
    for (int x = 0; x < Side; x += 8) {
      std::array<std::uint64_t, 2> words;
      std::memcpy(words.data(), samples + x, 8);
      std::memcpy(&words[1], to + x, 8);
      changed |= words[0] ^ words[1];
    }
    std::memcpy(to, samples, Side);
  }
  return changed != 0;
}

/// Returns whether any sample has changed.
bool convert_420(const Tile& tile, AVFrame& frame, const Rounding& rounding = plain_rounding) {
  for (int y = 0; y < std::min(tile_side, frame.height - tile.top); ++y) {
    __builtin_prefetch(at(frame, 0, tile.left, tile.top + y));
    __builtin_prefetch(at(frame, 1 + y % 2, tile.left / 2, (tile.top + y) / 2));
  }
  const Samples420 samples = vectorized([&] { return samples_of(tile, rounding); });
  const Size extent = tile.extent({frame.width, frame.height});
  bool changed =
      put_square<tile_side>(samples.y.data(), extent, at(frame, 0, tile.left, tile.top), frame.linesize[0]);
  for (const int plane : {1, 2})
    changed |= put_square<chroma_side>((plane == 1 ? samples.u : samples.v).data(),
                                       {extent.width / 2, extent.height / 2},
                                       at(frame, plane, tile.left / 2, tile.top / 2), frame.linesize[plane]);
  return changed;
}

void convert_420_with_alpha(Tile tile, AVFrame& frame) {
  const Size extent = tile.extent({frame.width, frame.height});
  for (int y = 0; y < extent.height; y += 2) {
    for (int x = 0; x < extent.width; x += 2) {
      const std::array square{tile.row(y) + x, tile.row(y) + x + 1, tile.row(y + 1) + x,
                              tile.row(y + 1) + x + 1};
      // A clear pixel has no colour, and left black it would wash out the chroma that it shares.
      const Pixel most_opaque = std::max({*square[0], *square[1], *square[2], *square[3]});
      for (int i = 0; i < 4; ++i) {
        *at(frame, 3, tile.left + x + i % 2, tile.top + y + i / 2) =
            static_cast<std::uint8_t>(*square[i] >> 24U);
        *square[i] = straight_alpha(*square[i] >> 24U == 0 ? most_opaque : *square[i]);
      }
    }
  }
  convert_420(tile, frame);
}

/// Edges cost a lossy encoder the most bits, and the alpha plane already holds them. So the fainter a pixel
/// is, the more it takes of its tile's mean colour.
void convert_420_with_smooth_colors(Tile tile, AVFrame& frame) {
  const Size extent = tile.extent({frame.width, frame.height});
  std::array<unsigned, 4> sums{};
  for (int y = 0; y < extent.height; ++y) {
    for (int x = 0; x < extent.width; ++x) {
      const Pixel pixel = tile.row(y)[x];
      *at(frame, 3, tile.left + x, tile.top + y) = static_cast<std::uint8_t>(pixel >> 24U);
      for (unsigned channel = 0; channel < 4; ++channel) sums[channel] += pixel >> (8 * channel) & 255U;
    }
  }
  constexpr unsigned pull = 4;
  std::array<unsigned, 3> mean{};
  for (unsigned channel = 0; channel < 3 && sums[3] > 0; ++channel)
    mean[channel] = sums[channel] * 255 / sums[3];
  for (Pixel& pixel : tile.pixels) {
    const unsigned alpha = pixel >> 24U;
    const unsigned weight = alpha < 64 ? pull : 0;
    Pixel color = 0;
    for (unsigned channel = 0; channel < 3; ++channel)
      color |=
          std::min(((pixel >> (8 * channel) & 255U) * 255 + weight * mean[channel]) / (alpha + weight), 255U)
          << (8 * channel);
    pixel = color;
  }
  convert_420(tile, frame);
}

/// Nearest colours. Only gradients are dithered, since the noise would spoil flat line art and enlarge the
/// file.
class ToPalette {
 public:
  explicit ToPalette(const Encoding& encoding) : palette_(encoding.palette), dithers_(encoding.soft) {}

  Changes operator()(const Damage& damage, AVFrame& frame) {
    auto* table = reinterpret_cast<Pixel*>(frame.data[1]);
    // The entries past the palette are clear, and the encoder uses one for what has not changed.
    std::fill(std::ranges::copy(palette_, table).out, table + AVPALETTE_COUNT, 0);
    for (const Tile& tile : damage) {
      const Size extent = tile.extent({frame.width, frame.height});
      for (int y = 0; y < extent.height; ++y) {
        std::uint8_t* row = at(frame, 0, tile.left, tile.top + y);
        for (int x = 0; x < extent.width; ++x)
          row[x] = nearest(dithers_ ? dithered(tile.row(y)[x], x, y) : tile.row(y)[x]);
      }
    }
    return all_of(damage);
  }

 private:
  /// By about the spacing of a palette's colours. One that the palette has stays flat.
  Pixel dithered(Pixel pixel, int x, int y) {
    if (palette_[nearest(pixel)] == pixel) return pixel;
    const int offset = static_cast<int>(dither_at(x, y) * 9 / 256) - 4;
    const auto moved = [&](unsigned shift) {
      return static_cast<Pixel>(std::clamp(static_cast<int>(pixel >> shift & 255U) + offset, 0, 255))
             << shift;
    };
    return moved(16) | moved(8) | moved(0);
  }

  std::uint8_t nearest(Pixel pixel) {
    const auto [entry, is_new] = known_.try_emplace(pixel);
    if (!is_new) return entry->second;
    const auto distance = [&](Pixel other) {
      const auto gap = [&](unsigned shift) {
        return static_cast<int>(pixel >> shift & 255U) - static_cast<int>(other >> shift & 255U);
      };
      return 3 * gap(16) * gap(16) + 4 * gap(8) * gap(8) + 2 * gap(0) * gap(0);
    };
    return entry->second =
               static_cast<std::uint8_t>(std::ranges::min_element(palette_, {}, distance) - palette_.begin());
  }

  std::vector<Pixel> palette_;
  bool dithers_;
  std::unordered_map<Pixel, std::uint8_t> known_;
};

/// Ten-bit 4:4:4 for ProRes. No pixel needs its neighbours, so each tile goes to libswscale as one row.
class ToFullChroma {
 public:
  explicit ToFullChroma(const Encoding& encoding) : planes_(encoding.alpha ? 4 : 3) {
    scaler_.reset(allocated(sws_getContext(
                      tile_area, rows, AV_PIX_FMT_RGB32, tile_area, rows, pixel_format_of(encoding),
                      SWS_POINT | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INP, nullptr, nullptr, nullptr)),
                  sws_freeContext);
    const int* bt709 = sws_getCoefficients(SWS_CS_ITU709);
    checked(sws_setColorspaceDetails(scaler_.get(), bt709, 1, bt709, 0, 0, 1 << 16, 1 << 16),
            "convert to BT.709");
    converted_->width = tile_area;
    converted_->height = rows;
    converted_->format = pixel_format_of(encoding);
    checked(av_frame_get_buffer(converted_.get(), 0), "hold a frame");
  }

  Changes operator()(const Damage& damage, AVFrame& frame) {
    for (std::size_t first = 0; first < damage.size(); first += rows)
      convert(&damage[first], static_cast<int>(std::min<std::size_t>(rows, damage.size() - first)), frame);
    return all_of(damage);
  }

 private:
  static constexpr int rows = 16;

  void convert(const Tile* tiles, int count, AVFrame& frame) {
    for (int i = 0; i < count; ++i) std::ranges::transform(tiles[i].pixels, straight_.row(i), straight_alpha);
    const std::array<const std::uint8_t*, 4> planes{
        reinterpret_cast<const std::uint8_t*>(straight_.pixels.data())};
    const std::array<int, 4> strides{4 * tile_area};
    checked(sws_scale(scaler_.get(), planes.data(), strides.data(), 0, rows, converted_->data,
                      converted_->linesize),
            "convert a frame");
    for (int i = 0; i < count; ++i) {
      const Tile& tile = tiles[i];
      const Size extent = tile.extent({frame.width, frame.height});
      for (int plane = 0; plane < planes_; ++plane) {
        for (int y = 0; y < extent.height; ++y)
          std::copy_n(at(*converted_, plane, 2 * tile_side * y, i), 2 * extent.width,
                      at(frame, plane, 2 * tile.left, tile.top + y));
      }
    }
  }

  int planes_;
  /// libswscale may read a little past the last row.
  Image straight_{{tile_area, rows + 1}};
  std::shared_ptr<AVFrame> converted_{AvFrame(allocated(av_frame_alloc()))};
  std::shared_ptr<SwsContext> scaler_;
};

}  // namespace

AVPixelFormat pixel_format_of(const Encoding& encoding) {
  if (encoding.format == Format::gif) return AV_PIX_FMT_PAL8;
  if (encoding.format == Format::mov) return encoding.alpha ? AV_PIX_FMT_YUVA444P10 : AV_PIX_FMT_YUV444P10;
  return encoding.alpha ? AV_PIX_FMT_YUVA420P : AV_PIX_FMT_YUV420P;
}

Converter make_converter(const Encoding& encoding) {
  if (encoding.format == Format::gif) return ToPalette(encoding);
  if (encoding.format == Format::mov) return ToFullChroma(encoding);
  if (!encoding.alpha) {
    return [rounding = rounding_of(encoding.soft)](const Damage& damage, AVFrame& frame) {
      Changes changes;
      for (const Tile& tile : damage) {
        if (convert_420(tile, frame, rounding)) changes.push_back(&tile);
      }
      return changes;
    };
  }
  return [convert = encoding.quality ? convert_420_with_smooth_colors : convert_420_with_alpha](
             const Damage& damage, AVFrame& frame) {
    for (const Tile& tile : damage) convert(tile, frame);
    return all_of(damage);
  };
}

}  // namespace pendula
