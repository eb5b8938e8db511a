#pragma once

#include <map>

#include "tracking/tracks.hpp"

namespace pendula {

/// A contact sheet of a tracked video: the whole path, its course in time, and the marks close up.
class TrackSheet {
 public:
  explicit TrackSheet(const Footage& footage);

  /// Keeps the frames that it will show, so that they need not be decoded again.
  void see(std::size_t number, const DecodedFrame& frame);
  [[nodiscard]] Image draw(const Tracks& tracks, const Context& context) const;

 private:
  const Footage& footage_;
  std::map<std::size_t, DecodedFrame> frames_;
};

}  // namespace pendula
