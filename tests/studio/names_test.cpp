#include <map>
#include <optional>
#include <regex>

#include "app/commands.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "files/files.hpp"
#include "reading/format/format.hpp"
#include "studio/edits/element_names.hpp"
#include "studio/edits/pendulum_names.hpp"
#include "support/catch.hpp"

using namespace pendula;

namespace {

/// A scene that is open in a studio, with a file s.toml beside it. Nothing is ever kept as a draft.
struct OpenLesson {
  explicit OpenLesson(const std::string& text, const std::string& included = "") {
    write_file(folder.path() / "s.toml", included);
    workspace.emplace(drafts, OpenFile(drafts, folder.path() / "l.toml", text), 0, Context{});
  }

  /// The texts that a gesture changes, which must load.
  template <class... More>
  std::map<std::size_t, std::string> after(auto gesture, const Target& table, const More&... more) {
    LessonTexts texts(*workspace);
    gesture(texts, table, more...);
    if (!workspace->fault()) workspace->try_texts(texts.changed());
    return texts.changed();
  }

  std::string renamed(const std::string& name, const std::string& position = "0") {
    return after(rename_pendulum, {0, {"pendulum", position}}, name)[0];
  }

  ScratchFolder folder;
  Drafts drafts;
  std::optional<Workspace> workspace;
};

/// `marked` with a name for each NAME.
std::string naming(const std::string& marked, const std::string& name) {
  return replaced(marked, "NAME", name);
}

std::string pendulum_table(const std::string& more = "", const std::string& header = "pendulum") {
  return "[[" + header + "]]\nlengths = [1]\nangles_deg = [20]\n" + more + "\n";
}

const std::string named_pair = pendulum_table("name = \"NAME\"") + pendulum_table("name = \"ab\"");

}  // namespace

TEST_CASE("A key whose help speaks of pendulums or quantities declares what it refers to") {
  for (const Section* section : sections()) {
    for (const KeySpec& key : section->keys) {
      const std::string path = std::string(section->name) + "." + key.name;
      CAPTURE(path);
      const bool is_text = key.type == Type::text || key.type == Type::texts;
      const bool is_expression = key.type == Type::expression || key.type == Type::expressions;
      if (is_text && key.name != "label" &&
          std::regex_search(key.help, std::regex("[Pp]endulum|quantit|Pango|LaTeX")))
        CHECK(key.refers != Refers::nothing);
      if (!is_text && !is_expression)
        CHECK((key.refers == Refers::nothing || key.refers == Refers::plot || key.refers == Refers::moment));
    }
  }
}

TEST_CASE("A new name is carried into keys, expressions, markup and formulas, and nowhere else") {
  const std::string marked = R"(duration = 2
camera.follow = "NAME.2"
trail.color_by = "x1 - NAME.1.x1"
title.markup = 'color="a" > <span size="9" fgcolor = "NAME" font="a" background="NAME.bob1">a</span>'
caption = [{ tex = '\textcolor{NAME}{a} \color {NAME.bob1} a \textcolor{ab}{b}' }, { text = "a" }]
bullets = [{ markup = ["a", "<span color='NAME'>a</span>"], after_parting = ["NAME", "ab"] }]
plot = [{ kind = "time", of = "ab", y = ["abs(NAME.x1)−ab.x1", "NAME.0.y1"], series = [{ of = "NAME.1" }] }]
readout = [{ quantity = "NAME.theta1 * 2", label = "a" }]
sound = [{ of = "NAME.1", pitch = "NAME.speed1" }]
)" + pendulum_table("name = \"NAME\"\nsweep = { vary = \"mass1\", values = [1, 2, 3] }") +
                             "[[pendulum]]\nname = \"ab\"\nlike = \"NAME\"\nstart_from = \"NAME\"\n";
  OpenLesson lesson(naming(marked, "a"));
  INFO(lesson.workspace->fault().value_or(Diagnostic()).message);
  REQUIRE_FALSE(lesson.workspace->fault());
  CHECK(lesson.renamed("première") == naming(marked, "première"));
  CHECK_THROWS_WITH(lesson.renamed("7"), says("\"7.0\" cannot be written in an expression"));
  CHECK_THROWS_WITH(lesson.renamed("left one"), says("cannot be written in an expression"));
  for (const char* taken : {"ab", "AB", "ab.2"})
    CHECK_THROWS_WITH(lesson.renamed(taken), says("already a pendulum called \"ab\""));
}

