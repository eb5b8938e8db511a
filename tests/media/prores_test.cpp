#include "media/codecs/prores.hpp"

#include <algorithm>
#include <random>

#include "media/codecs/codecs.hpp"
#include "support/catch.hpp"

using namespace pendula;

TEST_CASE("Encoding only the slices that change gives the packets of whole ProRes frames") {
  const Size size = GENERATE(Size{256, 32}, Size{250, 41}, Size{7, 5});
  const Encoding encoding{
      .format = Format::mov, .size = size, .rate = {30, 1}, .alpha = GENERATE(false, true)};
  const AvFrame frame(av_frame_alloc());
  frame->width = size.width;
  frame->height = size.height;
  frame->format = pixel_format_of(encoding);
  checked(av_frame_get_buffer(frame.get(), 0), "hold a frame");
  const Converter convert = make_converter(encoding);
  const Codec whole = open_video_encoder(encoding, 1);
  copy_color_tags(*whole, *frame);
  ProResSlices slices(encoding);
  std::mt19937 random(17);
  for (frame->pts = 0; frame->pts < 6; ++frame->pts) {
    Damage damage;
    for (int top = 0; top < size.height; top += tile_side) {
      for (int left = 0; left < size.width; left += tile_side) {
        if (frame->pts > 0 && random() % 12 > 0) continue;
        for (Pixel& pixel : damage.emplace_back(left, top).pixels)
          pixel = scaled(0xFF000000 | static_cast<Pixel>(random()), 200 + random() % 56);
      }
    }
    const Packet ours = slices.encode_frame(*frame, convert(damage, *frame));
    const Packet theirs = std::move(encode(whole.get(), frame.get()).at(0));
    CHECK(std::equal(ours->data, ours->data + ours->size, theirs->data, theirs->data + theirs->size));
  }
}
