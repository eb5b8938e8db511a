#include "media/part_label.hpp"

#include <fmt/format.h>

#include <sstream>

namespace pendula {

std::string PartLabel::comment() const {
  return fmt::format("pendula-part {} {} {} {} {} {}", part.number, part.count, whole_frames, rate.frames,
                     rate.seconds, identity);
}

std::optional<PartLabel> parse_part_label(const std::string& comment) {
  std::istringstream words(comment);
  PartLabel label;
  std::string mark;
  words >> mark >> label.part.number >> label.part.count >> label.whole_frames >> label.rate.frames >>
      label.rate.seconds >> label.identity;
  if (!words || mark != "pendula-part" || label.part.number < 1 || label.part.number > label.part.count ||
      label.part.count > label.whole_frames || label.whole_frames > 1'000'000'000 || label.rate.frames < 1 ||
      label.rate.seconds < 1)
    return std::nullopt;
  words >> label.checksum;
  return label;
}

}  // namespace pendula
