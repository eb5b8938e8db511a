#include "studio/edits/gestures.hpp"

#include <cmath>
#include <numbers>
#include <random>

#include "base/error.hpp"
#include "base/text.hpp"
#include "elements/map.hpp"
#include "files/files.hpp"
#include "reading/format/format.hpp"
#include "reading/pendulum/pendulum_table.hpp"
#include "resolve/load.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

using namespace pendula;

namespace {

const std::string with_headers = R"(# top
duration = "4 * pi"  # é stays
video.fps = 30
hold = 1
theme = "dark"

[[pendulum]]  # first
name = "a"
lengths = [
  1,  # upper
  2,
]
angles_rad = ["pi / 2", 1]
colors = ["red", "blue"]

[style]
bob_radius = 3

[[pendulum]]
# last
name = "b"
like = "a"
pivot = [4, 0]
nudge_deg = [0, 20]

[[plot]]
kind = "time"
)";

const std::string in_line = R"(# top
duration = 12  # é stays
camera = { zoom = 1 }
plot = [{ kind = "time" }]  # upper
pendulum = [  # first
  { name = "a", lengths = [1, 2], angles_deg = [190, "20 + 1"] },
  # last
  { name = "b", lengths = [1, 1], pivot = [4, 0], mode = { number = 1, amplitude_deg = 5 } },
]
)";

Scene scene_in(const SceneText& text) { return *parse_lesson(text.text(), "s.toml").chapters[0].scene; }

std::vector<std::string> both_styles() {
  return {with_headers, in_line, "\uFEFF" + replaced(with_headers, "\n", "\r\n"),
          replaced(in_line, "\n", "\r\n")};
}

void find_examples(const Section& section, const KeyPath& table, std::vector<KeyPath>& found) {
  for (const KeySpec& key : section.keys) {
    const bool suits_rods = std::ranges::count(split_words("bob lqr event peg"), key.name) == 0;
    if (key.section == nullptr || !suits_rods || key.name == "chapter" || key.name == "panel") continue;
    if (!key.section->example.empty()) found.push_back(below(table, key.name));
    if (key.type == Type::table) find_examples(*key.section, below(table, key.name), found);
    if (key.name == "pendulum" || key.name == "plot")
      find_examples(*key.section, below(below(table, key.name), "0"), found);
  }
}

}  // namespace

TEST_CASE("Every example makes a scene that loads, and removing it gives the same bytes back") {
  std::vector<KeyPath> paths{{"panel"}};
  find_examples(*sections().front(), {}, paths);
  CHECK(paths.size() > 20);
  for (const std::string& original : both_styles()) {
    for (const KeyPath& path : paths) {
      SceneText text(original, {"s.toml"});
      const KeySpec* at = key_at(path).section->find("at");
      const bool is_timed = at != nullptr && at->type == Type::number;
      const KeyPath added =
          add_example(text, path, scene_in(text),
                      is_timed ? std::vector<std::string>{"at = 1"} : std::vector<std::string>{});
      CAPTURE(path, text.text());
      CHECK(text.text().size() > original.size());
      CHECK_NOTHROW(scene_in(text));
      remove_key(text, added);
      // A mode takes the place of the angles.
      if (path.back() != "mode") CHECK(text.text() == original);
    }
  }
}

TEST_CASE("A typed pendulum gets examples that suit it") {
  const std::string name = GENERATE("bob", "lqr", "event", "sweep", "ensemble", "mode");
  SceneText text(
      "duration = 1\n[[pendulum]]\ncoordinates = ['a']\nstart = { a = 1 }\n[[pendulum.bob]]\nmass = 1\nat = "
      "['sin(a)', '-cos(a)']\n",
      {"s.toml"});
  const KeyPath added = add_example(text, {"pendulum", "0", name}, scene_in(text), {});
  CAPTURE(text.text());
  CHECK(text.find(added) != nullptr);
  CHECK_NOTHROW(scene_in(text));
}

TEST_CASE("A string gets a peg") {
  SceneText text("duration = 1\n[[pendulum]]\nlengths = [1]\nangles_deg = [9]\nlinks = 'string'\n",
                 {"s.toml"});
  add_example(text, {"peg"}, scene_in(text), {});
  CHECK(std::ranges::count(scene_in(text).elements, "peg", &Element::kind) == 1);
}

TEST_CASE("Every list of tables has an example, unless it needs a file") {
  for (const Section* section : sections()) {
    for (const KeySpec& key : section->keys) {
      CAPTURE(key.name);
      if (key.type == Type::tables) CHECK((!key.section->example.empty() || key.section->keys[0].names_file));
    }
  }
}

TEST_CASE("A dragged expression stays, with one term more") {
  SceneText text("duration = \"2 * pi\"  # note\nhold = 1.0\n", {"s.toml"});
  set_number(text, {"duration"}, 7, 2);
  set_number(text, {"hold"}, 1, 2);
  CHECK(text.text() == "duration = \"2 * pi + 0.72\"  # note\nhold = 1.0\n");
  set_number(text, {"duration"}, 6, 2);
  CHECK(text.find({"duration"})->text == "2 * pi - 0.28");
  set_number(text, {"duration"}, 6.284, 2);
  CHECK(text.find({"duration"})->text == "2 * pi");
}

