#pragma once

#include <string>
#include <vector>

#include "media/encoding.hpp"
#include "sound/subtitle_cue.hpp"

// Subtitles as their formats hold them. Whatever a text has in it stays plain text.
namespace pendula {

[[nodiscard]] std::string srt_of(const std::vector<SubtitleCue>& cues);
[[nodiscard]] std::string webvtt_of(const std::vector<SubtitleCue>& cues);
/// The bytes of a cue in the subtitle track of a video.
[[nodiscard]] std::string track_sample_of(const SubtitleCue& cue, Format format);

}  // namespace pendula
