#include <algorithm>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include <cmath>
#include "app/commands.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "elements/map.hpp"
#include "files/files.hpp"
#include "reading/format/key_paths.hpp"
#include "reading/tables/root_keys.hpp"
#include "studio/edits/edit_request.hpp"
#include "studio/edits/lesson_texts.hpp"
#include "support/catch.hpp"

using namespace pendula;

namespace {

/// Makes the requests that the page makes.
class GestureDesk {
 public:
  explicit GestureDesk(const std::string& template_or_text) {
    const fs::path file = folder_.path() / "scene.toml";
    std::string text = template_or_text;
    if (text.find('=') == std::string::npos) {
      const auto files = files_of_template(template_or_text, file);
      for (std::size_t i = 1; i < files.size(); ++i) write_file(files[i].first, files[i].second);
      text = files[0].second;
    }
    workspace_.emplace(drafts_, OpenFile(drafts_, file, text), 0, Context{});
  }
  GestureDesk(const GestureDesk&) = delete;
  GestureDesk& operator=(const GestureDesk&) = delete;
  ~GestureDesk() {
    for (const OpenFile& file : workspace().files()) drafts_.drop(whole_path(file.name()));
  }

  Workspace& workspace() { return *workspace_; }  // NOLINT(bugprone-unchecked-optional-access)
  const std::string& text() { return workspace().files()[0].text(); }
  const Scene& scene(std::size_t chapter = 0) { return *workspace().lesson().chapters.at(chapter).scene; }
  Json things() { return workspace_json(workspace())["lesson"]["things"]; }

  Json thing(const std::string& kind, std::size_t skipped = 0) {
    for (const Json& one : things()) {
      if (one["kind"] == kind && skipped-- == 0) return one;
    }
    return {{"file", 0}, {"path", Json::array()}, {"chapter", 0}};
  }

  Json act(const Json& target, Json edit, bool asks = false) {
    if (!edit.contains("path")) edit["path"] = target["path"];
    if (!edit.contains("within")) edit["within"] = thing("chapter", target["chapter"]);
    return apply_edits(workspace(), {{"file", target["file"]},
                                     {"version", workspace().file(target["file"]).version()},
                                     {"careful", true},
                                     {"asks", asks},
                                     {"edits", Json::array({edit})}});
  }

  Json add(const std::string& kind, std::size_t chapter = 0, Json entries = Json::object()) {
    if (kind == "stop") entries["at"] = 0.5;
    const Json host = thing("chapter", chapter);
    return act(host, {{"do", "add"}, {"path", below(host["path"], kind)}, {"entries", entries}});
  }

  Json set_kind(const Json& target, const std::string& kind) {
    return act(target, {{"do", "set"}, {"path", below(target["path"], "kind")}, {"value", kind}});
  }

