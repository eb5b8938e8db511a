#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/summaries.hpp"

namespace pendula {

std::string summary_of(const TrackResult& result) {
  if (result.table.empty()) return "";
  const Tracks& tracks = result.tracks;
  std::string text =
      fmt::format("tracked {} through {}, which last {:.2f} s\n", counted(std::ssize(tracks.radii), "bob"),
                  counted(std::ssize(tracks.rows), "frame"), tracks.rows.back().time);
  if (const auto repeats = static_cast<long long>(result.frames - tracks.rows.size()); repeats > 0)
    text +=
        fmt::format("left out {} that could not be told from the one before\n", counted(repeats, "frame"));
  text += fmt::format("wrote {}\nwrote {}; open it to check the marks\n", result.table.string(),
                      result.sheet.string());
  if (result.scene.empty()) return text;
  return text + fmt::format(
                    "wrote {}; find g with: pendula fit {} --vary gravity,damping,offset -o {}\n",
                    result.scene.string(), shell_word(result.scene.string()),
                    shell_word((result.scene.parent_path() / result.scene.stem()).string() + "-fitted.toml"));
}

}  // namespace pendula