TEST_CASE("Only declared keys can be written, and a key drops its rival") {
  SceneText text("title = { text = \"a\", size = 9 }", {"s.toml"});
  CHECK_THROWS_AS(set_key(text, {"title", "x = 1\ny"}, "1"), InputError);
  CHECK_THROWS_AS(set_key(text, {}, "1"), InputError);
  set_key(text, {"title", "tex"}, string_literal("\\theta"));
  CHECK(text.text() == "title = { size = 9, tex = '\\theta' }");
}

TEST_CASE("A scene becomes the first chapter of a lesson with all its values and comments") {
  std::vector<std::string> originals = both_styles();
  for (const auto& entry : fs::directory_iterator(PENDULA_SOURCE_DIR "/scenes")) {
    if (entry.path().extension() == ".toml" &&
        read_file(entry.path()).find("[[chapter]]") == std::string::npos)
      originals.push_back(read_file(entry.path()));
  }
  for (const std::string& original : originals) {
    SceneText text(original, {"s.toml"});
    const Node before = text.document();
    CHECK(add_chapter(text) == KeyPath{"chapter", "1"});
    CHECK(add_chapter(text) == KeyPath{"chapter", "2"});
    CAPTURE(text.text());
    CHECK(parse_lesson(text.text(), PENDULA_SOURCE_DIR "/scenes/s.toml").chapters.size() == 3);
    for (const Node& entry : before.children) {
      const Node* own = text.find({"chapter", "0", entry.key});
      CHECK((own != nullptr ? own : text.find({entry.key}))->canonical() == entry.canonical());
    }
    CHECK(std::ranges::count(text.text(), '#') == std::ranges::count(original, '#'));
  }
}

TEST_CASE("Random gestures leave a scene that loads, has what was asked for, and keeps its comments") {
  std::mt19937 random(18);
  const auto between = [&](double low, double high) {
    return low + (high - low) * (random() % 10'000) / 10'000;
  };
  for (const std::string& original : both_styles()) {
    SceneText text(original, {"s.toml"});
    add_example(text, {"map"}, scene_in(text), {});
    for (int gesture = 0; gesture < 40; ++gesture) {
      const Scene scene = scene_in(text);
      const std::size_t index = random() % scene.pendulums.size();
      const KeyPath table{"pendulum", std::to_string(index)};
      CAPTURE(text.text(), gesture);
      if (gesture % 4 == 0) {
        const Vec2 shares{between(0, 1), between(0, 1)};
        start_on_map(text, {"map", "0"}, scene, scene.grids[0], shares, random() % 3 == 0);
        const Scene after = scene_in(text);
        const State& start = after.member(after.all<Map>()[0].value.marks.back()).start;
        CHECK(std::abs(start[0] - (2 * shares.x - 1) * std::numbers::pi) < 0.001);
        CHECK(std::abs(start[1] - (2 * shares.y - 1) * std::numbers::pi) < 0.001);
      } else if (gesture % 4 == 1) {
        const KeyPath caption = add_example(text, {"caption"}, scene, {});
        const double from = std::round(between(0, 100)) / 10;
        set_number(text, below(caption, "from"), from, 3);
        CHECK(scene_in(text).elements.back().timing.from == from);
        if (random() % 2 == 0)
          remove_key(text, {"caption", std::to_string(random() % text.find({"caption"})->children.size())});
      } else {
        const std::size_t link = random() % 2;
        const double angle = between(-std::numbers::pi, std::numbers::pi);
        const Vec2 hinge = scene.member({index}).system->points(scene.member({index}).start, 0)[link].xy();
        drag_bob(text, table, scene.pendulums[index], link,
                 {hinge + 0.7 * Vec2{std::sin(angle), -std::cos(angle)}}, false);
        const std::vector<double> before = scene.member({index}).start;
        const std::vector<double> after = scene_in(text).member({index}).start;
        CHECK(std::abs(std::remainder(after[link] - angle, 2 * std::numbers::pi)) < 0.001);
        CHECK(std::abs(after[link] - before[link]) < std::numbers::pi + 0.001);
        CHECK(std::abs(after[1 - link] - before[1 - link]) < 1e-9);
      }
    }
    for (const char* comment : {"# top", "# é stays", "# first", "# upper", "# last"})
      CHECK_THAT(text.text(), says(comment));
    CHECK_THAT(text.text(), says(original.find("pi / 2") != std::string::npos ? "\"pi / 2" : "\"20"));
    CHECK(std::ranges::count(text.text(), '\r') ==
          (original.find('\r') != std::string::npos ? std::ranges::count(text.text(), '\n') : 0));
  }
}

TEST_CASE("A link is added to, and taken from, every list that has one for each") {
  const std::string& original = with_headers;
  SceneText text(original, {"s.toml"});
  pendulum_keys().kinds[0]->write_bob_count(text, {"pendulum", "0"}, scene_in(text).pendulums[0], 3);
  CHECK(test::chain_in(scene_in(text)).lengths == std::vector<double>{1, 2, 2});
  CHECK_THAT(text.text(),
             says("  2,\n  2,\n]\nangles_rad = [\"pi / 2\", 1, 1]\ncolors = [\"red\", \"blue\", \"blue\"]"));
  pendulum_keys().kinds[0]->write_bob_count(text, {"pendulum", "0"}, scene_in(text).pendulums[0], 2);
  CHECK(text.text() == original);
}