 private:
  ScratchFolder folder_;
  Drafts drafts_;
  std::optional<Workspace> workspace_;
};

/// Those in the menu that need no file.
std::vector<std::string> kinds_to_add() {
  std::vector<std::string> kinds;
  for (const KeySpec& key : keys_of<RootKeys>().section.keys) {
    const auto needs_file = [](const KeySpec& inner) { return inner.names_file && inner.required; };
    if (key.section != nullptr && (key.type == Type::tables || key.section->find("from") != nullptr) &&
        key.name != "chapter" && std::ranges::none_of(key.section->keys, needs_file))
      kinds.push_back(key.name);
  }
  return kinds;
}

const Pendulum& pendulum_of(GestureDesk& desk, const Json& thing) {
  return desk.scene(thing["chapter"]).pendulums.at(thing["number"].get<std::size_t>() - 1);
}

/// Drags a bob, or adds or removes a link, unless the page does not offer that for this pendulum. A drag
/// rightly stops where a sweep sets the angle, or where two balls would be inside each other.
void reshape_pendulum(GestureDesk& desk, const Json& thing, std::mt19937& random) {
  const Pendulum& own = pendulum_of(desk, thing);
  const std::size_t bobs = own.bob_count();
  if (own.is_measured() || thing["pendulum"]["origin"] != thing["chapter"]) return;
  if (random() % 2 == 0 && own.system().rigid_links() != nullptr) {
    desk.act(thing, {{"do", "links"}, {"value", bobs > 1 && random() % 2 == 0 ? bobs - 1 : bobs + 1}});
  } else if (!own.swept && own.visible && desk.thing("collision")["path"].empty()) {
    const double angle = static_cast<double>(random() % 120) / 100 - 0.6;
    const double reach = own.system().reach();
    desk.act(thing, {{"do", "drag"},
                     {"bob", random() % bobs},
                     {"x", reach * std::sin(angle)},
                     {"y", -reach * std::cos(angle)}});
  }
}

void make_random_gesture(GestureDesk& desk, std::mt19937& random) {
  const Json things = desk.things();
  const Json& thing = things[random() % things.size()];
  const KeyPath path = thing["path"];
  const std::size_t chapters = desk.workspace().lesson().chapters.size();
  const auto is_alike = [&](const Json& other) {
    return other["kind"] == thing["kind"] && other["file"] == thing["file"] &&
           above(other["path"]) == above(path);
  };
  const KeySpec* kind = section_at(desk.workspace().ids(thing["file"]).positions(path)).find("kind");
  const bool is_pendulum = thing["kind"] == "pendulum";
  const bool is_chapter = thing["kind"] == "chapter";
  const auto choice = random() % 10;
  const std::vector<std::string> kinds = kinds_to_add();
  const std::string& wanted = kinds[random() % kinds.size()];
  UNSCOPED_INFO(choice << " on " << thing["id"] << ", or add " << wanted);
  if (choice <= 1 &&
      (std::ranges::count_if(things, is_alike) > 1 || !(is_chapter || (is_pendulum && path.size() == 2)))) {
    desk.act(thing, {{"do", "remove"}});
  } else if (choice == 2 && path.back().starts_with('#')) {
    desk.act(thing, {{"do", "duplicate"}});
  } else if (choice == 3 && is_pendulum) {
    desk.act(thing, {{"do", "twin"}});
  } else if (choice <= 4 && is_chapter) {
    desk.act(thing, {{"do", "move chapter"}, {"value", random() % chapters}});
  } else if (choice <= 4 && kind != nullptr && !kind->words.empty() && !is_pendulum) {
    const std::string word(kind->words[random() % kind->words.size()]);
    UNSCOPED_INFO(word);
    desk.set_kind(thing, word);
  } else if (choice == 5 && random() % 3 == 0) {
    desk.act(desk.thing("chapter", random() % chapters), {{"do", "add chapter"}});
  } else if (choice >= 7 && is_pendulum) {
    reshape_pendulum(desk, thing, random);
  } else if (choice >= 7 && thing["kind"] == "map") {
    desk.act(thing, {{"do", "start on map"}, {"x", 0.3}, {"y", 0.6}, {"another", choice == 7}});
  } else {
    desk.add(wanted, random() % chapters);
  }
}

void check_random_gestures(const std::string& name, unsigned seed, int count) {
  GestureDesk desk(name);
  std::mt19937 random(seed);
  for (int gesture = 0; gesture < count; ++gesture) {
    CAPTURE(name, seed, gesture, desk.text());
    CHECK_NOTHROW(make_random_gesture(desk, random));
    REQUIRE(!desk.workspace().fault());
  }
}

const std::string two_twins = R"(duration = 20
[[pendulum]]
name = "a"
lengths = [1, 1]
angles_deg = [120, 60]
[[pendulum]]
name = "b"
like = "a"
nudge_deg = [0, 1]
[[plot]]
kind = "separation"
[[caption]]
text = "Apart"
from = "parting"
)";

const std::string three_chapters = R"(# A lesson

# The first
[[chapter]]
name = "A"
duration = 2
pendulum = [{ lengths = [2], angles_deg = [40] }]  # long

# The second
[[chapter]]
name = "B"
duration = 3
carry_on = true

# The third
[[chapter]]
name = "C"
duration = 4
[chapter.title]
# big
text = "End"
)";

}  // namespace

TEST_CASE("Any run of the page's gestures is carried out, and leaves a scene that loads") {
  for (const char* name : {"double", "lesson", "coupled"}) check_random_gestures(name, 1, 12);
}

