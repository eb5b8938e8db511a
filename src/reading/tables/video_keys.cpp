#include "reading/tables/video_keys.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/text.hpp"
#include "expressions/expression.hpp"
#include "scene/sound.hpp"

namespace pendula {
namespace {

constexpr Bounds sides{2, limits::side};

struct VideoKeys {
  Section section{"video", "`[video]`"};
  Key<Size> size{section,
                 "size",
                 "Width and height.",
                 {.fallback = Size{1920, 1080}, .bounds = sides, .unit = "pixels"}};
  Key<double> fps{section,
                  "fps",
                  "Frames per second. 29.97 and `\"30000/1001\"` are the same rate.",
                  {.fallback = 60, .bounds = {0.1, limits::fps}}};
  Key<Color> background{section, "background", "The colour behind everything.", {.otherwise = "the theme's"}};
  Key<int> quality{section,
                   "quality",
                   "How strongly MP4 and WebM are compressed. 1 gives the best picture and the largest file.",
                   {.otherwise = "chosen when you render", .bounds = {1, 51}}};
  Key<double> motion_blur{section,
                          "motion_blur",
                          "The fraction of each frame's time for which the shutter is open.",
                          {.fallback = 0, .bounds = any_share}};
  Key<InputFile> audio{section,
                       "audio",
                       "One sound file from the start, cut to the video's length. `[[audio]]` can do more.",
                       {.suffixes = sound_suffixes}};
};

struct FontKeys {
  Section section{"font", "`[font]`"};
  Key<std::string> family{
      section, "family", "The name of an installed font.", {.fallback = "Latin Modern Roman"}};
  Key<InputFile> file{section,
                      "file",
                      "A font file, found from the scene's folder, in place of `family`.",
                      {.rival = "family", .suffixes = ".ttf .otf .ttc"}};
};

struct MaskKeys {
  Section section{.name = "mask", .header = "`[[golden.mask]]`", .example = "place = [0, 0, 0.2, 0.1]"};
  Key<std::string> element{
      section,
      "element",
      "An element's `name`, or its kind and number, as in `\"caption 2\"`. Its times are still compared.",
      {.refers = Refers::element}};
  Key<Place> place{section,
                   "place",
                   "A region `[left, top, width, height]`, as fractions of the frame, in place of `element`.",
                   {.bounds = any_share, .rival = "element"}};
  Key<std::string> chapter{
      section, "chapter", "The chapter that it is for.", {.otherwise = "all", .refers = Refers::chapter}};
};

struct GoldenKeys {
  Section section{"golden", "`[golden]`"};
  Key<std::vector<double>> times{
      section,
      "times",
      "The video times of the frames to keep.",
      {.otherwise = "as few as show everything", .bounds = any_time, .unit = "s", .refers = Refers::moment}};
  Key<Size> size{section,
                 "size",
                 "The size of the references.",
                 {.otherwise = "the video's", .bounds = sides, .unit = "pixels"}};
  Key<int> tolerance{section,
                     "tolerance",
                     "How much a colour may differ from the reference, on a scale of 255. With 0, every "
                     "pixel must be the same.",
                     {.fallback = 3, .bounds = {0, 254}}};
  TableKey mask{section, "mask", keys_of<MaskKeys>().section, "Something that may change, such as a date.",
                Type::tables};
};

}  // namespace

const Section& video_section() { return keys_of<VideoKeys>().section; }
const Section& font_section() { return keys_of<FontKeys>().section; }
const Section& golden_section() { return keys_of<GoldenKeys>().section; }

std::optional<Color> given_background(const Table& video) {
  return video.given(keys_of<VideoKeys>().background);
}

std::optional<InputFile> given_audio(const Table& video) { return video.given(keys_of<VideoKeys>().audio); }

Video read_video(const Table& table, const Theme& theme, std::optional<int> shorter_side) {
  const auto& keys = keys_of<VideoKeys>();
  Video video{.size = table[keys.size],
              .size_where = table.where(keys.size),
              .rate = frame_rate_of(table[keys.fps]),
              .background = table.given(keys.background).value_or(theme.background),
              .quality = table.given(keys.quality),
              .motion_blur = table[keys.motion_blur]};
  if (shorter_side) {
    video.size = resized(video.size, *shorter_side);
    if (std::max(video.size.width, video.size.height) > limits::side)
      table.fail(keys.size, fmt::format("would have a side of more than {} at this quality", limits::side),
                 "choose a lower one");
  }
  return video;
}

Font read_font(const Table& table) {
  const auto& keys = keys_of<FontKeys>();
  return {table[keys.family], table.given(keys.file),
          table.has(keys.file) ? table.where(keys.file) : table.where(keys.family),
          table.present() && !table.inherits(keys.file) && !table.inherits(keys.family)};
}

GoldenSettings read_golden(const Table& table) {
  const auto& keys = keys_of<GoldenKeys>();
  const auto times = table.given(keys.times);
  if (times && times->empty()) table.fail(keys.times, "must have at least one time");
  GoldenSettings settings{times.value_or(std::vector<double>{}), table.where(keys.times),
                          table.given(keys.size), table[keys.tolerance]};
  const auto& mask = keys_of<MaskKeys>();
  for (const Table& entry : table.tables(keys.mask)) {
    if (!entry.has(mask.place)) entry.require(mask.element);
    settings.masks.push_back({entry.given(mask.place), entry.given(mask.element).value_or(""),
                              entry.given(mask.chapter), entry.where()});
  }
  return settings;
}

void describe_encoding(const Video& video, Facts& facts) {
  const auto& keys = keys_of<VideoKeys>();
  facts.add(keys.size, video.size);
  facts.add(keys.fps, video.rate.per_second());
  facts.add(keys.quality, video.quality);
}

void describe_picture(const Video& video, const Font& font, Facts& facts) {
  const auto& keys = keys_of<VideoKeys>();
  facts.add(keys.background, video.background);
  facts.add(keys.motion_blur, video.motion_blur);
  facts.add("font", font.file ? Facts::words(*font.file) : lower_case(font.family),
            lower_case(keys_of<FontKeys>().family.fallback()));
}

}  // namespace pendula
