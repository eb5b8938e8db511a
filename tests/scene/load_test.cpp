#include <numbers>
#include <random>
#include <regex>

#include "elements/element_kinds.hpp"
#include "expressions/expression.hpp"
#include "files/files.hpp"
#include "reading/format/format.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

using namespace pendula;
using namespace pendula::test;
using std::numbers::pi;

TEST_CASE("Defaults are resolved") {
  const Scene scene = scene_of(double_pendulum());
  const Member& member = scene.member({});
  CHECK(scene.frame_count() == 240);
  CHECK(scene.video.size == Size{1920, 1080});
  CHECK(chain_in(scene) == Chain{{1, 1}, {1, 1}, 9.80665});
  CHECK(member.start == State{120 * (pi / 180), 120 * (pi / 180), 0, 0});
  CHECK(member.colors == std::vector{Color::from_hex(0x58C4DD), Color::from_hex(0x83C167)});
  CHECK(scene.pendulums[0].trail.bobs == std::vector<std::size_t>{1});
  CHECK(scene.warnings.empty());
}

TEST_CASE("A file as people really save it gives the same scene") {
  const std::string clean =
      double_pendulum("links = \"rod\"\ncolor = \"light_gray\"\n[title]\ntext = \"\"\"é\nx\"\"\"");
  const auto swapped = [&](const std::string& from, const std::string& to) {
    return std::regex_replace(clean, std::regex(from), to);
  };
  const Scene expected = scene_of(clean);
  for (const std::string& text :
       {"\xEF\xBB\xBF" + clean, swapped("\n", "\r\n"), swapped("duration = 4", "Duration = 4.0"),
        swapped("rod", "ROD"), swapped("light_gray", "Light_Grey"), swapped("light_gray", "#bBb"),
        swapped("120,", "\"60 * 2\",")}) {
    CAPTURE(text);
    const Scene scene = scene_of(text);
    CHECK(scene.duration == expected.duration);
    CHECK(scene.all<Title>().at(0).value.words.text.source == "é\nx");
    CHECK(chain_in(scene) == chain_in(expected));
    CHECK(scene.member({}).start == expected.member({}).start);
    CHECK(scene.member({}).colors == expected.member({}).colors);
  }
}

TEST_CASE("Expressions are IEEE doubles, and nothing more") {
  CHECK(evaluate("0.499999 * pi") == 0.499999 * pi);
  CHECK(evaluate("π + 0.01") == pi + 0.01);
  CHECK(evaluate("-sqrt(2) / 3 * (1 - 1e-3) - -0.1") == -std::sqrt(2.0) / 3 * (1 - 1e-3) - -0.1);
  CHECK(evaluate("0.1 * 3 / 7 * PI") == 0.1 * 3 / 7 * pi);
  CHECK(evaluate("-2^2 + 2^3^2 + 2^-1") == 508.5);
  CHECK(evaluate("max(1, −2, 3) - min (4, 5) * abs(-2)") == -5);
  CHECK(evaluate("log(exp(2)) + 4 * atan2(1, 1) + tan(atan(3))").value() == Approx(5 + pi).epsilon(1e-15));
  CHECK(evaluate("Sin(asin(0.3)) + cos(acos(0.2))").value() == Approx(0.5).epsilon(1e-15));
  for (const char* text :
       {"", "1,5", "2**3", "sinh(1)", "1 2", "e", "_pi", "1 < ", "1 ? 2 : 3", "2 pi", "(1", "x = 1"}) {
    CAPTURE(text);
    CHECK_FALSE(evaluate(text));
  }
}

TEST_CASE("Frame rates are exact") {
  for (const char* fps : {"29.97", "\"30000/1001\""}) {
    CHECK(scene_of(double_pendulum(std::string("[video]\nfps = ") + fps)).video.rate ==
          FrameRate{30000, 1001});
  }
  CHECK(frame_rate_of(23.976) == FrameRate{24000, 1001});
  CHECK(frame_rate_of(12.5) == FrameRate{25, 2});
  CHECK(frame_rate_of(30) == FrameRate{30, 1});
}