TEST_CASE("That holds on every template", "[long]") {
  unsigned seed = 100;
  for (const std::string& name : template_names()) check_random_gestures(name, ++seed, 12);
}

TEST_CASE("That holds with the seed that --rng-seed gives", "[.more]") {
  unsigned seed = Catch::getCurrentContext().getConfig()->rngSeed();
  for (const std::string& name : template_names()) check_random_gestures(name, ++seed, 12);
}

TEST_CASE("Everything in the menu can be added") {
  for (const std::string& text :
       {two_twins, std::string("duration = 5\n[[pendulum]]\nlengths = [1]\nangles_deg = [9]\n")}) {
    for (const std::string& kind : kinds_to_add()) {
      GestureDesk desk(text);
      CAPTURE(kind, text);
      Json answer;
      CHECK_NOTHROW(answer = desk.add(kind));
      CHECK(answer["added"]["path"][0] == kind);
    }
  }
}

TEST_CASE("A pendulum that is added beside a pair leaves what was about the pair") {
  GestureDesk desk(two_twins);
  const double parting = desk.scene().elements.back().timing.from;
  desk.add("pendulum");
  CHECK(desk.scene().pendulums.size() == 3);
  CHECK_THAT(desk.text(), says(R"(of = ["a", "b"])"));
  CHECK(desk.scene().elements.back().timing.from == parting);
}

TEST_CASE("A change of speed can be added before another") {
  GestureDesk desk("playback = [{ at = 9, speed = 0.5 }]\n" + two_twins);
  desk.add("playback", 0, {{"at", 2}});
  CHECK(desk.text().find("at = 2") < desk.text().find("at = 9"));
}

TEST_CASE("Removing asks first, and then a twin keeps its start and what needed the pair goes") {
  GestureDesk desk(two_twins);
  const State start = desk.scene().pendulums[1].members[0].start;
  const Json asked = desk.act(desk.thing("pendulum"), {{"do", "remove"}}, true);
  CHECK(desk.text() == two_twins);
  CHECK_THAT(asked["consequences"].dump(), says("Plot \\\"separation\\\" goes too"));
  CHECK(desk.act(desk.thing("pendulum"), {{"do", "remove"}})["consequences"] == asked["consequences"]);
  REQUIRE(desk.scene().pendulums.size() == 1);
  for (std::size_t i = 0; i < start.size(); ++i)
    CHECK_THAT(desk.scene().pendulums[0].members[0].start[i], Catch::Matchers::WithinAbs(start[i], 1e-9));
  CHECK(desk.thing("plot")["path"].empty());
  CHECK(!desk.thing("caption")["path"].empty());
}

TEST_CASE("A twin starts a hundredth of a degree away, and follows when either is dragged") {
  GestureDesk desk("double");
  desk.act(desk.thing("pendulum"), {{"do", "twin"}});
  for (const std::size_t dragged : {0, 1}) {
    desk.act(desk.thing("pendulum", dragged),
             {{"do", "drag"}, {"bob", 0}, {"x", dragged == 0 ? 1 : -1}, {"y", 0}});
    const State& first = desk.scene().pendulums[0].members[0].start;
    const State& twin = desk.scene().pendulums[1].members[0].start;
    CHECK_THAT(std::sin(first[0]), Catch::Matchers::WithinAbs(dragged == 0 ? 1 : -1, 1e-6));
    CHECK(twin[0] == first[0]);
    CHECK_THAT(twin[1] - first[1], Catch::Matchers::WithinRel(0.01 * radians_per_degree, 1e-6));
  }
}

TEST_CASE("The twin of a typed pendulum follows too, as does the twin of that") {
  GestureDesk desk("spherical");
  for (const std::size_t model : {0, 1}) desk.act(desk.thing("pendulum", model), {{"do", "twin"}});
  CHECK_THAT(desk.text(), says("theta_deg = 72.01") && says("theta_deg = 72.02"));
  for (const std::size_t dragged : {0, 2}) {
    const double before = desk.scene().pendulums[0].members[0].start[0];
    desk.act(desk.thing("pendulum", dragged),
             {{"do", "drag"}, {"bob", 0}, {"x", 0.3}, {"y", dragged == 0 ? -0.6 : -0.9}});
    State expected = desk.scene().pendulums[0].members[0].start;
    CHECK(std::abs(expected[0] - before) > 0.1);
    for (const std::size_t twin : {1, 2}) {
      expected[0] += 0.01 * radians_per_degree;
      CHECK_THAT(desk.scene().pendulums[twin].members[0].start,
                 Catch::Matchers::Approx(expected).margin(1e-9));
    }
  }
}

