// What is shared between renders and consumers.
#include <chrono>
#include <map>
#include <random>
#include <thread>

#include "app/frame_renderer.hpp"
#include "base/memo.hpp"
#include "motion/diagnosis.hpp"
#include "support/catch.hpp"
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
  const PreparedScene prepared(lesson_with(settings), context);
  static_cast<void>(diagnose(prepared.scene, prepared.motion, prepared.picture.pixel_sizes(), context));
  return StillRenderer(prepared).draw(9, context);
}

}  // namespace

TEST_CASE("After a caption changes, only its text and the layout are computed again", "[threads]") {
  Memo memo;
  const Context context{.threads = 2, .memo = &memo};
  const auto counts = [&] {
    std::map<std::string, std::size_t> all;
    for (const char* stage :
         {"motion", "parting", "horizon", "grid sample", "flips", "crowd", "trail", "font", "text", "layout"})
      all[stage] = memo.computed(stage);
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
  CHECK(memo.computed("motion") == expected["motion"] + 1);
}

TEST_CASE("A zoom keeps only its last map, even if time goes back") {
  Memo memo;
  const Context context{.threads = 2, .memo = &memo};
  const PreparedScene prepared(
      lesson_with({"map=[{kind='angles', cells=[6,6], move=[{at=0, ease=0.8, x_range=[1,2]}]}]",
                   "pendulum.3.ensemble.count=2"}),
      context);
  StillRenderer renderer(prepared);
  for (int frame = 0; frame < 10; ++frame) static_cast<void>(renderer.draw(frame, context));
  CHECK(memo.computed("crowd") == 1);
}

TEST_CASE("A memo never changes a pixel, whatever was edited", "[long]") {
  Memo memo;
  const Context context{.threads = 2, .memo = &memo};
  const Image first = last_frame({}, context);
  for (const char* edit :
       {"physics.gravity=3", "physics.step=0.05", "physics.method=euler", "pendulum.a.masses=[1,2]",
        "pendulum.a.links=rod", "pendulum.a.damping=1", "pendulum.a.torque={amplitude=9,frequency_hz=1}",
        "pendulum.a.shake={amplitude=[0.1,0],frequency_hz=1}", "pendulum.2.pivot=[0.5,0]",
        "pendulum.a.velocities_rad=[1,0]", "pendulum.3.ensemble.spread_deg=[0,30]", "map.1.x_range=[90,180]",
        "map.2.y_range=[0,90]", "playback.speed=3", "caption.size=90", "caption.position=[0.5,0.5]",
        "layout.plot_share=0.3", "font.family=Noto Serif"}) {
    CAPTURE(edit);
    const Image edited = last_frame({edit}, context);
    CHECK((edited != first && edited == last_frame({edit}, {2})));
  }
}

TEST_CASE("Cursors share a picture across threads, and go on after being cancelled at any moment",
          "[threads]") {
  Memo memo;
  const PreparedScene prepared(lesson_with({}), {.memo = &memo});
  const PreparedScene untouched(lesson_with({}), {});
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
      // Another thread's stop lands anywhere, also between two blocks of one step.
      std::atomic<bool> stop = false;
      const std::jthread stopper([&stop, delay = random() % 1500] {
        std::this_thread::sleep_for(std::chrono::microseconds(delay));
        stop = true;
      });
      const auto frame = static_cast<std::int64_t>(random() % 10);
      try {
        static_cast<void>(cursor.at(prepared.scene.time_of(frame), {.stop = &stop, .memo = &memo}));
      } catch (const Cancelled&) {
        ++cancelled;
      }
      const std::int64_t next = attempt % 2 == 0 ? frame : static_cast<std::int64_t>(random() % 10);
      Image image(prepared.scene.video.size);
      repair(image, Rasterizer(image.size, prepared.scene.video.background)
                        .draw(cursor.at(prepared.scene.time_of(next), {.memo = &memo})));
      if (image != truth[next]) ++wrong;
    }
  });
  CHECK(cancelled > 0);
  CHECK(wrong == 0);
}

TEST_CASE("Plots and labels are computed again only when what they show changes", "[long]") {
  Memo memo;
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
  const auto draw = [&](const std::string& edit, Memo* kept) {
    const PreparedScene prepared(scene_of(text, {"duration=1.5", "video.size=[320,180]", edit}),
                                 {.memo = kept});
    return Image(StillRenderer(prepared).draw(89, {}));
  };
  const auto counts = [&] {
    return std::vector{memo.computed("extent"), memo.computed("section"), memo.computed("curve"),
                       memo.computed("label route")};
  };
  const Image first = draw("hold=0", &memo);
  const auto computed = counts();
  CHECK(std::ranges::count(computed, 0) == 0);
  draw("title.color=red", &memo);
  CHECK(counts() == computed);
  for (const char* edit : {"pendulum.pivot=[1,0]", "plot.1.y=y2", "plot.1.x=omega1", "plot.1.sim_from=1",
                           "plot.1.x_range=[0,9]", "plot.2.y=omega2", "annotation.1.size=170"}) {
    CAPTURE(edit);
    const Image edited = draw(edit, &memo);
    CHECK((edited != first && edited == draw(edit, nullptr)));
  }
}
