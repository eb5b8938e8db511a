#if __has_include(<catch2/catch.hpp>)
#include <catch2/catch.hpp>
#else
#include <catch2/catch_test_macros.hpp>
#endif

#include <cmath>
#include <pendula/pendula.hpp>

namespace {

const std::string scene = R"(
duration = 2
video.size = [640, 360]

[[pendulum]]
name = "a"
lengths = [1, 1]
angles_deg = [90, 90]
)";

}  // namespace

TEST_CASE("The motion keeps its energy") {
  const auto clip = pendula::Clip::build("swing", scene);
  const pendula::Sample later = clip.sample("a", 1.5);
  CHECK(later.y.at(1) < 0);
  CHECK(std::abs(later.energy - clip.sample("a", 0).energy) < 1e-6);
  CHECK_THROWS_AS(clip.sample("b", 0), std::invalid_argument);
}

TEST_CASE("A frame and a video") {
  const auto clip = pendula::Clip::build("swing", scene, {"video.background=#102030"});
  const pendula::Frame frame = clip.frame(1);
  CHECK(frame.rgba.size() == std::size_t{640} * 360 * 4);
  CHECK(frame.rgba.at(0) == 0x10);
  clip.render("swing.mp4");
  clip.page("swing.html");
  CHECK(std::filesystem::file_size("swing.mp4") > 1000);
}

TEST_CASE("Any quantity of a typed pendulum") {
  const auto clip = pendula::Clip::build("fall", R"(
duration = 1
[[pendulum]]
name = "stone"
coordinates = ["h"]
gravity = 10
bob = [{ mass = 2, at = [0, "h"] }])");
  CHECK(std::abs(clip.value("p_h", "stone", 0.5) + 10) < 1e-9);
  CHECK_THROWS_AS(clip.value("theta1", "stone", 0.5), std::invalid_argument);
}

TEST_CASE("A golden catches a change") {
  const auto clip = pendula::Clip::build("swing", scene);
  clip.update_golden("references");
  CHECK(clip.compare_with_golden("references").passed);
  const auto result =
      pendula::Clip::build("swing", scene, {"physics.gravity=1.62"}).compare_with_golden("references");
  CHECK_FALSE(result.passed);
  CHECK(result.message.find("the motion changed") != std::string::npos);
}

TEST_CASE("A lesson, and one chapter of it") {
  const auto lesson = pendula::Clip::build("lesson", R"(
video.size = [640, 360]
chapter = [
  { name = "Card", duration = 1, title.text = "Swings" },
  { name = "Swing", duration = 2, pendulum = [{ lengths = [1], angles_deg = [90] }] },
])");
  CHECK(lesson.chapters() == std::vector<std::string>{"Card", "Swing"});
  CHECK(lesson.frame_count() == 180);
  CHECK_THROWS_AS(lesson.sample("1", 0), std::invalid_argument);
  const pendula::Clip swing = lesson.chapter("Swing");
  CHECK(swing.sample("1", 0).x.at(0) == 1);
  CHECK((swing.frame(0.5).rgba == lesson.frame(1.5).rgba));
}

TEST_CASE("Many times and members at once") {
  const auto clip =
      pendula::Clip::build("crowd", scene, {"pendulum.a.ensemble={count=200, spread_deg=[0, 10]}"});
  const std::vector<double> times{1.5, 0, 0.25};
  const pendula::Values tips = clip.values("x2", "a", times);
  CHECK(tips.members == 200);
  CHECK(tips.at(199, 0) == clip.value("x2", "a", 1.5, 199));
  CHECK(tips.at(7, 2) == clip.samples("a", times, 7).at(2).x.at(1));

  const pendula::DataTable table = clip.simulate(1.5, {"speed2"});
  CHECK(table.at(0).texts.at(0) == "a");
  CHECK(table.back().name == "speed2");
  CHECK(table.back().numbers.at(399) == clip.value("speed2", "a", 1.5, 199));
  CHECK(clip.horizon("a") == 2);
  CHECK_THROWS_AS(clip.map(), std::invalid_argument);
}

TEST_CASE("The numbers of a plot") {
  const auto clip = pendula::Clip::build("plot", scene + "[[plot]]\nkind = 'time'\ny = 'y2'");
  const pendula::DataTable table = clip.plot();
  CHECK(std::abs(table.at(2).numbers.back() - clip.sample("a", 2).y.at(1)) < 1e-12);
}