TEST_CASE("A chapter moves and goes with its comments, and one that carried on from it keeps its pendulums") {
  GestureDesk desk(three_chapters);
  desk.act(desk.thing("chapter", 2), {{"do", "move chapter"}, {"value", 0}});
  CHECK(
      desk.text().starts_with("# A lesson\n\n# The third\n[[chapter]]\nname = \"C\"\nduration = "
                              "4\n[chapter.title]\n# big\ntext = \"End\"\n\n# The first"));
  desk.act(desk.thing("chapter", 0), {{"do", "move chapter"}, {"value", 2}});
  CHECK(desk.text() == three_chapters);
  desk.act(desk.thing("chapter", 0), {{"do", "remove"}});
  CHECK(desk.text().starts_with("# A lesson\n\n# The second\n"));
  CHECK(desk.scene().pendulums.at(0).system().reach() == 2);
}

TEST_CASE("A plot can be given any other kind") {
  for (const auto& before : section_at({"plot"}).find("kind")->words) {
    GestureDesk desk(
        "duration = 5\n[[pendulum]]\nlengths = [1, 1]\nangles_deg = [9, 0]\n[[plot]]\nkind = \"time\"\ny = "
        "[\"theta1\", \"theta2\"]\n");
    for (const std::string& kind : {std::string(before), std::string("phase"), std::string("time")}) {
      CAPTURE(kind, desk.text());
      CHECK_NOTHROW(desk.set_kind(desk.thing("plot"), kind));
      CHECK_THAT(desk.text(), says("kind = \"" + kind + "\""));
    }
  }
}

TEST_CASE("A field is left out only if its key cannot be given") {
  std::size_t tried = 0;
  const auto check_unsuited = [&](GestureDesk& desk, const std::string& kind) {
    const Json thing = desk.thing(kind);
    for (const std::string name : thing.value("unsuited", Json::array())) {
      const KeyPath path = below(desk.workspace().ids(0).positions(thing["path"]), name);
      const Type type = key_at(path).type;
      LessonTexts texts(desk.workspace());
      texts.text(0).set(path, type == Type::table ? "{}" : type == Type::tables ? "[{}]" : "1");
      texts.end_step();
      CAPTURE(texts.text(0).text());
      CHECK_THAT(texts.fault().value_or(Diagnostic()).message,
                 says("has no effect") || says("is only for") || says("cannot be given"));
      ++tried;
    }
  };
  for (const std::string& kind : kinds_to_add()) {
    GestureDesk desk(two_twins.substr(0, two_twins.find("[[plot]]")));
    desk.add(kind);
    check_unsuited(desk, kind);
    const KeySpec* kinds = section_at({kind}).find("kind");
    for (const std::string& word : kinds != nullptr ? kinds->words : std::vector<std::string>()) {
      desk.set_kind(desk.thing(kind), word);
      check_unsuited(desk, kind);
      if (kind == "plot")
        CHECK(std::ranges::count(desk.thing(kind)["unsuited"], Json("window")) ==
              (word == "spectrum" ? 0 : 1));
    }
  }
  CHECK(tried > 50);
}

TEST_CASE("A pendulum that was picked from a map is removed with its mark, and the map stays") {
  GestureDesk desk(two_twins + "[[map]]\ncells = [8, 8]\n");
  for (const bool another : {false, true})
    desk.act(desk.thing("map"),
             {{"do", "start on map"}, {"x", another ? 0.2 : 0.7}, {"y", 0.5}, {"another", another}});
  for (const std::size_t marks : {1, 0}) {
    desk.act(desk.thing("pendulum", 2), {{"do", "remove"}});
    CHECK(desk.scene().all<Map>().at(0).value.marks.size() == marks);
  }
  CHECK(desk.scene().pendulums.size() == 2);
}

