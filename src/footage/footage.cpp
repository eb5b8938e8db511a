#include "footage/footage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/error.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "files/files.hpp"
#include "footage/open.hpp"

namespace pendula {
namespace {

constexpr const char* copy_again = "copy it from the camera again";

const std::int32_t* display_matrix_of(const AVStream& stream) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 0)
  const AVPacketSideData* data = av_packet_side_data_get(
      stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
  return data != nullptr ? reinterpret_cast<const std::int32_t*>(data->data) : nullptr;
#else
  return reinterpret_cast<const std::int32_t*>(
      av_stream_get_side_data(&stream, AV_PKT_DATA_DISPLAYMATRIX, nullptr));
#endif
}

void note_shape(Footage& footage, AVFormatContext& input, AVStream& stream) {
  const AVRational aspect = av_guess_sample_aspect_ratio(&input, &stream, nullptr);
  const double width = std::round(stream.codecpar->width * (aspect.num > 0 ? av_q2d(aspect) : 1));
  const int height = stream.codecpar->height;
  if (std::min<double>(width, height) < 1) footage.fail("is damaged: its picture has no size", copy_again);
  if (std::max<double>(width, height) > limits::side)
    footage.fail(
        fmt::format("is {}x{} pixels, and the limit is {} on each side", width, height, limits::side));
  footage.stored_size = {static_cast<int>(width), height};

  // Cameras give only quarter turns and mirrors.
  Affine& turn = footage.stored_to_shown;
  if (const std::int32_t* matrix = display_matrix_of(stream)) {
    const auto sign = [&](int i) { return matrix[i] < 0 ? -1.0 : 1.0; };
    turn = std::abs(1.0 * matrix[1]) > std::abs(1.0 * matrix[0]) ? Affine{{0, sign(1)}, {sign(3), 0}}
                                                                 : Affine{{sign(0), 0}, {0, sign(4)}};
  }
  const Box shown = turn(Box{0, 0, width, 1.0 * height});
  turn.offset = {-shown.left, -shown.top};
  footage.size = {static_cast<int>(shown.width()), static_cast<int>(shown.height())};
}

void check_length(const Footage& footage, double seconds, std::size_t frames) {
  if (seconds > limits::footage_seconds || frames > limits::footage_frames)
    footage.fail(fmt::format("is longer than the limit of {:g} minutes, or of {} frames",
                             limits::footage_seconds / 60, limits::footage_frames),
                 "cut out the part that you need");
}

void list_frames(Footage& footage, AVFormatContext& input, const AVStream& stream) {
  struct Listed {
    std::int64_t stamp, decode_stamp;
    bool is_key, is_hidden;
  };
  std::vector<Listed> all;
  double reached = 0;
  while (const Packet packet = read_packet(&input)) {
    const std::int64_t stamp = packet->pts != AV_NOPTS_VALUE ? packet->pts : packet->dts;
    if (stamp != AV_NOPTS_VALUE)
      reached = std::max(reached, (static_cast<double>(stamp) + static_cast<double>(packet->duration)) *
                                      av_q2d(input.streams[packet->stream_index]->time_base));
    if (packet->stream_index != stream.index || packet->size == 0) continue;
    if ((packet->flags & AV_PKT_FLAG_CORRUPT) != 0 || stamp == AV_NOPTS_VALUE)
      footage.fail(fmt::format("is cut short or damaged after {}", counted(std::ssize(all), "frame")),
                   copy_again);
    footage.has_stamps = footage.has_stamps && packet->pts != AV_NOPTS_VALUE;
    // An editor that trims a video keeps the frames that later ones depend on, and hides them.
    all.push_back({stamp, packet->dts, (packet->flags & AV_PKT_FLAG_KEY) != 0,
                   (packet->flags & AV_PKT_FLAG_DISCARD) != 0});
    check_length(footage, 0, all.size());
  }
  // Only QuickTime and MP4 list every frame, and the length that they state is often that before a trim.
  const double stated = static_cast<double>(input.duration) / AV_TIME_BASE;
  if (std::strstr(input.iformat->name, "mov") != nullptr
          ? std::ssize(all) < avformat_index_get_entries_count(&stream)
          : input.duration_estimation_method == AVFMT_DURATION_FROM_STREAM && reached < 0.98 * stated - 0.5)
    footage.fail(fmt::format("is cut short: it has {:.1f} s of its {:.1f} s", reached, stated), copy_again);

  if (!footage.has_stamps) {
    for (Listed& one : all) one.stamp = one.decode_stamp;
  }
  std::ranges::stable_sort(all, {}, &Listed::stamp);
  std::optional<std::size_t> keyframe;
  for (const Listed& one : all) {
    if (one.is_key) keyframe = footage.has_stamps ? footage.frames.size() : 0;
    if (!keyframe || one.is_hidden || (!footage.frames.empty() && footage.frames.back().stamp == one.stamp))
      continue;
    footage.frames.push_back({one.stamp, *keyframe});
  }
  if (footage.frames.empty()) footage.fail("is cut short or damaged: it has no whole frame", copy_again);
}

}  // namespace

