#include "reading/description.hpp"

#include <filesystem>
#include <set>

#include "base/text.hpp"
#include "keys/key.hpp"
#include "reading/format/format.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

using namespace pendula;

TEST_CASE("Every key that can be seen or heard is in a golden set's timeline") {
  std::map<std::string, std::set<std::string>> recorded;
  for (const char* folder : {"/scenes", "/tests/app/scenes"}) {
    for (const auto& entry : std::filesystem::directory_iterator(PENDULA_SOURCE_DIR + std::string(folder))) {
      if (entry.path().extension() != ".toml") continue;
      const Lesson lesson = load_lesson(entry.path());
      for (std::size_t chapter = 0; chapter < lesson.chapters.size(); ++chapter) {
        const Scene& scene = *lesson.chapters[chapter].scene;
        Resolved resolved{0.001};
        resolved.elements.resize(scene.elements.size());
        resolved.masked.resize(scene.elements.size());
        resolved.pendulums.resize(scene.pendulums.size());
        resolved.pendulum_motions.resize(scene.pendulums.size());
        resolved.grid_motions.resize(scene.grids.size());
        for (const Record& record : {describe_lesson(lesson), describe_chapter(lesson, chapter, resolved)}) {
          for (const Described& described : record) {
            for (const auto& fact : described.facts) {
              for (const std::string& step : split_words(replaced(fact.first, ".", " ")))
                recorded[described.kind].insert(step);
            }
          }
        }
      }
    }
  }
  const std::map<std::string_view, std::string> homes{
      {"scene", "scene"},    {"words", "scene"},       {"parting", "scene"},    {"chapter", "scene"},
      {"video", "video"},    {"move", "camera move"},  {"physics", "pendulum"}, {"style", "pendulum"},
      {"trail", "pendulum"}, {"ensemble", "pendulum"}, {"map_move", "map"},     {"axis", "plot"},
      {"series", "plot"},    {"line", "plot"},         {"bob", "pendulum"},     {"lqr", "pendulum"},
      {"event", "pendulum"}, {"mark", "equation"},     {"points", "plot"}};
  // These are other ways to say a recorded key, show in the motion's digest, or cannot be seen in the video.
  const std::vector<std::string> sections_apart =
      split_words("font golden mask sweep torque shake mode measured uncertainty script choice stop answer");
  const std::vector<std::string> keys_apart = split_words(
      "name tex markup after_parting interval like angles_rad velocities_rad nudge_deg nudge_rad spread_deg "
      "scene carry_on format start_from look style.scale "
      "handout_at video.audio video.background video.motion_blur pendulum.color pendulum.label "
      "layout.legend physics.energy_zero say.pause bullets.at playback.to playback.sim_to animate.to "
      "points.sheet points.where points.x_error points.y_error");
  for (const Section* section : sections()) {
    if (std::ranges::count(sections_apart, section->name) > 0) continue;
    const std::string home =
        homes.contains(section->name) ? homes.at(section->name) : std::string(section->name);
    for (const KeySpec& key : section->keys) {
      const std::string path = std::string(section->name) + "." + key.name;
      if (key.section != nullptr || path.starts_with("words.page_") ||
          std::ranges::count(keys_apart, key.name) + std::ranges::count(keys_apart, path) > 0)
        continue;
      CAPTURE(path);
      CHECK((recorded[home].contains(key.name) || recorded["the " + home].contains(key.name)));
    }
  }
}
