#include "render/chapter_cursor.hpp"

#include "support/catch.hpp"
#include "support/scenes.hpp"

using namespace pendula;

TEST_CASE("A cursor draws true frames after a cancel, from any frame to any other") {
  const std::string effect = GENERATE("style.glow=1", "video.motion_blur=0.5", "loop=true");
  const Lesson lesson = parse_lesson(test::double_pendulum(), "s.toml",
                                     {{"duration=1", "video.size=[96,54]", "video.fps=6", effect}});
  const auto cursor_of_lesson = [&] {
    return ChapterCursor(lesson, ChapterCursor::Warnings::left_to_caller, {}, {.any_order = true});
  };
  std::vector<Image> truth;
  truth.reserve(lesson.frame_count());
  for (int frame = 0; frame < lesson.frame_count(); ++frame)
    truth.push_back(cursor_of_lesson().draw(frame, {}));

  const std::atomic<bool> stop = true;
  ChapterCursor cursor = cursor_of_lesson();
  for (int shown = 0; shown < lesson.frame_count(); ++shown) {
    for (int wanted = 0; wanted < lesson.frame_count(); ++wanted) {
      if (wanted == shown) continue;
      CAPTURE(effect, shown, wanted);
      CHECK(cursor.draw(shown, {}) == truth[shown]);
      CHECK_THROWS_AS(cursor.draw(wanted, {.stop = &stop}), Cancelled);
      CHECK(cursor.draw(wanted, {}) == truth[wanted]);
    }
  }
}

TEST_CASE("A crowd that is carried on goes on from where the chapter before left it") {
  const std::string own = GENERATE("pendulum.ensemble = { count = 200, spread_deg = [0, 5] }",
                                   "map = [{ kind = 'angles', cells = [8, 8] }]");
  const std::string map = own.starts_with("map") ? own : "";
  const Lesson lesson = parse_lesson(
      "video = { size = [640, 360], fps = 10 }\n[[chapter]]\nduration = 3\n" + map +
          "\n[[chapter.pendulum]]\nlengths = [1, 1]\nangles_deg = [120, 120]\n" +
          (map.empty() ? own.substr(9) : "") + "\n[[chapter]]\nduration = 1\ncarry_on = true\n" + map,
      "s.toml");
  std::atomic<int> waits = 0;
  const Context context{.on_progress = [&](std::string_view task, double, double) {
    waits += task == "simulating the crowd" ? 1 : 0;
  }};
  const Image from_the_start =
      ChapterCursor(lesson, ChapterCursor::Warnings::left_to_caller).draw(30, context);
  CHECK(waits > 0);

  ChapterCursor cursor(lesson, ChapterCursor::Warnings::left_to_caller);
  static_cast<void>(cursor.draw(29, context));
  waits = 0;
  CHECK(cursor.draw(30, context) == from_the_start);
  CHECK(waits == 0);
}
