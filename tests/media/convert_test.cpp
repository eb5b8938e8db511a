#include "media/codecs/convert.hpp"

extern "C" {
#include <libswscale/swscale.h>
}

#include <random>

#include "support/catch.hpp"

using namespace pendula;

TEST_CASE("Converting tile by tile gives libswscale's limited-range BT.709") {
  constexpr Size size{54, 38};
  std::mt19937 random(7);
  Damage damage;
  for (int top = 0; top < size.height; top += tile_side) {
    for (int left = 0; left < size.width; left += tile_side) {
      Tile& tile = damage.emplace_back(left, top);
      for (Pixel& pixel : tile.pixels) pixel = 0xFF000000 | static_cast<Pixel>(random());
    }
  }
  damage[0].pixels.fill(0xFF000000);
  damage[1].pixels.fill(0xFFFFFFFF);
  Image image(size);
  repair(image, damage);
  image.pixels.resize(image.pixels.size() + tile_side);
  const auto new_frame = [&](AVPixelFormat format) {
    AvFrame frame(av_frame_alloc());
    frame->width = size.width;
    frame->height = size.height;
    frame->format = format;
    checked(av_frame_get_buffer(frame.get(), 0), "hold a frame");
    return frame;
  };
  const AvFrame ours = new_frame(AV_PIX_FMT_YUV420P);
  make_converter({Format::mp4, size})(damage, *ours);

  const AvFrame full = new_frame(AV_PIX_FMT_YUV444P);
  const Handle<SwsContext, sws_freeContext> scaler(
      sws_getContext(size.width, size.height, AV_PIX_FMT_RGB32, size.width, size.height, AV_PIX_FMT_YUV444P,
                     SWS_POINT | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INP, nullptr, nullptr, nullptr));
  sws_setColorspaceDetails(scaler.get(), sws_getCoefficients(SWS_CS_ITU709), 1,
                           sws_getCoefficients(SWS_CS_ITU709), 0, 0, 1 << 16, 1 << 16);
  const std::array<const std::uint8_t*, 4> planes{reinterpret_cast<const std::uint8_t*>(image.pixels.data())};
  const std::array<int, 4> strides{4 * size.width};
  sws_scale(scaler.get(), planes.data(), strides.data(), 0, size.height, full->data, full->linesize);

  const auto sample = [](const AvFrame& frame, int plane, int x, int y) {
    return 1.0 * frame->data[plane][y * frame->linesize[plane] + x];
  };
  CHECK(sample(ours, 0, 0, 0) == 16);
  CHECK(sample(ours, 0, tile_side, 0) == 235);
  CHECK(sample(ours, 1, tile_side / 2, 0) == 128);
  double worst = 0;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      worst = std::max(worst, std::abs(sample(ours, 0, x, y) - sample(full, 0, x, y)));
      for (int plane = 1; plane < 3 && x % 2 == 0 && y % 2 == 0; ++plane) {
        const double mean = (sample(full, plane, x, y) + sample(full, plane, x + 1, y) +
                             sample(full, plane, x, y + 1) + sample(full, plane, x + 1, y + 1)) /
                            4;
        worst = std::max(worst, std::abs(sample(ours, plane, x / 2, y / 2) - mean));
      }
    }
  }
  CHECK(worst <= 1);
}

TEST_CASE("A GIF gets a rate that it can hold") {
  CHECK(gif_rate({60, 1}) == FrameRate{50, 1});
  CHECK(gif_rate({30000, 1001}) == FrameRate{25, 1});
  CHECK(gif_rate({20, 1}) == FrameRate{20, 1});
  CHECK(gif_rate({15, 1}) == FrameRate{100, 7});
}
