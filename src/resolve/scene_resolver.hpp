#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/context.hpp"
#include "scene/scene.hpp"

namespace pendula {

class Table;

/// What resolving needs to know of sounds, images and markup, whose libraries the simulation does not link.
struct MediaChecks {
  SoundMeter measure_sound;
  /// Throws for faults in a scene's texts and images, and returns its warnings. It may be empty.
  std::function<std::vector<Diagnostic>(const Scene&)> check_contents;
};

/// What a scene is given from outside its own keys.
struct Surroundings {
  const MediaChecks& media;
  const Context& context;
  /// Resizes the video.
  std::optional<int> shorter_side;
  bool is_chapter = false;
  /// The scene whose motion it carries on.
  const Scene* before = nullptr;
};

/// Reads the top level of a file, or a chapter's table, and settles all that needs computing but the time
/// step. `file` is the one that was opened.
[[nodiscard]] Scene resolve_scene(const Table& root, const Surroundings& surroundings,
                                  const std::filesystem::path& file, std::shared_ptr<InputFiles> inputs);

}  // namespace pendula
