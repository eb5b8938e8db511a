#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "footage/footage_reader.hpp"

namespace pendula {

/// Where bobs are in the frames of a video, in pixels of the picture as it is shown.
struct Tracks {
  struct Row {
    std::size_t frame = 0;
    /// In true seconds from the first frame.
    double time = 0;
    std::vector<std::optional<Point>> marks;
  };
  /// Rows one after another in which a bob has no mark.
  struct Gap {
    std::size_t first = 0;
    std::size_t end = 0;
  };

  /// One for each frame that does not just repeat the one before.
  std::vector<Row> rows;
  /// For each bob.
  std::vector<double> radii;
  /// The seconds of the video in a true second.
  double slowness = 1;

  [[nodiscard]] std::vector<Point> marks_of(std::size_t bob) const;
  [[nodiscard]] std::vector<Gap> gaps_of(std::size_t bob) const;
};

/// "t", "x1", "y1" and so on.
[[nodiscard]] std::vector<std::string> header_of_marks(std::size_t bobs);

struct TrackingTask {
  /// Where each bob is in the first frame. With none, the one that swings is found.
  std::vector<Point> bobs;
  /// The frames in a true second, for slow motion.
  std::optional<double> rate;
  /// Whether the user names a bob by clicking it, and not with a flag.
  bool is_clicked = false;
  /// It is shown each frame that is decoded.
  std::function<void(std::size_t frame, const DecodedFrame&)> on_frame;
};

/// Throws an InputError unless each bob is found, and moves.
[[nodiscard]] Tracks track_bobs(const Footage& footage, const TrackingTask& task, const Context& context);

}  // namespace pendula
