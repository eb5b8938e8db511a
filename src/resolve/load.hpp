#pragma once

#include <memory>
#include <set>

#include "base/context.hpp"
#include "resolve/scene_resolver.hpp"
#include "scene/lesson.hpp"

namespace pendula {

/// What the command line changes in a scene.
struct Overrides {
  /// Each is `dotted.key=value`.
  std::vector<std::string> assignments;
  /// Resizes the video to this shorter side, and keeps its shape.
  std::optional<int> shorter_side;
  /// The one chapter to show. Assignments go to it, where a chapter can have their key.
  std::optional<std::string> chapter;
  /// Whether a line whose recording is missing is taken as a draft.
  bool allows_missing_recordings = false;
};

struct KeySpec;

/// Where to note what loading has looked at.
struct Provenance {
  /// Filled in even if the scene is refused.
  std::shared_ptr<InputFiles> inputs = std::make_shared<InputFiles>();
  std::set<const KeySpec*>* keys = nullptr;
};

/// These throw an InputError that says where the fault is and what would be right.
[[nodiscard]] Lesson load_lesson(const std::filesystem::path& file, const Overrides& overrides = {},
                                 const Provenance& provenance = {}, const MediaChecks& media = {},
                                 const Context& context = {});
/// `file` is what messages call the text, and where the files that it names are looked for.
[[nodiscard]] Lesson parse_lesson(std::string_view text, const std::filesystem::path& file,
                                  const Overrides& overrides = {}, const Provenance& provenance = {},
                                  const MediaChecks& media = {}, const Context& context = {});

}  // namespace pendula