TEST_CASE("A pendulum that gives up its name goes by its number, and can be named again") {
  const std::string plot = "duration = 2\nplot = [{ kind = \"time\", of = \"NAME\", y = \"NAME.x1\" }]\n";
  const std::string named =
      naming(plot, "a") + "pendulum = [{ lengths = [1], angles_deg = [9], name = \"a\" }]";
  const std::string numbered = naming(plot, "1") + "pendulum = [{ lengths = [1], angles_deg = [9] }]";
  CHECK(OpenLesson(named).after(rename_pendulum, {0, {"pendulum", "0"}}, std::nullopt)[0] == numbered);
  CHECK(OpenLesson(numbered).renamed("a") == named);
}

TEST_CASE("A colour stays the same when its pendulum takes, or gives up, the name of a colour") {
  const auto titled = [](const std::string& name, const std::string& color) {
    return "duration = 2\ntitle.markup = '<span color=\"" + color + "\">x</span>'\n" +
           naming(named_pair, name);
  };
  CHECK(OpenLesson(titled("a", "A")).renamed("red") == titled("red", "red.bob1"));
  CHECK(OpenLesson(titled("red", "red")).renamed("a") == titled("a", "red"));
  CHECK(OpenLesson(titled("a", "salmon")).renamed("salmon") == titled("salmon", "#fa8072"));
  CHECK(OpenLesson(titled("a", "a")).renamed("p&q") == titled("p&q", "p&amp;q"));
  CHECK(OpenLesson(titled("p&q", "p&amp;q")).renamed("a") == titled("a", "a"));
}

TEST_CASE("A new name reaches the chapters that carry the pendulum on or include it, and no others") {
  const std::string included =
      "duration = 2\nannotation = [{ kind = \"angle\", of = \"NAME\" }]\n" + named_pair;
  const std::string marked = R"([[chapter]]
scene = "s.toml"
readout = [{ quantity = "NAME.x1" }]
[[chapter]]
duration = 2
carry_on = true
pendulum = [{ name = "NAME", color = "red" }, { name = "late", like = "NAME" }]
[[chapter]]
scene = "s.toml"
camera.follow = "NAME"
[[chapter]]
duration = 2
camera.follow = "a"
)" + pendulum_table("name = \"a\"", "chapter.pendulum");
  OpenLesson lesson(naming(marked, "a"), naming(included, "a"));
  const std::map<std::size_t, std::string> wanted{{0, naming(marked, "c")}, {1, naming(included, "c")}};
  const Target original{1, {"pendulum", "0"}};
  CHECK(lesson.after(rename_pendulum, original, "c") == wanted);
  CHECK(lesson.after(rename_pendulum, {0, {"chapter", "1", "pendulum", "0"}}, "c") == wanted);
  CHECK_THROWS_WITH(lesson.after(rename_pendulum, original, "late"), says("already a pendulum"));

  OpenLesson overriding(
      "[[chapter]]\nscene = \"s.toml\"\n" + pendulum_table("name = \"a\"", "chapter.pendulum"),
      naming(included, "a"));
  CHECK_THROWS_WITH(overriding.after(rename_pendulum, {0, {"chapter", "0", "pendulum", "0"}}, "c"),
                    says("also stands for another pendulum"));
}

TEST_CASE("Every pendulum of every template can be renamed") {
  for (const Template& shipped : templates()) {
    Drafts drafts;
    const fs::path file = PENDULA_SOURCE_DIR "/scenes/" + shipped.name + ".toml";
    Workspace workspace(drafts, OpenFile(drafts, file, std::string(shipped.text)), 0, {});
    for (const Chapter& chapter : workspace.lesson().chapters) {
      for (const Pendulum& pendulum : chapter.scene->pendulums) {
        CAPTURE(shipped.name, pendulum.name);
        LessonTexts texts(workspace);
        rename_pendulum(texts, texts.table_at(pendulum.where).value(), "fresh");
        CHECK_NOTHROW(workspace.try_texts(texts.changed()));
      }
    }
  }
}