TEST_CASE("A link is added to the twin of a twin too, and a twin keeps the method of a model that goes") {
  GestureDesk desk(replaced(two_twins, "name = \"a\"", "name = \"a\"\nmethod = \"taylor\""));
  desk.act(desk.thing("pendulum", 1), {{"do", "twin"}});
  desk.act(desk.thing("pendulum"), {{"do", "links"}, {"value", 3}});
  desk.act(desk.thing("pendulum"), {{"do", "remove"}});
  REQUIRE(desk.scene().pendulums.size() == 2);
  for (const Pendulum& twin : desk.scene().pendulums) {
    CHECK(twin.bob_count() == 3);
    CHECK(twin.method == Method::taylor);
  }
}

TEST_CASE("A lesson's choice follows a pendulum of the chapter that it names, and of no other") {
  const std::string chapter =
      "[[chapter]]\nname = 'NAME'\nduration = 1\n[[chapter.pendulum]]\nname = 'a'\nlengths = [1]\nangles_deg "
      "= [9]\n";
  GestureDesk desk(
      "choice = [{ key = 'chapter.one.pendulum.a.gravity', values = [1, 2] },\n"
      "  { key = 'chapter.2.pendulum.a.gravity', values = [1, 2] }]\n" +
      replaced(chapter, "NAME", "One") + replaced(chapter, "NAME", "Two"));
  const Json first = desk.thing("pendulum");
  desk.act(first, {{"do", "set"}, {"path", below(first["path"], "name")}, {"value", "left"}});
  CHECK_THAT(desk.text(), says("chapter.one.pendulum.left.gravity") && says("chapter.2.pendulum.a.gravity"));
  desk.act(desk.thing("chapter"), {{"do", "move chapter"}, {"value", 1}});
  CHECK_THAT(desk.text(), says("chapter.1.pendulum.a.gravity"));
}

TEST_CASE("Trying the kinds of plot leaves no pendulum behind") {
  GestureDesk desk("single");
  desk.add("plot");
  const std::string before = desk.text();
  for (const char* kind : {"sweep", "bifurcation", "spectrum", "time"}) {
    desk.set_kind(desk.thing("plot"), kind);
    CHECK(std::ranges::count(desk.scene().pendulums, true, &Pendulum::visible) == 1);
  }
  CHECK(desk.text() == before);
}

TEST_CASE("A peg goes half way down a single link, which becomes a string") {
  GestureDesk desk("duration = 5\n[[pendulum]]\npivot = [1, -0.5]\nlengths = [3]\nangles_deg = [40]\n");
  CHECK_THAT(desk.add("peg")["consequences"].dump(), says("string"));
  CHECK(desk.scene().pendulums.size() == 1);
  CHECK_THAT(desk.text(), says("at = [1, -2]") && says("links = \"string\""));
}

TEST_CASE("A chapter that is given a line keeps its length until the script needs more") {
  GestureDesk desk(three_chapters);
  desk.add("say", 2);
  CHECK(desk.scene(2).duration == 4);
  const Json line = desk.thing("say");
  desk.act(
      line,
      {{"do", "set"},
       {"path", below(line["path"], "text")},
       {"value",
        "Watch how the two pendulums part, although they started only one hundredth of a degree apart."}});
  CHECK_THAT(desk.scene(2).duration, Catch::Matchers::WithinAbs(desk.scene(2).script[0].end() + 1, 0.02));
}

TEST_CASE("The copy of a chapter carries on from its original, whatever comes last in the lesson") {
  GestureDesk desk(
      "[[chapter]]\nduration = 1\npendulum = [{ name = 'a', lengths = [1], angles_deg = [9] }]\n"
      "[[chapter]]\nduration = 1\ncarry_on = true\nplot = [{ kind = 'time', of = 'a' }]\n"
      "[[chapter]]\nduration = 1\ncarry_on = true\n"
      "[[chapter]]\nduration = 1\npendulum = [{ name = 'b', lengths = [2], angles_deg = [5] }]\n");
  CHECK(desk.act(desk.thing("chapter", 1), {{"do", "duplicate"}})["consequences"].empty());
  CHECK(desk.thing("plot", 1)["chapter"] == 2);
  for (const std::size_t chapter : {1, 2, 3}) {
    CHECK(desk.workspace().lesson().chapters[chapter].carries_on == chapter - 1);
    CHECK(desk.scene(chapter).pendulums.at(0).name == "a");
  }
}

