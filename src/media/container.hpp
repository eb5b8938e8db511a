#pragma once

#include <cmath>

#include "av/ffmpeg.hpp"
#include "files/files.hpp"
#include "media/encoding.hpp"
#include "media/parts/idr_numbering.hpp"

namespace pendula {

/// A media file being written. Nothing is under its name until commit().
class Container {
 public:
  Container(const fs::path& file, Format format);

  /// Returns the stream, whose codec parameters the caller fills in.
  AVStream* add_stream(AVRational time_base);
  AVStream* add_stream(const AVCodecContext& encoder);
  /// The last of them ends with the video's `frames`.
  void add_chapters(const std::vector<ChapterMark>& marks, std::int64_t frames, FrameRate rate);
  /// A checksum of the packets replaces any blank one in the comment.
  void begin(const std::string& comment = "");
  /// The packet's times are in `time_base`. Frames from encoders, the cache and parts all pass here, so this
  /// is where their headers are made to keep to their standards.
  void write(Packet packet, int stream, AVRational time_base);
  /// Writes the packets that are waiting for those of another stream.
  void flush();
  /// Returns the bytes written.
  std::uintmax_t commit();

 private:
  std::string action_;
  Format format_;
  bool checksum_ = false;
  /// In seconds.
  double last_subtitle_ = INFINITY;
  IdrNumbering idr_numbering_;
  PendingFile pending_;
  Handle<AVIOContext, avio_close> file_;
  Handle<AVFormatContext, avformat_free_context> context_;
};

}  // namespace pendula
