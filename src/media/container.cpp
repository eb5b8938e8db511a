#include "media/container.hpp"

#include <array>

#include "media/codecs/prores.hpp"
#include "media/parts/integrity.hpp"

namespace pendula {

Container::Container(const fs::path& file, Format format)
    : action_("write " + file.string()), format_(format), pending_(file) {
  constexpr std::array names{"mp4", "webm", "mov", "gif"};
  const std::string url = file_url(pending_.path());
  AVFormatContext* context = nullptr;
  checked(avformat_alloc_output_context2(&context, nullptr, names.at(static_cast<std::size_t>(format)),
                                         url.c_str()),
          action_);
  context_.reset(context);
  checked(avio_open(&context->pb, url.c_str(), AVIO_FLAG_WRITE), action_);
  file_.reset(context->pb);
  // No dates or random identifiers, so the same frames give the same file.
  context->flags |= AVFMT_FLAG_BITEXACT;
  context->max_interleave_delta = 0;
}

AVStream* Container::add_stream(AVRational time_base) {
  AVStream* stream = allocated(avformat_new_stream(context_.get(), nullptr));
  stream->time_base = time_base;
  return stream;
}

AVStream* Container::add_stream(const AVCodecContext& encoder) {
  AVStream* stream = add_stream(encoder.time_base);
  checked(avcodec_parameters_from_context(stream->codecpar, &encoder), "describe a stream");
  return stream;
}

void Container::add_chapters(const std::vector<ChapterMark>& marks, std::int64_t frames, FrameRate rate) {
  // FFmpeg has no call for this. The context frees what it is given.
  for (std::size_t i = 0; i < marks.size(); ++i) {
    Handle<AVChapter, av_free> made(static_cast<AVChapter*>(allocated(av_mallocz(sizeof(AVChapter)))));
    int count = static_cast<int>(context_->nb_chapters);
    checked(av_dynarray_add_nofree(static_cast<void*>(&context_->chapters), &count, made.get()), action_);
    context_->nb_chapters = count;
    AVChapter& chapter = *made.release();
    chapter.id = count;
    chapter.time_base = {rate.seconds, rate.frames};
    chapter.start = marks[i].frame;
    chapter.end = i + 1 < marks.size() ? marks[i + 1].frame : frames;
    checked(av_dict_set(&chapter.metadata, "title", marks[i].name.c_str(), 0), action_);
  }
}

void Container::begin(const std::string& comment) {
  checksum_ = comment.find(blank_checksum) != std::string::npos;
  if (!comment.empty()) checked(av_dict_set(&context_->metadata, "comment", comment.c_str(), 0), action_);
  Options options;
  if (format_ == Format::mp4 || format_ == Format::mov) options.set("movflags", "+faststart+write_colr");
  if (format_ == Format::gif) options.set("loop", "0");
  checked(avformat_write_header(context_.get(), options.address()), action_);
}

void Container::write(Packet packet, int stream, AVRational time_base) {
  const AVCodecParameters& codec = *context_->streams[stream]->codecpar;
  if (codec.codec_id == AV_CODEC_ID_PRORES) correct_prores_header(*packet);
  if (codec.codec_id == AV_CODEC_ID_H264) idr_numbering_.renumber(codec, packet);
  const double time = static_cast<double>(packet->pts) * av_q2d(time_base);
  if (codec.codec_type == AVMEDIA_TYPE_SUBTITLE) last_subtitle_ = time;
  // The rest of the video would otherwise wait in memory for another subtitle.
  if (stream == 0 && time > last_subtitle_) context_->max_interleave_delta = AV_TIME_BASE;
  packet->stream_index = stream;
  const AVRational own_base = context_->streams[stream]->time_base;
  // WebM counts milliseconds. If its length is rounded up past its last frame, Firefox waits for more, and
  // never starts a short clip.
  const std::int64_t rounded_down = av_rescale_q_rnd(packet->duration, time_base, own_base, AV_ROUND_DOWN);
  av_packet_rescale_ts(packet.get(), time_base, own_base);
  if (codec.codec_id == AV_CODEC_ID_VP9) packet->duration = rounded_down;
  checked(av_interleaved_write_frame(context_.get(), packet.get()), action_);
}

void Container::flush() { checked(av_interleaved_write_frame(context_.get(), nullptr), action_); }

std::uintmax_t Container::commit() {
  checked(av_write_trailer(context_.get()), action_);
  checked(avio_close(file_.release()), action_);
  if (checksum_) fill_in_checksum(pending_.path());
  const std::uintmax_t bytes = fs::file_size(pending_.path());
  pending_.commit();
  return bytes;
}

}  // namespace pendula