TEST_CASE("A copy says what it must do without") {
  GestureDesk desk("period");
  CHECK_THAT(desk.act(desk.thing("plot"), {{"do", "duplicate"}})["consequences"].dump(), says("cursor"));
  CHECK(desk.thing("plot", 1)["kind"] == "plot");
}

TEST_CASE("A map that is added to a single link is of that link's angle and rate") {
  GestureDesk desk("single");
  CHECK(desk.add("map")["consequences"].empty());
  CHECK(desk.scene().pendulums.size() == 1);
  CHECK_THAT(desk.text(), says("y_range = [-8, 8]"));
}

TEST_CASE("A map can be added where the method is exact, and its kind changed without losing its axes") {
  GestureDesk exact("phase-space");
  CHECK_THAT(exact.add("map")["consequences"].dump(), says("Pendulum 2 was added"));
  GestureDesk typed("elastic");
  typed.add("map");
  const Json map = typed.thing("map");
  typed.set_kind(map, "divergence");
  typed.act(map, {{"do", "set"}, {"path", below(map["path"], "y_range")}, {"value", {-0.25, 0.75}}});
  typed.set_kind(map, "value");
  CHECK_THAT(typed.text(), says("kind = \"value\"") && says("y_range = [-0.25, 0.75]"));
}

TEST_CASE("A single link can be brought into a scene whose trails are coloured by a second") {
  for (const char* kind : {"collision", "peg"}) {
    GestureDesk desk("glow");
    desk.add("map");
    CHECK_THAT(desk.add(kind)["consequences"].dump(), says("was added too"));
    CHECK_THAT(desk.text(), says("color_by = \"speed1\""));
    CHECK_NOTHROW(desk.act(desk.thing("pendulum", 1), {{"do", "twin"}}));
  }
}

TEST_CASE("A twin keeps its start when its model goes, on every template", "[long]") {
  for (const std::string& name : template_names()) {
    GestureDesk desk(name);
    const Json model = desk.thing("pendulum");
    if (model["path"].empty()) continue;
    desk.act(model, {{"do", "twin"}});
    const auto twin = [&] {
      const std::vector<Pendulum>& all = desk.scene(model["chapter"]).pendulums;
      return all.at(std::ranges::find(all, "twin", &Pendulum::name) - all.begin());
    };
    const Pendulum before = twin();
    CAPTURE(desk.text());
    CHECK_NOTHROW(desk.act(model, {{"do", "remove"}}));
    CHECK(twin().bob_count() == before.bob_count());
    CHECK_THAT(twin().members[0].start, Catch::Matchers::Approx(before.members[0].start).margin(1e-9));
  }
}

TEST_CASE("The copy of a move that fills most of the video is made short enough to fit") {
  GestureDesk desk("zoom");
  desk.act(desk.thing("map_move"), {{"do", "duplicate"}});
  CHECK(desk.scene().grids.at(0).moves.size() == 2);
  for (int copy = 0; copy < 3; ++copy) CHECK_NOTHROW(desk.act(desk.thing("map_move"), {{"do", "duplicate"}}));
}

TEST_CASE("A pendulum in its highest mode can lose a link") {
  GestureDesk desk("normal-modes");
  desk.act(desk.thing("pendulum", 1), {{"do", "links"}, {"value", 1}});
  CHECK_THAT(desk.scene().pendulums.at(1).members[0].start,
             Catch::Matchers::Approx(State{18 * radians_per_degree, 0}).margin(1e-9));
}

TEST_CASE("A pendulum that is in two panels goes from both, and the one that it shared stays") {
  GestureDesk desk(two_twins + "[[panel]]\nof = 'b'\n[[panel]]\nof = ['a', 'b']\nlabel = 'Shared'\n");
  desk.act(desk.thing("pendulum", 1), {{"do", "remove"}});
  CHECK_THAT(desk.text(), says("Shared"));
  CHECK(desk.thing("panel", 1)["path"].empty());
}