TEST_CASE("Removing a pendulum points nothing at another") {
  const auto plotting = [](const std::string& keys) {
    return "duration = 2\nplot = [{ kind = \"time\", " + keys + " }]\n";
  };
  const std::string three = pendulum_table() + pendulum_table() + pendulum_table();
  const Target first{0, {"pendulum", "0"}};
  for (const char* use : {R"(of = "1")", R"(y = "1.x1")", R"(markup = '<span color="1">x</span>')"})
    CHECK_THROWS_WITH(OpenLesson(plotting(use) + three).after(remove_pendulum, first),
                      says("on line 2 names it"));

  CHECK_THROWS_WITH(OpenLesson(plotting(R"(tex = '\color{bob1} x')") + three).after(remove_pendulum, first),
                    says("names it"));
  CHECK_THROWS_WITH(OpenLesson("duration = 2\nreadout = [{}, { quantity = \"x1\" }]\n" + three)
                        .after(remove_pendulum, first),
                    says("readout 2 is of the first"));
  CHECK_THROWS_WITH(
      OpenLesson(replaced(plotting("name = 'x'"), "time", "energy") + three).after(remove_pendulum, first),
      says("plot 1 is of the first"));

  const auto names_after = [&](const std::string& text) {
    const SceneText left(OpenLesson(text).after(remove_pendulum, first)[0], {});
    std::vector<std::string> names;
    for (const Node& table : left.find({"pendulum"})->children)
      names.push_back(table.find("name") != nullptr ? table.find("name")->text : "");
    return names;
  };
  CHECK(names_after(plotting(R"(of = "2")") + three) == std::vector<std::string>{"2", "3"});
  CHECK(names_after(plotting(R"(y = "x1")") + three) == std::vector<std::string>{"", ""});
}

TEST_CASE("Removing a table of a pendulum that is carried on leaves the others with theirs") {
  const std::string opening = "[[chapter]]\nduration = 2\n" + pendulum_table("", "chapter.pendulum") +
                              pendulum_table("", "chapter.pendulum") +
                              "[[chapter]]\nduration = 2\ncarry_on = true\n";
  OpenLesson lesson(opening + R"(pendulum = [{ color = "red" }, { color = "gold" }])");
  CHECK_THROWS_WITH(lesson.after(remove_pendulum, {0, {"chapter", "0", "pendulum", "0"}}),
                    says("carries it on"));
  CHECK(lesson.after(remove_pendulum, {0, {"chapter", "1", "pendulum", "0"}})[0] ==
        opening + R"(pendulum = [{ color = "gold", name = "2" }])");
}

TEST_CASE("While a scene has an error, only names that nothing uses can change") {
  OpenLesson lesson("duration = -1\ncamera.follow = \"3\"\n" + naming(named_pair, "a") + pendulum_table());
  CHECK_THAT(lesson.renamed("c"), says("name = \"c\""));
  CHECK_THROWS_WITH(lesson.renamed("c", "2"), says("the scene has an error"));
  CHECK_THROWS_WITH(lesson.after(remove_pendulum, {0, {"pendulum", "0"}}), says("the scene has an error"));
  CHECK_THAT(OpenLesson("duration = 2\ncamera.follow = \"ab\"\n" + naming(named_pair, "ab")).renamed("c"),
             says("follow = \"ab\""));
}

TEST_CASE("A marker keeps its plot, and a mask its element and chapter") {
  const std::string text =
      R"(golden.mask = [{ element = "caption 2", chapter = "2" }, { element = "date", chapter = "B" }]
[[chapter]]
duration = 1
title.text = "A"
[[chapter]]
name = "B"
duration = 2
caption = [{ text = "x" }, { text = "y" }, { text = "z", name = "date" }]
plot = [{ kind = "time" }, { kind = "time" }]
marker = [{ sim_at = 1, plot = 2 }]
)" + pendulum_table("", "chapter.pendulum");
  OpenLesson lesson(text);
  const auto without = [&](const KeyPath& path) { return lesson.after(remove_table, {0, path})[0]; };
  CHECK_THAT(without({"chapter", "1", "plot", "0"}), says("plot = 1 }"));
  CHECK_THAT(without({"chapter", "1", "caption", "0"}),
             says(R"("caption 1", chapter = "2" }, { element = "date")"));
  CHECK_THAT(without({"chapter", "0"}), says(R"(chapter = "1" }, { element = "date", chapter = "B")"));
  for (const KeyPath& used : std::vector<KeyPath>{{"chapter", "1", "plot", "1"},
                                                  {"chapter", "1", "caption", "1"},
                                                  {"chapter", "1", "caption", "2"},
                                                  {"chapter", "1"}})
    CHECK_THROWS_WITH(without(used), says("goes by it"));
  CHECK(lesson.after(rename_table, {0, {"chapter", "1"}}, "C")[0] == replaced(text, "\"B\"", "\"C\""));
  CHECK(lesson.after(rename_table, {0, {"chapter", "1", "caption", "2"}}, "day")[0] ==
        replaced(text, "date", "day"));
  LessonTexts texts(*lesson.workspace);
  move_table(texts, {0, {"chapter", "1"}}, 0);
  CHECK_THAT(texts.changed()[0], says(R"(chapter = "1" }, { element = "date", chapter = "B")"));
  CHECK(texts.lesson()->chapters[0].name == "B");
}