TEST_CASE("A fault is reported at its place, with its key and a remedy") {
  const auto [more, place, words] = GENERATE(table<std::string, std::string, std::string>({
      {"lenghts = [1]", "6:1", "unknown key 'pendulum.lenghts'; did you mean 'lengths'?"},
      {"angles = [1, 1]", "6:1", "'angles_deg' or 'angles_rad'"},
      {"hold = 1", "6:1", "top-level key"},
      {"fade = 1", "6:1", "belongs under [trail]"},
      {"angles_rad = [1, 1]", "6:14", "cannot be given with 'angles_deg'"},
      {"masses = [1]", "6:10", "'pendulum.masses' has 1 value, but needs 2"},
      {"masses = [1, 0]", "6:14", "must be positive"},
      {"masses = [1, nan]", "6:14", "finite"},
      {"masses = [1, \"1/0\"]", "6:14", "finite"},
      {"masses = 1", "6:10", "must be a list"},
      {"gravity = true", "6:11", "must be a number, not true"},
      {"nudge_rad = [0.5π, 0]", "6:17", "an expression goes in quotes"},
      {"color = \"bleu\"", "6:9", "did you mean 'blue'?"},
      {"label = “x”", "6:9", "straight quotes"},
      {"gravity\u00A0= 1", "6:8", "no-break space"},
      {"gravity = 1\rdamping = 1", "6:13", "CR alone"},
      {"tex = \"\\theta\"", "6:7", "single quotes"},
      {"links = \"rods\"", "6:9", "must be point, rod or string"},
      {"like = \"a\"", "6:8", "circle"},
      {"[video]\nsize = [100.5, 100]", "7:9", "whole number"},
      {"[video]\nsize = [9000, 100]", "7:9", "at most 8192"},
      {"[video]\nfps = 1e6", "7:7", "at most 1000"},
      {"[video]\naudio = \"none.wav\"", "7:9", "not a file"},
      {"[physics]\nstep = 1e-9", "7:8", "the limit is"},
      {"[trail]\nbobs = [3]", "7:9", "at most 2"},
      {"[trail]\nfade = \"nevr\"", "7:8", "or \"never\""},
      {"[caption]\ntext = \"x\"", "6:1", "write [[caption]]"},
      {"[pendulum.ensemble]\ncount = 1e8", "7:9", "at most 10000000"},
      {"method = \"exact\"\n[pendulum.ensemble]\ncount = 500\nspread_deg = [1, 0]", "8:9",
       "too large for method"},
      {"[pendulum.sweep]\nvary = \"length3\"\nvalues = [1, 2]", "7:8", "numbered from 1 to 2"},
      {"[[map]]\ncells = [8000, 8000]", "7:9", "'map.cells' is too large"},
      {"[[plot]]\nkind = \"separation\"\nof = [\"a\", \"b\"]", "8:6", "no such pendulum; use \"a\""},
      {"[[plot]]\nkind = \"time\"\ny = \"speed\"", "8:5", "unknown quantity"},
      {"[[plot]]\nkind = \"energy\"\nx = \"theta1\"", "8:1", "has no effect"},
      {"[[caption]]\ntext = \"x\"\nfrom = 2\nto = 1", "9:6", "later than 'from'"},
      {"[[playback]]\nat = 2\nspeed = 0\n[[playback]]\nat = 1\nspeed = 1", "10:6",
       "later than the one before"},
      {"[[playback]]\nat = 1\nspeed = 0\nease = 2\n[[playback]]\nat = 2\nspeed = 1", "11:6", "at least 3"},
      {"[[playback]]\nat = 1\nspeed = -1", "8:9", "before the start"},
  }));
  CHECK_THROWS_WITH(scene_of(double_pendulum(more)), says("s.toml:" + place + ": ") && says(words));
}

