#pragma once

#include "picture/picture.hpp"
#include "raster/blur.hpp"
#include "raster/rasterizer.hpp"

namespace pendula {

/// A scene made ready to draw.
struct PreparedScene {
  const Scene scene;
  const Motion motion;
  const Picture picture;

  PreparedScene(Scene loaded, const Context& context)
      : scene(std::move(loaded)), motion(scene, context), picture(scene, motion, context) {}

  /// Those of the scene and its picture, and then `more`.
  [[nodiscard]] std::vector<Diagnostic> warnings(const std::vector<Diagnostic>& more) const;
};

/// Draws frames in any order, each as damage to the one that it drew before.
class FrameRenderer {
 public:
  explicit FrameRenderer(const PreparedScene& prepared);
  [[nodiscard]] Damage draw(std::int64_t frame, const Context& context);

 private:
  const PreparedScene& prepared_;
  Rasterizer rasterizer_;
  std::optional<Shutter> shutter_;
};

[[nodiscard]] Image draw_frame(const PreparedScene& prepared, std::int64_t frame, const Context& context);

/// The frame nearest a video time. Throws an InputError, which calls the time `what`, if it is not in the
/// video.
[[nodiscard]] std::int64_t frame_for(const Scene& scene, double time, const std::string& what,
                                     const Location& where = {});

/// Throws an InputError if writing `output` would replace the scene or a file that it uses.
void protect_inputs(const Scene& scene, const std::filesystem::path& output);

/// Pendula's version and those of the libraries that its pictures depend on.
[[nodiscard]] std::map<std::string, std::string> drawing_versions();
[[nodiscard]] std::string version_text();

}  // namespace pendula
