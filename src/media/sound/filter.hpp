#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "av/ffmpeg.hpp"
#include "media/sound/stereo.hpp"

struct AVFilterContext;
struct AVFilterGraph;

namespace pendula {

/// One of libavfilter's filters, for 48 kHz stereo. That library is loaded on first use. With the thirty that
/// it brings, it would add 15 MB and 12 ms to every run.
class SoundFilter {
 public:
  SoundFilter(const char* name, const std::string& options);

  /// Takes the next samples, and returns what is ready, as packed floats.
  [[nodiscard]] std::vector<AvFrame> take(const std::vector<StereoSample>& samples);

 private:
  static void free_graph(AVFilterGraph* graph);
  /// Links it to the filter before, if there is one.
  AVFilterContext* add_filter(const char* name, const std::string& options, AVFilterContext* before);

  Handle<AVFilterGraph, free_graph> graph_;
  AVFilterContext* source_ = nullptr;
  AVFilterContext* sink_ = nullptr;
  std::int64_t position_ = 0;
};

}  // namespace pendula
