// What is shared between renders and consumers.
#include <map>
#include <numbers>
#include <random>
#include <set>

#include "analysis/diagnosis.hpp"
#include "cache/disk_cache.hpp"
#include "cache/memory_cache.hpp"
#include "render/frame_renderer.hpp"
#include "support/catch.hpp"
#include "support/fresh_cache.hpp"
#include "support/prepared.hpp"
#include "support/scenes.hpp"

using namespace pendula;
using namespace pendula::test;

namespace {

const std::string staged_scene = double_pendulum(R"(
[[pendulum]]
like = "a"
nudge_deg = [1, 0]
[[pendulum]]
like = "a"
ensemble = { count = 600, spread_deg = [5, 0] }
[[map]]
cells = [6, 6]
[[map]]
kind = "divergence"
cells = [24, 24]
[[playback]]
at = 0.5
sim_from = 0.1
[[caption]]
text = "First"
)");

Scene lesson_with(std::vector<std::string> settings) {
  settings.insert(settings.begin(),
                  {"duration=1", "video.size=[192,108]", "video.fps=10", "physics.step=0.004"});
  return scene_of(staged_scene, settings);
}

Image last_frame(const std::vector<std::string>& settings, const Context& context) {
  const PreparedScene prepared = prepared_scene(lesson_with(settings), context);
  static_cast<void>(
      diagnose(prepared.scene, prepared.motion, prepared.picture.pixel_sizes(context), context));
  return StillRenderer(prepared).draw(9, context);
}

/// What `draw` gives with no earlier result to help it.
Image unaided(const std::function<Image(const Context&)>& draw) {
  const FreshCache cache;
  return draw({2});
}

}  // namespace

TEST_CASE("After a caption changes, only its text and the layout are computed again", "[threads]") {
  MemoryCache memory_cache;
  const Context context{.threads = 2, .memory_cache = &memory_cache};
  const auto counts = [&] {
    std::map<std::string, std::size_t> all;
    for (const char* stage : {"motion", "parting", "horizon", "grid sample", "first times", "crowd", "trail",
                              "font", "text", "layout"})
      all[stage] = memory_cache.computed(stage);
    return all;
  };
  last_frame({}, context);
  auto expected = counts();
  for (const auto& entry : expected) CHECK(entry.second > 0);
  last_frame({"caption.color=red"}, context);
  CHECK(counts() == expected);
  last_frame({"caption.text=Second"}, context);
  ++expected["text"];
  ++expected["layout"];
  CHECK(counts() == expected);
  last_frame({"pendulum.2.nudge_deg=[2,0]"}, context);
  CHECK(memory_cache.computed("motion") == expected["motion"] + 1);
}

TEST_CASE("A zoom keeps only its last map, even if time goes back") {
  MemoryCache memory_cache;
  const Context context{.threads = 2, .memory_cache = &memory_cache};
  const PreparedScene prepared = prepared_scene(
      lesson_with({"map=[{kind='angles', cells=[6,6], move=[{at=0, ease=0.8, x_range=[1,2]}]}]",
                   "pendulum.3.ensemble.count=2"}),
      context);
  StillRenderer renderer(prepared);
  for (int frame = 0; frame < 10; ++frame) static_cast<void>(renderer.draw(frame, context));
  CHECK(memory_cache.computed("crowd") == 1);
}

TEST_CASE("Cursors share a picture across threads, and go on after being cancelled at any moment",
          "[threads]") {
  MemoryCache memory_cache;
  const PreparedScene prepared = prepared_scene(lesson_with({}), {.memory_cache = &memory_cache});
  const PreparedScene untouched = prepared_scene(lesson_with({}), {});
  std::vector<Image> truth;
  StillRenderer renderer(untouched);
  truth.reserve(10);
  for (int frame = 0; frame < 10; ++frame) truth.push_back(renderer.draw(frame, {}));

  std::atomic<int> cancelled = 0;
  std::atomic<int> wrong = 0;
  Context{2}.for_each(2, [&](std::size_t consumer) {
    std::mt19937 random(consumer);
    PictureCursor cursor(prepared.picture);
    for (int attempt = 0; attempt < 20; ++attempt) {
      // The stop comes at one of the reports of progress, or before the first look at it.
      const auto reports = static_cast<int>(random() % 3);
      std::atomic<bool> stop = reports == 0;
      std::atomic<int> seen = 0;
      const Context stopping{
          .stop = &stop,
          .on_progress = [&](std::string_view, double, double) { stop = stop || ++seen == reports; },
          .memory_cache = &memory_cache};
      const auto frame = static_cast<std::int64_t>(random() % 10);
      try {
        static_cast<void>(cursor.at(prepared.scene.time_of(frame), stopping));
      } catch (const Cancelled&) {
        cancelled += reports > 0 ? 1 : 0;
      }
      const std::int64_t next = attempt % 2 == 0 ? frame : static_cast<std::int64_t>(random() % 10);
      Image image(prepared.scene.video.size);
      repair(image, Rasterizer(image.size, prepared.scene.video.background)
                        .draw(cursor.at(prepared.scene.time_of(next), {.memory_cache = &memory_cache})));
      if (image != truth[next]) ++wrong;
    }
  });
  // These were stopped in the middle of their work.
  CHECK(cancelled > 0);
  CHECK(wrong == 0);
}

