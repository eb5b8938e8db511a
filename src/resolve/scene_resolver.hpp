#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/context.hpp"
#include "motion/steps.hpp"
#include "scene/scene.hpp"

namespace pendula {

class Table;
struct Node;
struct Reading;
struct Section;

/// What resolving needs to know of sounds, images and markup, whose libraries the simulation does not link.
struct MediaChecks {
  SoundMeter measure_sound;
  /// Throws for faults in a scene's texts and images, and returns its warnings. It may be empty.
  std::function<std::vector<Diagnostic>(const Scene&)> check_contents;
  /// Throws if a recording has no speech. Where it is empty, a recording is taken to be as long as a draft.
  std::function<Speech(const InputFile& recording)> find_speech;
};

/// What a scene is given from outside its own keys.
struct Surroundings {
  const MediaChecks& media;
  const Context& context;
  /// Resizes the video.
  std::optional<int> shorter_side;
  bool is_chapter = false;
  /// The scene whose motion it carries on.
  std::shared_ptr<const Scene> before;
  /// Whether a line whose recording is missing is a draft, and no fault.
  bool allows_missing_recordings = false;
  /// Its time steps, which may depend on the chapters before it.
  std::function<Steps(const Scene&)> choose_steps;
  /// Reads the keys of its table that are no part of a scene, once the times are settled.
  std::function<void(const Table&, const Scene&)> read_others;
};

/// Reads the top level of a file, or a chapter's table, and settles all that needs computing but the time
/// step. `file` is the one that was opened. It takes over the warnings in `reading`.
[[nodiscard]] Scene resolve_scene(const Node& table, const Section& section, Reading& reading,
                                  const Surroundings& surroundings, const std::filesystem::path& file,
                                  const std::shared_ptr<InputFiles>& inputs);

}  // namespace pendula
