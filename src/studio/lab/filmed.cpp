#include "studio/lab/filmed.hpp"

#include "elements/illustration.hpp"
#include "physics/recorded/recording.hpp"
#include "studio/folder.hpp"

namespace pendula {

std::vector<std::string> nearby_videos() {
  std::vector<std::string> names = nearby_files(fs::current_path() / "");
  std::erase_if(names, [](const std::string& name) { return !IllustrationKeys::is_video(name); });
  return names;
}

std::optional<FilmedPendulum> filmed_pendulum_in(const Lesson& lesson) {
  for (const Chapter& chapter : lesson.chapters) {
    for (const auto& [element, image] : chapter.scene->all<Illustration>()) {
      const auto& playing = image.playing;
      if (!playing || !playing->tie || !playing->tie->is_tracked) continue;
      const Recording& recording = *chapter.scene->pendulums[playing->tie->pendulum].system().recording();
      return FilmedPendulum{image.file.path(), recording.source().file, playing->start, playing->speed};
    }
  }
  return std::nullopt;
}

}  // namespace pendula
