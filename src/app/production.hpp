#pragma once

#include "picture/picture.hpp"
#include "raster/blur.hpp"
#include "raster/rasterizer.hpp"

namespace pendula {

/// A scene made ready to draw.
struct Production {
  const Scene scene;
  const Motion motion;
  const Picture picture;

  Production(Scene loaded, const Work& work)
      : scene(std::move(loaded)), motion(scene, work), picture(scene, motion, work) {}

  /// Those of the scene and its picture, and then `more`.
  [[nodiscard]] std::vector<std::string> warnings(const std::vector<std::string>& more) const;
};

/// Draws frames in any order, each as damage to the one that it drew before.
class Film {
 public:
  explicit Film(const Production& production);
  [[nodiscard]] Damage draw(std::int64_t frame, const Work& work);

 private:
  const Production& production_;
  Rasterizer rasterizer_;
  std::optional<Shutter> shutter_;
};

[[nodiscard]] Image draw_frame(const Production& production, std::int64_t frame, const Work& work);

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
