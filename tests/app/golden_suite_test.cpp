// Every shipped scene, and every one-behaviour scene beside this file, against its references.
// With PENDULA_UPDATE_GOLDENS=1, the references are brought up to date first.
#include "app/goldens.hpp"
#include "app/open_lesson.hpp"
#include "app/scene_files.hpp"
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
        {"chapter.6.pendulum.ensemble.count=500", "golden.times=[5,29,43,62.5,80,108,130,145,174]"});
  if (file.stem() == "bifurcation")
    overrides.assignments.insert(overrides.assignments.end(),
                                 {"pendulum.all.sweep.count=48", "plot.sim_from=100", "plot.sim_to=114"});
  if (file.stem() == "poincare") overrides.assignments.emplace_back("playback.speed=1.5");
  if (file.stem() == "million") overrides.assignments.emplace_back("pendulum.ensemble.count=2000");
  if (file.stem() == "flip-map") overrides.assignments.emplace_back("map.cells=[40,40]");
  if (file.stem() == "zoom" || file.stem() == "map-of-pendulums")
    overrides.assignments.emplace_back("map.cells=[48,27]");
  return overrides;
}

}  // namespace

TEST_CASE("Scenes match their golden frames") {
  const fs::path source = PENDULA_SOURCE_DIR;
  const fs::path references = source / "tests/app/references";
  const std::vector<fs::path> files = find_scenes({source / "scenes", source / "tests/app/scenes"});
  const Context context{processor_count()};
  std::vector<SceneReport> reports;
  for (const fs::path& file : files) {
    const Lesson scene = open_lesson(file, reduced(file));
    if (std::getenv("PENDULA_UPDATE_GOLDENS") != nullptr) update_golden(scene, references, context);
    reports.push_back(test_golden(scene, reduced(file), references, context));
    INFO(reports.back().text());
    CHECK(reports.back().passed());
    for (const Chapter& chapter : scene.chapters) CHECK(chapter.scene.warnings.empty());
  }
  write_report(reports, "golden-report");
  SetIndex index(references);
  CHECK(index.claim(list_scenes(files), SetIndex::Purpose::test).size() == files.size());
  CHECK(index.unclaimed().empty());
}
