#pragma once

#include <memory>
#include <span>

#include "media/encoding.hpp"
#include "media/stereo.hpp"

namespace pendula {

/// Mixes sounds with libavfilter, from video time 0 on. Past the last of them there is silence.
class Mixer {
 public:
  explicit Mixer(const Audio& audio);
  ~Mixer();

  /// Fills `samples` with what comes next.
  void read(std::span<StereoSample> samples);

 private:
  struct Graph;
  std::unique_ptr<Graph> graph_;
};

}  // namespace pendula