TEST_CASE("Plots and labels are computed again only when what they show changes", "[long]") {
  MemoryCache memory_cache;
  const std::string text = double_pendulum(R"([[plot]]
kind = "phase"
y = "x2"
[[plot]]
kind = "poincare"
section = "theta2"
[[annotation]]
kind = "length"
size = 150
[[annotation]]
kind = "mass"
size = 150
[title]
text = "Title")");
  const auto draw = [&](const std::string& edit, const Context& context) {
    const PreparedScene prepared =
        prepared_scene(scene_of(text, {"duration=1.5", "video.size=[320,180]", edit}), context);
    return Image(StillRenderer(prepared).draw(89, {}));
  };
  const auto counts = [&] {
    return std::vector{memory_cache.computed("extent"), memory_cache.computed("section"),
                       memory_cache.computed("curve"), memory_cache.computed("label route")};
  };
  const Image first = draw("hold=0", {.memory_cache = &memory_cache});
  const auto computed = counts();
  CHECK(std::ranges::count(computed, 0) == 0);
  draw("title.color=red", {.memory_cache = &memory_cache});
  CHECK(counts() == computed);
  for (const char* edit : {"pendulum.pivot=[1,0]", "plot.1.y=y2", "plot.1.x=omega1", "plot.1.sim_from=1",
                           "plot.1.x_range=[0,9]", "plot.2.y=omega2", "annotation.1.size=170"}) {
    CAPTURE(edit);
    const Image edited = draw(edit, {.memory_cache = &memory_cache});
    CHECK((edited != first && edited == unaided([&](const Context& own) { return draw(edit, own); })));
  }
}

namespace {

/// It has one of each thing that is found from a whole motion.
const std::string surveyed_scene = R"(
duration = 1
video = { size = [480, 270], fps = 10 }
physics.step = 0.01
camera.fit = "motion"
readout = [{ quantity = "omega1", of = "a" }]
annotation = [{ kind = "velocity", of = "a" }]
map = [{ cells = [4, 4], of = "a" }]
plot = [
  { kind = "time", of = "many" },
  { kind = "poincare", of = "a", section = "theta2" },
  { kind = "spectrum", of = "a", sim_to = 4 },
  { kind = "sweep", of = "many", y = "amplitude", sim_to = 4 },
  { kind = "bifurcation", of = "many", sim_to = 4 },
]
[[pendulum]]
name = "a"
lengths = [0.2, 0.2]
angles_deg = [120, 40]
trail.color_by = "speed2"
[[pendulum]]
name = "many"
lengths = [0.3]
angles_deg = [20]
torque = { amplitude = 0.2, frequency_hz = 1 }
sweep = { vary = "theta1_deg", range = [10, 50], count = 20 }
)";

Image surveyed_frame(const std::string& edit, const Context& context) {
  const PreparedScene prepared = prepared_scene(scene_of(surveyed_scene, {edit}), context);
  static_cast<void>(
      diagnose(prepared.scene, prepared.motion, prepared.picture.pixel_sizes(context), context));
  return StillRenderer(prepared).draw(9, context);
}

/// Keeps every result on the disk, and notes the tasks that report progress.
Context noting(std::set<std::string>& tasks) {
  return {.on_progress = [&tasks](std::string_view task, double, double) { tasks.emplace(task); },
          .slow_seconds = 0};
}

}  // namespace

TEST_CASE("A later run finds on the disk all that needs the whole motion") {
  const FreshCache cache;
  std::set<std::string> first;
  std::set<std::string> again;
  const Image drawn = surveyed_frame("hold=0", noting(first));
  const auto entries = cache_use().kinds.at("results").entries;
  CHECK((drawn == surveyed_frame("hold=0", noting(again))));
  CHECK(cache_use().kinds.at("results").entries == entries);
  for (const char* task :
       {"simulating", "finding ranges", "measuring the sweep", "mapping", "finding the horizon"}) {
    CAPTURE(task);
    CHECK((first.contains(task) && !again.contains(task)));
  }
}

TEST_CASE("A loop's period and a scene's step are looked for once, with progress, and can be stopped") {
  const FreshCache cache;
  const std::string text = "duration = 2\nloop = true\npendulum = [{ lengths = [1], angles_deg = [1] }]";
  const auto period = [&](const std::string& edit, const Context& context) {
    const Scene scene = *parse_lesson(text, "s.toml", {{edit}}, {}, {}, context).chapters[0].scene;
    static_cast<void>(Motion(scene, context));
    return scene.loop.value().period.value();
  };
  const std::atomic<bool> stop = true;
  CHECK_THROWS_AS(parse_lesson(text, "s.toml", {}, {}, {}, {.stop = &stop}), Cancelled);
  std::set<std::string> first;
  std::set<std::string> again;
  const double found = period("physics.gravity=9", noting(first));
  CHECK(found == Approx(2 * std::numbers::pi / 3).epsilon(1e-4));
  CHECK(period("physics.gravity=9", noting(again)) == found);
  CHECK(first == std::set<std::string>{"choosing the step", "looking for the period", "simulating"});
  CHECK(again.empty());
  CHECK(period("physics.gravity=16", noting(again)) == Approx(std::numbers::pi / 2).epsilon(1e-4));
}
