#pragma once

#include <optional>
#include <vector>

#include "app/commands.hpp"
#include "toml/scene_text.hpp"

namespace pendula {

/// What every fit has: its warnings, and the scene and report that it writes.
class FitFiles {
 public:
  /// Throws now what would stand in the way of writing them.
  FitFiles(const Lesson& lesson, const Overrides& overrides, const FitRequest& request, const Pendulum& model,
           const Context& context);

  void report(const Diagnostic& found);
  /// Null if no scene is to be written.
  [[nodiscard]] SceneText* text() { return text_ ? &*text_ : nullptr; }
  /// Gives the model the parameters of the result, writes the files, and notes them in the result.
  void finish(const FitTask& task, FitResult& result);

 private:
  const Lesson& lesson_;
  const FitRequest& request_;
  const Pendulum& model_;
  const Context& context_;
  std::optional<SceneText> text_;
  /// The model's.
  SceneText::Path table_;
  std::vector<Diagnostic> warnings_;
};

/// Of a scene whose plot has measured points.
[[nodiscard]] FitResult fit_to_points(const Lesson& lesson, const Overrides& overrides,
                                      const FitRequest& request, const Context& context);

}  // namespace pendula
