#pragma once

#include "base/context.hpp"
#include "media/encoding.hpp"

namespace pendula {

/// Share `number`, from 1, of `count`.
struct Part {
  int number = 1;
  int count = 1;
  [[nodiscard]] FrameRange share_of(FrameRange whole) const {
    return {whole.first + whole.count() * (number - 1) / count, whole.first + whole.count() * number / count};
  }
};

/// What a part's file says of itself. `identity` is one word that all the parts of one video have in common.
[[nodiscard]] std::string part_comment(Part part, std::int64_t whole_frames, FrameRate rate,
                                       const std::string& identity);

struct Joined {
  std::int64_t frames = 0;
  std::uintmax_t bytes = 0;
};

/// Copies the parts' packets into one file. Throws, naming each file at fault, unless they are one whole
/// video.
Joined join_parts(const std::vector<std::filesystem::path>& parts, const std::filesystem::path& output,
                  const Context& context);

}  // namespace pendula
