#include "media/parts/parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

#include "base/error.hpp"
#include "base/text.hpp"
#include "media/container.hpp"
#include "media/parts/integrity.hpp"
#include "media/sound/soundtrack.hpp"

namespace pendula {
namespace {

struct PartFile {
  fs::path path;
  PartLabel label;
  Format format = Format::mp4;
  /// Its comment's identity, and all else that the parts of one video share.
  std::string shared_settings;
};

AVMediaType type_of_stream(const AVFormatContext& input, int stream) {
  return input.streams[stream]->codecpar->codec_type;
}

bool is_whole(AVFormatContext* input, const PartFile& file) {
  std::int64_t frames = 0;
  double sound_end = 0;
  try {
    while (const Packet packet = read_packet(input)) {
      if ((packet->flags & AV_PKT_FLAG_CORRUPT) != 0) return false;
      if (packet->stream_index == 0) {
        ++frames;
      } else if (type_of_stream(*input, packet->stream_index) == AVMEDIA_TYPE_AUDIO) {
        sound_end =
            static_cast<double>(packet->pts) * av_q2d(input->streams[packet->stream_index]->time_base);
      }
    }
  } catch (const std::runtime_error&) {
    return false;
  }
  // Part 1 carries the sound of the whole video, past its own last frame, in packets of about 20 ms.
  return frames == file.label.frames().count() &&
         (input->nb_streams == 1 || type_of_stream(*input, 1) != AVMEDIA_TYPE_AUDIO ||
          sound_end > file.label.rate.time_of(file.label.whole_frames) - 0.03);
}

bool matches_checksum(const PartFile& file) {
  if (file.label.checksum.empty()) return true;
  try {
    return packet_checksum(open_part(file.path).get()) == file.label.checksum;
  } catch (const std::runtime_error&) {
    return false;
  }
}

/// Throws with what is wrong with the file.
PartFile inspect(const fs::path& path, std::vector<std::string>& faults) {
  const Input input = open_part(path);
  const AVDictionaryEntry* comment = av_dict_get(input->metadata, "comment", nullptr, 0);
  const auto label = parse_part_label(comment != nullptr ? comment->value : "");
  if (!label || input->nb_streams == 0)
    throw std::runtime_error(path.string() + " was not written by `render --part`");
  PartFile file{.path = path, .label = *label, .shared_settings = label->identity};
  const AVCodecParameters& video = *input->streams[0]->codecpar;
  file.format = video.codec_id == AV_CODEC_ID_VP9      ? Format::webm
                : video.codec_id == AV_CODEC_ID_PRORES ? Format::mov
                                                       : Format::mp4;
  file.shared_settings += fmt::format(" {} {} ", file.label.part.count, static_cast<int>(file.format)) +
                          std::string(video.extradata, video.extradata + video.extradata_size);
  for (const ChapterMark& mark : label->chapters)
    file.shared_settings += fmt::format(" {} {}", mark.frame, mark.name);
  if (!is_whole(input.get(), file) || !matches_checksum(file)) {
    faults.push_back(fmt::format("{} is truncated or damaged; render --part {}/{} again", path.string(),
                                 file.label.part.number, file.label.part.count));
  }
  return file;
}

/// The parts in order.
std::vector<PartFile> whole_set(const std::vector<fs::path>& paths, const Context& context) {
  std::vector<std::string> faults;
  std::vector<PartFile> files;
  for (const fs::path& path : paths) {
    context.progress("checking parts", static_cast<double>(files.size()), static_cast<double>(paths.size()));
    try {
      files.push_back(inspect(path, faults));
    } catch (const std::runtime_error& error) {
      faults.push_back(fmt::format("{}{}", error.what(), fs::exists(path) ? ", or it is truncated" : ""));
    }
  }
  std::map<int, PartFile> by_number;
  if (!files.empty()) {
    // The settings that most parts share are taken to be right.
    const PartFile usual = std::ranges::max(files, {}, [&](const PartFile& file) {
      return std::ranges::count(files, file.shared_settings, &PartFile::shared_settings);
    });
    for (const PartFile& file : files) {
      if (file.shared_settings != usual.shared_settings) {
        faults.push_back(fmt::format("{} is from another scene, or other settings, than {}",
                                     file.path.string(), usual.path.string()));
      } else if (const auto [known, is_new] = by_number.emplace(file.label.part.number, file); !is_new) {
        faults.push_back(fmt::format("part {}/{} is repeated: {} and {}", file.label.part.number,
                                     file.label.part.count, known->second.path.string(), file.path.string()));
      }
    }
    for (int number = 1; number <= usual.label.part.count && faults.size() < 100; ++number) {
      if (!by_number.contains(number))
        faults.push_back(fmt::format("part {}/{} is missing", number, usual.label.part.count));
    }
  }
  if (!faults.empty()) {
    std::string message = "cannot join these parts:";
    for (const std::string& fault : faults) message += "\n  " + fault;
    throw InputError(message);
  }
  files.clear();
  for (const auto& entry : by_number) files.push_back(entry.second);
  return files;
}

/// Part 1 has them all, and a container takes them before the first frame.
void copy_subtitles(const fs::path& part, Container& container) {
  const Input input = open_part(part);
  const auto last = static_cast<int>(input->nb_streams) - 1;
  if (type_of_stream(*input, last) != AVMEDIA_TYPE_SUBTITLE) return;
  // In timed text, an empty sample of two bytes fills each gap, and the container adds those again.
  const int least_size = input->streams[last]->codecpar->codec_id == AV_CODEC_ID_MOV_TEXT ? 3 : 1;
  const AVRational time_base = input->streams[last]->time_base;
  // A WebM delays every stream for the sound's encoder, and the container will do so again.
  std::optional<std::int64_t> delay;
  std::vector<Packet> packets;
  while (Packet packet = read_packet(input.get())) {
    if (packet->stream_index == 0 && !delay)
      delay = av_rescale_q(packet->pts, input->streams[0]->time_base, time_base);
    if (packet->stream_index == last && packet->size >= least_size) packets.push_back(std::move(packet));
  }
  for (Packet& packet : packets) {
    packet->pts = packet->dts = packet->pts - delay.value_or(0);
    container.write(std::move(packet), last, time_base);
  }
}

}  // namespace

Joined join_parts(const std::vector<fs::path>& parts, const fs::path& output, const Context& context) {
  const Format format = format_of(output);
  const std::vector<PartFile> files = whole_set(parts, context);
  const PartFile& first = files.at(0);
  if (format != first.format) {
    throw InputError(fmt::format("{} must have the format of its parts, since joining does not encode again",
                                 output.string()));
  }
  const AVRational frame_time{first.label.rate.seconds, first.label.rate.frames};
  Container container(output, format);
  // A MOV's sound is read as the frames go by. That makes it PCM whatever the part has, and keeps so much
  // sound from waiting in memory for the frames of later parts.
  std::optional<Soundtrack> soundtrack;
  std::int64_t frame = 0;
  for (const PartFile& file : files) {
    const Input input = open_part(file.path);
    if (&file == &first) {
      for (unsigned i = 0; i < input->nb_streams; ++i) {
        if (input->streams[i]->codecpar->codec_type == AVMEDIA_TYPE_AUDIO && format == Format::mov) {
          const double end = first.label.rate.time_of(first.label.whole_frames);
          const Audio audio{.cues = {{.file = first.path, .to = end}}, .limited = false, .to = end};
          container.add_stream(soundtrack.emplace(audio, format).encoder());
          continue;
        }
        AVStream* stream = container.add_stream(i == 0 ? frame_time : input->streams[i]->time_base);
        checked(avcodec_parameters_copy(stream->codecpar, input->streams[i]->codecpar), "describe a stream");
        // WebM says here that it has alpha.
        checked(av_dict_copy(&stream->metadata, input->streams[i]->metadata, 0), "describe a stream");
        if (i == 0) stream->avg_frame_rate = av_inv_q(frame_time);
      }
      container.add_chapters(first.label.chapters, first.label.whole_frames, first.label.rate);
      container.begin();
      copy_subtitles(first.path, container);
    }
    while (Packet packet = read_packet(input.get())) {
      const int stream = packet->stream_index;
      if ((stream > 0 && soundtrack) || type_of_stream(*input, stream) == AVMEDIA_TYPE_SUBTITLE) continue;
      if (stream == 0) {
        packet->pts = packet->dts = frame++;
        packet->duration = 1;
        context.progress("joining", static_cast<double>(frame),
                         static_cast<double>(first.label.whole_frames));
      }
      container.write(std::move(packet), stream,
                      stream == 0 ? frame_time : input->streams[stream]->time_base);
      if (soundtrack) soundtrack->write_until(first.label.rate.time_of(frame), container);
    }
  }
  if (soundtrack) soundtrack->write_rest(container);
  return {frame, container.commit()};
}

}  // namespace pendula
