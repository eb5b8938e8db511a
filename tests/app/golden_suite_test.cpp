// Every shipped scene, and every one-behaviour scene beside this file, against its references.
// With PENDULA_UPDATE_GOLDENS=1, the references are brought up to date first.
#include "app/golden/goldens.hpp"
#include "app/scene_files.hpp"
#include "render/open_lesson.hpp"
#include "support/catch.hpp"

using namespace pendula;

namespace {

/// Small pictures keep the repository light, and small crowds keep the test quick.
Overrides reduced(const fs::path& file) {
  if (file.parent_path().parent_path().filename() == "app") return {};
  const bool upright = file.stem() == "short" || file.stem() == "vertical";
  Overrides overrides{{upright ? "golden.size=[180,320]" : "golden.size=[320,180]"}};
  if (file.stem() == "crowd") overrides.assignments.emplace_back("pendulum.ensemble.count=500");
  if (file.stem() == "lesson")
    overrides.assignments.insert(
        overrides.assignments.end(),
        {"chapter.7.pendulum.ensemble.count=500",
         "golden.times=[welcome.end, small.end, cancel.end, divide.start + 0.7, period.end + 1, rest.end, "
         "random.end, guess.end, better.start, might.start, wild.end, end]"});
  if (file.stem() == "bifurcation")
    overrides.assignments.insert(overrides.assignments.end(),
                                 {"pendulum.all.sweep.count=48", "plot.sim_from=100", "plot.sim_to=114"});
  if (file.stem() == "poincare") overrides.assignments.emplace_back("playback.speed=1.5");
  if (file.stem() == "million") overrides.assignments.emplace_back("pendulum.ensemble.count=2000");
  if (file.stem() == "flip-map" || file.stem() == "swing" || file.stem() == "magnetic")
    overrides.assignments.emplace_back("map.cells=[40,40]");
  if (file.stem() == "zoom" || file.stem() == "map-of-pendulums")
    overrides.assignments.emplace_back("map.cells=[48,27]");
  return overrides;
}

const fs::path shipped_scenes = PENDULA_SOURCE_DIR "/scenes";
const fs::path one_behaviour_scenes = PENDULA_SOURCE_DIR "/tests/app/scenes";
const fs::path golden_references = PENDULA_SOURCE_DIR "/tests/app/references";

void check_goldens(const fs::path& folder, const fs::path& report) {
  const Context context{processor_count()};
  std::vector<SceneReport> reports;
  for (const fs::path& file : find_scenes({folder})) {
    const Lesson scene = open_lesson(file, reduced(file));
    if (std::getenv("PENDULA_UPDATE_GOLDENS") != nullptr) update_golden(scene, golden_references, context);
    reports.push_back(test_golden(scene, reduced(file), golden_references, context));
    INFO(reports.back().text());
    CHECK(reports.back().passed());
    for (const Chapter& chapter : scene.chapters) CHECK(chapter.scene->warnings.empty());
  }
  CHECK_FALSE(reports.empty());
  write_report(reports, report);
}

}  // namespace

TEST_CASE("Shipped scenes match their golden frames", "[long]") {
  check_goldens(shipped_scenes, "golden-report-shipped");
}

TEST_CASE("One-behaviour scenes match their golden frames") {
  check_goldens(one_behaviour_scenes, "golden-report");
}

TEST_CASE("Every scene has golden frames, and none are left over") {
  const std::vector<fs::path> files = find_scenes({shipped_scenes, one_behaviour_scenes});
  SetIndex index(golden_references);
  CHECK(index.claim(list_scenes(files), SetIndex::Purpose::test).size() == files.size());
  CHECK(index.unclaimed().empty());
}
