#include <fmt/format.h>

#include <atomic>
#include <charconv>

#include "base/error.hpp"
#include "base/files.hpp"
#include "media/output.hpp"
#include "png/png.hpp"

namespace pendula {
namespace {

/// A file name with one place for a number, as in "shot-%05d.png". Any other % is an ordinary character.
class Numbering {
 public:
  explicit Numbering(const fs::path& pattern) {
    const std::string name = pattern.filename().string();
    for (std::size_t at = name.find('%'); at != std::string::npos; at = name.find('%', at + 1)) {
      const std::size_t end = name.find_first_not_of("0123456789", at + 1);
      if (end == std::string::npos || name[end] != 'd' || end - at > 3) continue;
      prefix_ = name.substr(0, at);
      suffix_ = name.substr(end + 1);
      std::from_chars(&name[at + 1], &name[end], digits_);
      return;
    }
    throw InputError({}, fmt::format("{} has no place for a frame's number", pattern.string()),
                     "write it like frames/%05d.png, or use `pendula frame` for one picture");
  }

  [[nodiscard]] std::string name_of(std::int64_t frame) const {
    return fmt::format("{}{:0{}}{}", prefix_, frame, digits_, suffix_);
  }

  [[nodiscard]] std::optional<std::int64_t> frame_of(const std::string& name) const {
    std::int64_t frame = -1;
    if (name.starts_with(prefix_))
      std::from_chars(name.data() + prefix_.size(), name.data() + name.size(), frame);
    return frame >= 0 && name == name_of(frame) ? std::optional(frame) : std::nullopt;
  }

 private:
  std::string prefix_;
  std::string suffix_;
  int digits_ = 1;
};

class Sequence : public Output {
 public:
  Sequence(const fs::path& pattern, const Encoding& encoding)
      : numbering_(pattern),
        folder_(fs::absolute(pattern).parent_path()),
        scratch_(folder_),
        size_(encoding.size),
        frames_(encoding.frames),
        excerpt_(encoding.excerpt) {}

  [[nodiscard]] std::int64_t segment_frames(const Stretch& /*stretch*/) const override { return 16; }
  [[nodiscard]] std::unique_ptr<SegmentWriter> open_writer(const Stretch& /*stretch*/,
                                                           int /*threads*/) override {
    return std::make_unique<Writer>(*this);
  }

  Written commit() override {
    std::vector<fs::path> stale;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_)) {
      const auto frame = numbering_.frame_of(entry.path().filename().string());
      if (frame && (*frame < frames_.first || *frame >= frames_.end) && !excerpt_ && !entry.is_directory())
        stale.push_back(entry.path());
    }
    for (std::int64_t frame = frames_.first; frame < frames_.end; ++frame) {
      replace_file(scratch_.path() / numbering_.name_of(frame), folder_ / numbering_.name_of(frame));
    }
    for (const fs::path& file : stale) fs::remove(file);
    return {bytes_, stale.size()};
  }

 private:
  class Writer : public SegmentWriter {
   public:
    explicit Writer(Sequence& sequence) : sequence_(sequence), image_(sequence.size_) {}

    void write(const Damage& damage, std::int64_t frame) override {
      repair(image_, damage);
      if (!damage.empty()) png_ = encode_png(image_, Compression::fast);
      write_file(sequence_.scratch_.path() / sequence_.numbering_.name_of(frame), png_);
      sequence_.bytes_ += png_.size();
    }

   private:
    Sequence& sequence_;
    Image image_;
    std::string png_;
  };

  Numbering numbering_;
  fs::path folder_;
  ScratchFolder scratch_;
  Size size_;
  FrameRange frames_;
  bool excerpt_;
  std::atomic<std::uintmax_t> bytes_ = 0;
};

}  // namespace

std::unique_ptr<Output> open_sequence(const fs::path& pattern, const Encoding& encoding) {
  return std::make_unique<Sequence>(pattern, encoding);
}

void check_sequence_name(const fs::path& pattern) { static_cast<void>(Numbering(pattern)); }

}  // namespace pendula
