#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "shapes/geometry.hpp"

// All that passes between the program and this module. Places are in pixels of the picture as it is stored,
// whose centres are at halves.
namespace pendula::vision {

/// Y, U and V. The colour planes may have half the width or height.
struct Planes {
  struct Plane {
    void* data = nullptr;
    int width = 0;
    int height = 0;
    std::size_t stride = 0;
  };
  std::array<Plane, 3> planes;
  int bits = 8;
  std::shared_ptr<const void> owner;
};

struct Job {
  /// Of each frame, in true seconds.
  std::vector<double> times;
  /// For each frame, the one from which it is decoded.
  std::vector<std::size_t> keyframes;
  std::function<Planes(std::size_t frame)> frame;
  /// It may throw, to stop the work.
  std::function<void(const char* task, std::size_t done, std::size_t total)> progress;
  /// Calls body(0) ... body(count - 1) across the threads.
  std::function<void(std::size_t count, const std::function<void(std::size_t)>& body)> for_each;
  /// Where each bob is in the first frame. With none, the one that swings is found.
  std::vector<Point> bobs;
  /// Which way is down when the picture is shown.
  Point down{0, 1};
};

struct Track {
  double radius = 0;
  /// For each frame.
  std::vector<std::optional<Point>> marks;
};

struct Outcome {
  /// Empty if no bob was named, and nothing swings or several things do.
  std::vector<Track> tracks;
  /// For each frame, whether it only shows the one before again.
  std::vector<bool> repeats;
  /// If several things swing: where each is, in the first frame if it could be found there.
  std::vector<Point> rivals;
};

}  // namespace pendula::vision

extern "C" [[gnu::visibility("default")]] void pendula_track_bobs(const pendula::vision::Job& job,
                                                                  pendula::vision::Outcome& outcome);
