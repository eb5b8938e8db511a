#include "toml/scene_text.hpp"

#include <algorithm>
#include <random>

#include "base/text.hpp"
#include "support/catch.hpp"

using namespace pendula;

namespace {

const std::string every_style = R"(# top
duration = "2 * pi"  # é stays
video.fps = 30
video.size = [640, 360]
caption = [{ text = "a, b = {", from = 1 }, { text = "ü" }]

[[pendulum]]  # first
  Lengths = [
    1,  # upper
    2,
  ]
  torque = { amplitude = 1, frequency_hz = 2 }
  trail.fade = 2

[pendulum.style]
bob_radius = 3

[[pendulum]]
# last
name = 'b')";

}  // namespace

TEST_CASE("An edit changes no more of the text than it must") {
  SceneText text(every_style, {"s.toml"});
  text.set({"pendulum", "0", "lengths", "1"}, "2.5");
  text.set({"pendulum", "0", "masses"}, "[3, 4]");
  text.set({"pendulum", "0", "torque", "phase_deg"}, "-90");
  text.set({"pendulum", "1", "style", "rod_width"}, "7");
  text.erase({"caption", "0", "from"});
  text.erase({"video", "fps"});
  std::string expected =
      replaced(replaced(every_style, "    2,", "    2.5,"), "fade = 2\n", "fade = 2\n  masses = [3, 4]\n");
  expected = replaced(replaced(replaced(expected, "_hz = 2", "_hz = 2, phase_deg = -90"), ", from = 1", ""),
                      "video.fps = 30\n", "");
  CHECK(text.text() == expected + "\nstyle.rod_width = 7\n");
}

TEST_CASE("Random edits keep the comments, the line ends and every other value") {
  std::mt19937 random(31);
  const std::vector<SceneText::Path> hosts{{},
                                           {"video"},
                                           {"title"},
                                           {"caption", "0"},
                                           {"caption", "1"},
                                           {"pendulum", "0"},
                                           {"pendulum", "0", "torque"},
                                           {"pendulum", "0", "trail"},
                                           {"pendulum", "0", "style"},
                                           {"pendulum", "1"},
                                           {"pendulum", "1", "sweep"}};
  const std::vector<std::string> keys{"text",      "from",         "fade",       "fps",  "size",
                                      "amplitude", "frequency_hz", "bob_radius", "name", "duration"};
  for (int round = 0; round < 30; ++round) {
    const bool windows = round % 2 == 1;
    SceneText text(windows ? "\uFEFF" + replaced(every_style, "\n", "\r\n") : every_style, {"s.toml"});
    for (int edit = 0; edit < 25; ++edit) {
      SceneText::Path path = hosts[random() % hosts.size()];
      path.push_back(keys[random() % keys.size()]);
      const std::string value = "ß \"#\\ " + std::to_string(random());
      CAPTURE(text.text(), path);
      if (random() % 3 == 0) {
        text.erase(path);
        CHECK(text.find(path) == nullptr);
      } else {
        text.set(path, string_literal(value));
        CHECK(text.find(path)->text == value);
      }
    }
    for (const char* comment : {"# top", "# é stays", "# first", "# upper", "# last"})
      CHECK_THAT(text.text(), says(comment));
    CHECK(text.find({"pendulum", "0", "lengths", "1"})->number == 2);
    CHECK(std::ranges::count(text.text(), '\r') == (windows ? std::ranges::count(text.text(), '\n') : 0));
  }
}
