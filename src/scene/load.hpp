#pragma once

#include "scene/scene.hpp"

namespace pendula {

/// What the command line changes in a scene.
struct Overrides {
  /// Each is `dotted.key=value`.
  std::vector<std::string> assignments;
  /// Resizes the video to this shorter side, and keeps its shape.
  std::optional<int> shorter_side;
};

/// These throw an InputError that says where the fault is and what would be right.
[[nodiscard]] Scene load_scene(const std::filesystem::path& file, const Overrides& overrides = {});
/// `file` is what messages call the text, and where the files that it names are looked for.
[[nodiscard]] Scene parse_scene(std::string_view text, const std::filesystem::path& file,
                                const Overrides& overrides = {});

/// Throws if the motion needs more steps of this length than the limit allows.
void check_step_count(const Scene& scene, double step, const Location& where);

/// Says which even sizes are near, if the video's is odd.
[[nodiscard]] std::optional<std::string> odd_size_message(const Video& video);

}  // namespace pendula
