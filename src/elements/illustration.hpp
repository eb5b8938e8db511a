#pragma once

#include <optional>

#include "keys/element_keys.hpp"
#include "keys/facts.hpp"

namespace pendula {

/// A picture or a video from a file.
struct Illustration {
  /// How a video is lined up with the measured pendulum that it shows.
  struct Tie {
    std::size_t pendulum = 0;
    /// In pixels of the video, from its top left.
    Vec2 pivot;
    double pixels_per_metre = 0;
    /// The angle in the video of what is straight down.
    double tilt = 0;
    /// The time in the measured file at the simulated time 0.
    double clock_start = 0;
    /// Whether the measurements are of its own frames.
    bool is_tracked = false;
  };
  struct Playing {
    double start = 0;
    double speed = 1;
    Place crop{0, 0, 1, 1};
    std::optional<Tie> tie;
  };

  InputFile file;
  /// Of a video.
  std::optional<Playing> playing;
};

struct IllustrationKeys {
  static constexpr std::string_view all_suffixes =
      ".png .jpg .jpeg .svg .mp4 .mov .m4v .3gp .webm .mkv .avi .mpg .mpeg .mts .m2ts .ts .wmv .ogv .flv";
  static constexpr std::string_view video_suffixes = all_suffixes.substr(all_suffixes.find(".mp4"));

  Section section{"image", "`[[image]]`"};
  Key<InputFile> file{section,
                      "file",
                      "A PNG, JPEG, SVG or video file, found from the scene's folder.",
                      {.required = true, .suffixes = all_suffixes}};
  Key<double> start{
      section,
      "start",
      "The time in a video that is shown when it appears, or with `of`, at the time 0 of the measured file.",
      {.fallback = 0, .bounds = {-limits::footage_seconds, limits::footage_seconds}, .unit = "s"}};
  Key<double> speed{section,
                    "speed",
                    "The seconds of a video that pass in one second, which with `of` is a simulated second.",
                    {.fallback = 1, .bounds = {0, 10'000}}};
  Key<Place> crop{
      section,
      "crop",
      "The part of a video that is shown: `[left, top, width, height]`, as fractions of its picture.",
      {.otherwise = "all of it", .bounds = any_share}};
  Key<Names> of{
      section,
      "of",
      "The measured pendulum that a video shows. The video then lies behind it, and keeps its time.",
      {.refers = Refers::pendulum}};
  Key<Vec2> pivot{section,
                  "pivot",
                  "Where that pendulum's pivot is in the video, in pixels from the top left.",
                  {.otherwise = "the origin of its tracked points"}};
  Key<double> scale{section,
                    "scale",
                    "The pixels of the video in a metre.",
                    {.otherwise = "that of its tracked points", .bounds = {1e-3, 1e7}}};
  ElementKeys element{
      section,
      {.slot = Slot::chart,
       .timed = true,
       .help = "A logo, photo, drawing or video. It fits its place undistorted, behind all else."}};

  [[nodiscard]] static bool is_video(const std::filesystem::path& path);

  [[nodiscard]] Illustration read(const Table& table, const Scene& scene) const;
  void finish(Scene& scene) const;
  void describe(const Illustration& illustration, const Scene& scene, Facts& facts) const;

 private:
  [[nodiscard]] Illustration::Tie read_tie(const Table& table, const Scene& scene) const;
};

}  // namespace pendula
