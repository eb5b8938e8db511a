#include <string>

#include "media/encoding.hpp"
#include "support/catch.hpp"

using namespace pendula;

namespace {

std::string warning(Format format, Size size, FrameRate rate) {
  const auto found = level_warning(format, size, rate, {});
  return found ? found->text() : "";
}

}  // namespace

TEST_CASE("H.264 holds a size and rate up to each limit of level 6.2") {
  // 139,264 macroblocks in a frame, and 16,711,680 in a second.
  CHECK(warning(Format::mp4, {8192, 4352}, {120, 1}).empty());
  CHECK(warning(Format::mp4, {8192, 4352}, {120'000, 1001}).empty());
  CHECK_THAT(warning(Format::mp4, {8192, 4352}, {121, 1}), says("8192x4352 at 121 fps"));
  CHECK_THAT(warning(Format::mp4, {8192, 4354}, {1, 1}), says("H.264"));
  // 1055 macroblocks on a side.
  CHECK(warning(Format::mp4, {16'880, 16}, {1, 1}).empty());
  CHECK_THAT(warning(Format::mp4, {16'882, 16}, {1, 1}), says("H.264"));
  CHECK_THAT(warning(Format::mp4, {16, 16'882}, {1, 1}), says("H.264"));
}

TEST_CASE("WebM is advised only where VP9 holds the video") {
  CHECK_THAT(warning(Format::mp4, {8192, 4352}, {132, 1}), says("WebM"));
  CHECK(warning(Format::webm, {8192, 4352}, {132, 1}).empty());
  for (const Format format : {Format::mp4, Format::webm}) {
    CHECK_THAT(warning(format, {8192, 4352}, {133, 1}), says("MOV") && !says("WebM"));
    CHECK_THAT(warning(format, {8192, 8192}, {1, 1}), says("MOV") && !says("WebM"));
  }
  CHECK_THAT(warning(Format::webm, {16'834, 16}, {1, 1}), says("VP9"));
}

TEST_CASE("Formats without levels hold the largest video") {
  for (const Format format : {Format::mov, Format::gif, Format::png})
    CHECK(warning(format, {8192, 8192}, {1000, 1}).empty());
}