TEST_CASE("Faults of the whole file") {
  CHECK_THROWS_WITH(scene_of(""), says("s.toml:1:1: 'duration' is missing"));
  CHECK_THROWS_WITH(scene_of("duration = 1\n[pendulum]\nlengths = [1]"), says("write [[pendulum]]"));
  CHECK_THROWS_WITH(scene_of("format = 2\nnovelty = 1"), says("newer Pendula"));
  CHECK_THROWS_WITH(scene_of(std::string("\xFF\xFE"
                                         "d\0u\0",
                                         6)),
                    says("UTF-8"));
  CHECK_THROWS_WITH(scene_of("# " + std::string(1 << 20, 'x')), says("at most 1 MiB"));
  CHECK_THROWS_WITH(scene_of("a = " + std::string(40, '[') + std::string(40, ']')), says("nested"));
  std::string dotted;
  for (int i = 0; i < 200'000; ++i) dotted += "a.";
  CHECK_THROWS_WITH(scene_of(dotted + "a = 1"), says("nested"));
  CHECK_THROWS_WITH(scene_of("[" + dotted + "a] # x = 1"), says("nested"));
}

TEST_CASE("Dots that are no nesting are not counted as it") {
  std::string text = double_pendulum();
  for (int i = 0; i < 900; ++i)
    text += "[[caption]] # ...................... = \nposition = [\n0.1, 0.2]\ntext = \"\"\"\n[\\\"" +
            std::string(30, '.') + "] =\"\"\"\"\n";
  CHECK(scene_of(text).all<Caption>().size() == 900);
  CHECK_THROWS_WITH(scene_of("```toml\n" + double_pendulum("```")), says("s.toml:1:1") && says("Markdown"));
  CHECK_THROWS_WITH(scene_of(double_pendulum("```")), says("s.toml:6:1") && says("Markdown"));
}

TEST_CASE("A key that the rest of the scene leaves without effect is warned of") {
  const auto [more, key] = GENERATE(table<std::string, std::string>({
      {"visible = false\n[[map]]\n[[camera.move]]\nat = 2\nzoom = 20", "camera"},
      {"[camera]\nzoom = 2\n[[panel]]\nof = 'a'\ncamera.zoom = 3", "camera"},
      {"visible = false\ntrail.width = 9", "pendulum.trail.width"},
      {"ensemble = { count = 500, spread_deg = [1, 0] }\n[trail]\nfade = 1", "trail.fade"},
      {"ensemble = { count = 50, spread_deg = [1, 0], exposure = 2 }", "pendulum.ensemble.exposure"},
      {"color = 'red'\nsweep = { vary = 'gravity', values = [0, 1], colormap = 'ocean' }",
       "pendulum.sweep.colormap"},
      {"[style]\nhide = 'rods'\nrod_width = 9", "style.rod_width"},
      {"style.bob_radius = 3\n[style]\nbob_radius = 9", "style.bob_radius"},
      {"gravity = 1\n[physics]\ngravity = 2", "physics.gravity"},
      {"method = 'exact'\nstep = 0.1", "pendulum.step"},
      {"label = 'x'\n[layout]\nlegend = false", "pendulum.label"},
      {"method = 'exact'\n[physics]\nstep = 0.1", "physics.step"},
      {"[layout]\ncolumns = 2", "layout.columns"},
      {"[layout]\nplot_share = 0.5", "layout.plot_share"},
      {"[title]\nsize = 9", "title.size"},
      {"[[caption]]\ntext = 'x'\nexit = 'write'", "caption.exit"},
      {"[[caption]]\ntext = 'x'\ntransition = 2", "caption.transition"},
      {"[[plot]]\nkind = 'time'\ny = 'energy'\nwrap = true", "plot.wrap"},
  }));
  const Scene scene = scene_of(double_pendulum(more));
  CAPTURE(more);
  REQUIRE(scene.warnings.size() == 1);
  CHECK_THAT(scene.warnings[0].text(), says("'" + key + "' has no effect, since"));
}

TEST_CASE("A palette that nothing takes a colour from is warned of") {
  const auto warnings = [](const std::string& more) {
    return scene_of(double_pendulum(more), {"palette=colorblind"}).warnings;
  };
  CHECK_THAT(warnings("color = 'red'").at(0).text(), says("'palette' has no effect"));
  CHECK(warnings("").empty());
  CHECK(warnings("color = 'red'\n[[plot]]\nkind = 'energy'").empty());
}

TEST_CASE("Likely slips are warned of") {
  const auto [setting, words] =
      GENERATE(table<std::string, std::string>({{"pendulum.angles_rad=[90,90]", "did you mean 'angles_deg'"},
                                                {"pendulum.angles_deg=[pi/2,0]", "did you mean 'angles_rad'"},
                                                {"pendulum.angles_deg=[180,0]", "balanced upright"},
                                                {"pendulum.nudge_deg=[1e-16,0]", "too small"}}));
  const Scene scene = scene_of(double_pendulum(), {setting});
  REQUIRE(scene.warnings.size() == 1);
  CHECK_THAT(scene.warnings[0].text(), says(words));
}

TEST_CASE("--set reaches any key") {
  const Scene scene = scene_of(
      double_pendulum(), {"pendulum.a.lengths=[1,2]", "pendulum.1.masses=[1,1]", "pendulum.1.masses.2=5",
                          "pendulum.angles_rad=[1, pi]", "title.text=2024", "pendulum.a.trail.fade=never",
                          "caption.1.text=a = b", "video.background=#123"});
  CHECK(chain_in(scene) == Chain{{1, 2}, {1, 5}});
  CHECK(scene.member({}).start == State{1, pi, 0, 0});
  CHECK(scene.all<Title>().at(0).value.words.text.source == "2024");
  CHECK(scene.all<Caption>().at(0).value.words.text.source == "a = b");
  CHECK(std::isinf(scene.pendulums[0].trail.fade));
  CHECK(scene.video.background == Color::from_hex(0x112233));
  CHECK_THROWS_WITH(scene_of(double_pendulum(), {"pendulum.z.lengths=[1]"}), says("has no 'z'"));
  CHECK_THROWS_WITH(scene_of(double_pendulum(), {"phisics.step=1"}),
                    says("--set phisics.step=1: ") && says("did you mean 'physics'"));
}

TEST_CASE("A pendulum can be like another, and a sweep varies one value") {
  const Scene scene =
      scene_of(double_pendulum("gravity = 2\n[[pendulum]]\nlike = \"a\"\nnudge_rad = [0, 0.5]\n"
                               "[pendulum.sweep]\nvary = \"mass2\"\nrange = [1, 3]\ncount = 5"));
  REQUIRE(scene.pendulums[1].members.size() == 5);
  CHECK(chain_in(scene, {1, 1}) == Chain{{1, 1}, {1, 1.5}, 2});
  CHECK(scene.member({1, 4}).start[1] == scene.member({}).start[1] + 0.5);
}

TEST_CASE("One pendulum may be named in a list") {
  const Scene scene =
      scene_of(double_pendulum("[[pendulum]]\nlike = 'a'\n[camera]\nfollow = ['2']\n[[map]]\nof = "
                               "['2']\n[[annotation]]\nkind = 'mass'\nof = ['2']"));
  CHECK(scene.camera.shot.follow.value().of.pendulum == 1);
  CHECK(scene.grids.at(0).of.pendulum == 1);
  CHECK(scene.all<Annotation>().at(0).value.of.pendulum == 1);
}

TEST_CASE("A pale background brings dark ink") {
  CHECK_FALSE(scene_of(double_pendulum(), {"video.background=white"}).theme.dark);
  CHECK(scene_of(double_pendulum(), {"video.background=dark_blue"}).theme.dark);
  CHECK(scene_of(double_pendulum(), {"video.background=white", "theme=dark"}).theme.dark);
}

TEST_CASE("Settings for all pendulums yield to what one of them is") {
  const Scene scene = scene_of(double_pendulum("ensemble = { count = 500, spread_deg = [1, 0], show = 'tips' "
                                               "}\n[[pendulum]]\nlengths = [1]\nangles_deg = [5]"),
                               {"style.hide=pivot", "trail.bobs=[2]"});
  CHECK_FALSE(scene.pendulums[0].style.show_rods);
  CHECK(scene.pendulums[1].style.show_rods);
  CHECK(scene.pendulums[1].trail.bobs.empty());
}

TEST_CASE("A camera move keeps what it leaves out, and a map keeps the member that it names") {
  const Scene scene =
      scene_of(double_pendulum("sweep = { vary = 'gravity', values = [1, 2, 3] }\n[camera]\nfollow = "
                               "'a'\n[[camera.move]]\nat = 1\nbob = 1\n"
                               "[[map]]\nof = 'a.1'\nmark = 'a.2'"));
  CHECK(scene.camera.moves.at(0).shot.follow.value().bob == 0);
  CHECK(chain_in(scene, scene.grids[0].of).gravity() == 2);
  CHECK(scene.all<Map>().at(0).value.marks == std::vector<MemberId>{{0, 2}});
}

TEST_CASE("The timeline waits, eases, rewinds and replays") {
  const Timeline timeline({{0, 0}, {1, 1}, {3, 0.5, 2}, {6, -0.5, 2}, {9, 2, 0, 1.0}}, 12);
  for (const auto& [video, sim] : std::map<double, double>{
           {0.5, 0}, {3, 2}, {5, 3.5}, {6, 4}, {8, 4}, {8.5, 3.75}, {9, 1}, {12, 7}, {13, 7}}) {
    CHECK(timeline.sim_time(video) == Approx(sim));
  }
  CHECK((timeline.sim_time(4.001) - timeline.sim_time(3.999)) / 0.002 == Approx(0.75));
  CHECK(timeline.extent(9).second == Approx(4.3125));
  CHECK(timeline.sim_end() == 7);
  CHECK(timeline.first_showing(3.5).value() == Approx(5));
  CHECK(timeline.goes_back());
  CHECK_FALSE(Timeline({{1, 0}, {2, 3, 1}}, 5).goes_back());
}

TEST_CASE("Any mutation of a valid scene loads, or gives a located error") {
  const std::vector<std::string> scraps{"0",
                                        "-1",
                                        "1e308",
                                        "1e-320",
                                        "nan",
                                        "\"\"",
                                        "\"a\"",
                                        "[]",
                                        "[[1]]",
                                        "{}",
                                        "true",
                                        "1979-05-27",
                                        "[",
                                        "]",
                                        "\"",
                                        "=",
                                        ".",
                                        ",",
                                        "\n",
                                        "\\",
                                        "\xC3",
                                        "π",
                                        "99999999999",
                                        "[0, 0]",
                                        "[\"a\", \"a\"]",
                                        std::string(1, '\0')};
  const std::regex located(R"(s\.toml:[1-9]\d*:[1-9]\d*: .*)");
  std::mt19937 random(5);
  int loaded = 0;
  int refused = 0;
  for (const char* name :
       {"butterfly", "equations", "fan", "flip-map", "million", "period-doubling", "phase-space", "kapitza",
        "short", "zoom", "../tests/app/scenes/look", "../tests/app/scenes/map-move"}) {
    const std::string original = read_file(PENDULA_SOURCE_DIR "/scenes/" + std::string(name) + ".toml");
    for (int attempt = 0; attempt < 400; ++attempt) {
      std::string text = original;
      const std::size_t at = random() % text.size();
      const std::size_t line_end = text.find('\n', at);
      const std::size_t equals = text.rfind('=', line_end);
      const std::string& scrap = scraps[random() % scraps.size()];
      const Section& table = *sections()[random() % sections().size()];
      switch (random() % 5) {
        case 0: text.erase(at, random() % 30); break;
        case 1: text.insert(at, scrap); break;
        case 2:
          text.insert(line_end,
                      "\n" + std::string(table.keys[random() % table.keys.size()].name) + " = " + scrap);
          break;
        default: text.replace(std::min(equals, at) + 1, line_end - std::min(equals, at) - 1, scrap);
      }
      try {
        static_cast<void>(scene_of(text));
        ++loaded;
      } catch (const InputError& error) {
        ++refused;
        if (!std::regex_search(std::string(error.what()).substr(0, 40), located))
          FAIL(error.what() << "\n" << text);
      }
    }
  }
  CHECK(loaded > 300);
  CHECK(refused > 300);
}

TEST_CASE("Every declared key is read by something") {
  std::set<const KeySpec*> asked;
  for (const char* folder : {"/scenes", "/tests/app/scenes"}) {
    for (const auto& entry : fs::directory_iterator(PENDULA_SOURCE_DIR + std::string(folder))) {
      if (entry.is_regular_file() && entry.path().extension() == ".toml")
        static_cast<void>(load_lesson(entry.path(), {}, {.keys = &asked}));
    }
  }
  static_cast<void>(parse_lesson(
      double_pendulum(
          "[camera]\nfollow = 'a'\n[[camera.move]]\nat = 1\n[[golden.mask]]\nplace = [0, 0, 1, 1]"),
      "s.toml", {}, {.keys = &asked}));
  for (const Section* section : sections()) {
    for (const KeySpec& key : section->keys) {
      CAPTURE(section->name, key.name);
      CHECK(asked.contains(&key));
    }
  }
}

TEST_CASE("A fault has a span, a message and a remedy") {
  try {
    static_cast<void>(scene_of(double_pendulum("color = \"bleu\"")));
    FAIL("it loaded");
  } catch (const InputError& error) {
    CHECK(error.diagnostic.severity == Severity::error);
    CHECK(error.diagnostic.where == Location{"s.toml", 6, 9, 6, 15});
    CHECK_THAT(error.diagnostic.message, says("unknown colour") && !says("did you mean"));
    CHECK(error.diagnostic.remedy == "did you mean 'blue'?");
  }
}

TEST_CASE("A scene lists every file that it asks for, even one that is missing") {
  const Provenance provenance;
  CHECK_THROWS_WITH(parse_lesson(double_pendulum("[font]\nfile = 'run'\n[video]\naudio = 'none.wav'"),
                                 PENDULA_SOURCE_DIR "/s.toml", {}, provenance),
                    says("not a file"));
  std::vector<std::string> names;
  for (const InputFile& file : provenance.inputs->list()) names.push_back(file.path().filename());
  CHECK(names == std::vector<std::string>{"s.toml", "run", "none.wav"});
}

TEST_CASE("The key reference in docs/ is the one that the reader's keys give") {
  CHECK(read_file(PENDULA_SOURCE_DIR "/docs/scene-keys.md") == key_reference());
}
