#include "media/sound/filter.hpp"

#include <stdexcept>
#include <utility>

#include <fmt/format.h>

extern "C" {
#include <libavfilter/avfilter.h>
#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>
#include <libavfilter/version.h>
}

#include "os/shared_library.hpp"

namespace pendula {
namespace {

constexpr const char* mixing = "mix the sound";

void* filter_function(const char* name) {
  try {
    static const SharedLibrary library("avfilter", LIBAVFILTER_VERSION_MAJOR);
    return library.function(name);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(std::string("cannot mix the sound: ") + error.what());
  }
}

}  // namespace

#define PENDULA_FILTERS(name) reinterpret_cast<decltype(&(name))>(filter_function(#name))

SoundFilter::SoundFilter(const char* name, const std::string& options)
    : graph_(allocated(PENDULA_FILTERS(avfilter_graph_alloc)())) {
  graph_->nb_threads = 1;
  source_ = add_filter(
      "abuffer",
      fmt::format("time_base=1/{0}:sample_rate={0}:sample_fmt=flt:channel_layout=stereo", sample_rate),
      nullptr);
  sink_ = add_filter(
      "abuffersink", "",
      add_filter("aformat", "sample_fmts=flt:channel_layouts=stereo", add_filter(name, options, source_)));
  checked(PENDULA_FILTERS(avfilter_graph_config)(graph_.get(), nullptr), mixing);
}

void SoundFilter::free_graph(AVFilterGraph* graph) { PENDULA_FILTERS(avfilter_graph_free)(&graph); }

AVFilterContext* SoundFilter::add_filter(const char* name, const std::string& options,
                                         AVFilterContext* before) {
  const AVFilter* kind = PENDULA_FILTERS(avfilter_get_by_name)(name);
  if (kind == nullptr)
    throw std::runtime_error(fmt::format("this FFmpeg was built without the filter {}", name));
  AVFilterContext* filter = nullptr;
  checked(PENDULA_FILTERS(avfilter_graph_create_filter)(
              &filter, kind, name, options.empty() ? nullptr : options.c_str(), nullptr, graph_.get()),
          mixing);
  if (before != nullptr) checked(PENDULA_FILTERS(avfilter_link)(before, 0, filter, 0), mixing);
  return filter;
}

std::vector<AvFrame> SoundFilter::take(const std::vector<StereoSample>& samples) {
  const AvFrame given = frame_of(samples, AV_SAMPLE_FMT_FLT);
  given->pts = position_;
  position_ += given->nb_samples;
  checked(PENDULA_FILTERS(av_buffersrc_add_frame)(source_, given.get()), mixing);
  for (std::vector<AvFrame> ready;;) {
    AvFrame frame(allocated(av_frame_alloc()));
    const int status = PENDULA_FILTERS(av_buffersink_get_frame)(sink_, frame.get());
    if (status == AVERROR(EAGAIN)) return ready;
    checked(status, mixing);
    ready.push_back(std::move(frame));
  }
}

#undef PENDULA_FILTERS

}  // namespace pendula
