#include "media/mixer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <list>

#include "media/filter_library.hpp"
#include "media/stereo.hpp"
#include "media/track.hpp"

namespace pendula {

namespace {

constexpr const char* mixing = "mix the sound";

/// FFmpeg would read a decimal point by the locale.
std::string as_fraction(double value) { return fmt::format("{}/10000000", std::llround(value * 1e7)); }

void free_graph(AVFilterGraph* graph) { PENDULA_FILTERS(avfilter_graph_free)(&graph); }

/// One output of a filter.
struct Pad {
  AVFilterContext* filter;
  unsigned number = 0;
};

}  // namespace

struct Mixer::Graph {
  struct Source {
    Track track;
    AVFilterContext* filter = nullptr;
  };

  Handle<AVFilterGraph, free_graph> filters{allocated(PENDULA_FILTERS(avfilter_graph_alloc)())};
  std::list<Source> sources;
  AVFilterContext* sink = nullptr;
  std::deque<StereoSample> ready;

  Pad add(const char* name, const std::string& options, const std::vector<Pad>& inputs) const {
    const AVFilter* kind = PENDULA_FILTERS(avfilter_get_by_name)(name);
    if (kind == nullptr)
      throw std::runtime_error(fmt::format("this FFmpeg was built without the filter {}", name));
    AVFilterContext* filter = nullptr;
    checked(PENDULA_FILTERS(avfilter_graph_create_filter)(
                &filter, kind, name, options.empty() ? nullptr : options.c_str(), nullptr, filters.get()),
            mixing);
    for (unsigned i = 0; i < inputs.size(); ++i)
      checked(PENDULA_FILTERS(avfilter_link)(inputs[i].filter, inputs[i].number, filter, i), mixing);
    return {filter};
  }

  Pad add_source(Source& source) const {
    source.filter =
        add("abuffer",
            fmt::format("time_base=1/{0}:sample_rate={0}:sample_fmt=flt:channel_layout=stereo", sample_rate),
            {})
            .filter;
    return {source.filter};
  }

  [[nodiscard]] Pad add_sum(const std::vector<Pad>& pads) const {
    return pads.size() == 1 ? pads[0] : add("amix", fmt::format("inputs={}:normalize=0", pads.size()), pads);
  }

  /// Any voice above -46 dB compresses it to nearly nothing, and the dry share that is mixed back sets the
  /// depth.
  [[nodiscard]] Pad add_ducking(Pad music, Pad voices, double decibels) const {
    return add("sidechaincompress",
               "threshold=1/200:ratio=20:attack=30:release=900:link=maximum:mix=" +
                   as_fraction(1 - gain_of(-decibels)),
               {music, voices});
  }

  void feed() {
    bool fed = false;
    for (Source& source : sources) {
      if (PENDULA_FILTERS(av_buffersrc_get_nb_failed_requests)(source.filter) == 0) continue;
      const std::int64_t position = source.track.position();
      const AvFrame frame = frame_of(source.track.next_block(), AV_SAMPLE_FMT_FLT);
      frame->pts = position;
      checked(PENDULA_FILTERS(av_buffersrc_add_frame)(source.filter, frame.get()), mixing);
      fed = true;
    }
    if (!fed) throw std::runtime_error("cannot mix the sound: the filters have stalled");
  }
};

Mixer::Mixer(const Audio& audio) : graph_(std::make_unique<Graph>()) {
  Graph& graph = *graph_;
  graph.filters->nb_threads = 1;
  std::vector<Pad> pads;
  std::vector<std::pair<Pad, double>> music;
  std::vector<SoundCue> cues = audio.cues;
  std::ranges::stable_sort(cues, {}, &SoundCue::at);
  for (const SoundCue& cue : cues) {
    if (std::ranges::none_of(graph.sources, [&](Graph::Source& source) { return source.track.append(cue); }))
      graph.sources.push_back({Track(cue)});
  }
  for (Graph::Source& source : graph.sources) {
    const Pad pad = graph.add_source(source);
    source.track.duck_db() > 0 ? music.push_back({pad, source.track.duck_db()}) : pads.push_back(pad);
  }
  if (pads.empty()) {
    for (const auto& entry : music) pads.push_back(entry.first);
  } else if (!music.empty()) {
    const Pad voices = graph.add("asplit", std::to_string(music.size() + 1), {graph.add_sum(pads)});
    pads = {voices};
    for (const auto& [pad, decibels] : music)
      pads.push_back(graph.add_ducking(pad, {voices.filter, static_cast<unsigned>(pads.size())}, decibels));
  }
  Pad mix = pads.empty() ? graph.add("anullsrc", fmt::format("r={}:cl=stereo", sample_rate), {})
                         : graph.add_sum(pads);
  // AAC and Opus overshoot the peaks that they are given.
  if (audio.limited)
    mix = graph.add("alimiter", "level=0:latency=1:release=100:limit=" + as_fraction(gain_of(-3)), {mix});
  graph.sink =
      graph.add("abuffersink", "", {graph.add("aformat", "sample_fmts=flt:channel_layouts=stereo", {mix})})
          .filter;
  checked(PENDULA_FILTERS(avfilter_graph_config)(graph.filters.get(), nullptr), mixing);
}

Mixer::~Mixer() = default;

void Mixer::read(std::span<StereoSample> samples) {
  std::deque<StereoSample>& ready = graph_->ready;
  while (ready.size() < samples.size()) {
    const AvFrame frame(allocated(av_frame_alloc()));
    const int status = PENDULA_FILTERS(av_buffersink_get_frame)(graph_->sink, frame.get());
    if (status == AVERROR(EAGAIN)) {
      graph_->feed();
      continue;
    }
    checked(status, mixing);
    const auto* first = reinterpret_cast<const StereoSample*>(frame->data[0]);
    ready.insert(ready.end(), first, first + frame->nb_samples);
  }
  std::copy_n(ready.begin(), samples.size(), samples.begin());
  ready.erase(ready.begin(), ready.begin() + std::ssize(samples));
}

std::string Mixer::read_pcm(int seconds) {
  std::vector<StereoSample> samples(static_cast<std::size_t>(seconds) * sample_rate);
  read(samples);
  std::vector<std::int16_t> levels;
  for (const auto [left, right] : samples) {
    for (const float level : {left, right})
      levels.push_back(static_cast<std::int16_t>(std::lrint(std::clamp(level, -1.F, 1.F) * 32767)));
  }
  return {reinterpret_cast<const char*>(levels.data()), levels.size() * sizeof levels[0]};
}

}  // namespace pendula