double Footage::time_of(std::size_t frame) const {
  return (static_cast<double>(frames[frame].stamp) - static_cast<double>(frames[0].stamp)) * tick.first /
         tick.second;
}

std::size_t Footage::frame_at(double time) const {
  // Matroska rounds its times to milliseconds.
  const double slack = std::min(0.6 * tick.first / tick.second, 0.0006) + 1e-7;
  const auto next = std::ranges::partition_point(
      frames, [&](const Frame& frame) { return time_of(&frame - frames.data()) <= time + slack; });
  return std::max<std::ptrdiff_t>(next - frames.begin() - 1, 0);
}

std::size_t Footage::frame_nearest(double time) const {
  const std::size_t frame = frame_at(time);
  return frame + 1 < frames.size() && time_of(frame + 1) - time < time - time_of(frame) ? frame + 1 : frame;
}

double Footage::usual_interval() const {
  if (frames.size() < 2) return 1;
  std::vector<double> intervals(frames.size() - 1);
  for (std::size_t i = 0; i < intervals.size(); ++i) intervals[i] = time_of(i + 1) - time_of(i);
  std::ranges::sort(intervals);
  const double median = intervals[intervals.size() / 2];
  double sum = 0;
  double count = 0;
  for (const double interval : intervals) {
    if (interval > 1.5 * median) break;
    sum += interval;
    ++count;
  }
  return sum / count;
}

void Footage::fail(const std::string& fault, const std::string& remedy) const {
  throw InputError(where, printable(file.string()) + " " + fault, remedy);
}

Input open_footage(const Footage& footage) {
  try {
    // None of these names other files or addresses to open. QuickTime can, but FFmpeg does so only if asked.
    return open_input(footage.file, "asf,avi,dv,flv,matroska,mov,mpeg,mpegts,ogg,yuv4mpegpipe");
  } catch (const std::runtime_error&) {
    if (is_lfs_pointer(footage.file)) footage.fail("is only a note of Git LFS", std::string(lfs_remedy));
    footage.fail("is not a video file, or it is cut short or damaged",
                 "Pendula reads MP4, MOV, WebM, Matroska, AVI and MPEG files; if it is one, copy it from the "
                 "camera again");
  }
}

Packet next_video_packet(const Footage& footage, AVFormatContext* input) {
  Packet packet = read_packet(input);
  while (packet && (packet->stream_index != footage.stream || packet->size == 0)) packet = read_packet(input);
  return packet;
}

Footage survey_footage(const std::filesystem::path& file, const Location& where) {
  Footage footage{file, where};
  if (std::error_code absent; !fs::is_regular_file(file, absent))
    footage.fail(fs::exists(file, absent) ? "is not a file" : "does not exist");
  if (fs::file_size(file) > limits::footage_gibibytes << 30U)
    footage.fail(fmt::format("is larger than the limit of {} GiB", limits::footage_gibibytes));
  const Input input = open_footage(footage);
  footage.stream = av_find_best_stream(input.get(), AVMEDIA_TYPE_VIDEO, -1, -1, nullptr, 0);
  if (footage.stream < 0 || (input->streams[footage.stream]->disposition & AV_DISPOSITION_ATTACHED_PIC) != 0)
    footage.fail("has no video in it");
  AVStream& stream = *input->streams[footage.stream];
  if (avcodec_find_decoder(stream.codecpar->codec_id) == nullptr)
    footage.fail(fmt::format("is in the format {}, which this FFmpeg cannot decode",
                             avcodec_get_name(stream.codecpar->codec_id)));
  check_length(footage, static_cast<double>(input->duration) / AV_TIME_BASE, 0);
  footage.tick = {stream.time_base.num, stream.time_base.den};
  note_shape(footage, *input, stream);
  try {
    list_frames(footage, *input, stream);
  } catch (const std::runtime_error&) {
    footage.fail("is damaged, and cannot be read to its end", copy_again);
  }
  check_length(footage, footage.time_of(footage.frames.size() - 1), 0);
  if (const AVDictionaryEntry* rate = av_dict_get(input->metadata, "com.android.capture.fps", nullptr, 0)) {
    if (const double value = std::strtod(rate->value, nullptr); value > 0 && value < 1e5)
      footage.capture_rate = value;
  }
  return footage;
}

}  // namespace pendula
