#include <algorithm>
#include <cmath>
#include <set>
#include <string>
#include <vector>

#include <utility>
#include "elements/equation.hpp"
#include "picture/equations/glyph_shapes.hpp"
#include "support/pictures.hpp"
#include "typeset/shaper.hpp"
#include "typeset/tex/formula.hpp"

using namespace pendula;
using namespace pendula::test;

namespace {

std::vector<int> symbols_in(GlyphShapes& shapes, const std::string& tex) {
  static Shaper fonts("", {}, {});
  std::vector<int> symbols;
  for (const auto& glyph : Formula(tex, {}, fonts, {}).set(100).glyphs)
    symbols.push_back(shapes.symbol_of(*glyph));
  return symbols;
}

Staged derivation(const std::string& steps, const std::string& more = "") {
  return {scene_of(double_pendulum("visible = false\n[[equation]]\nsize = 100\nat = [0, 1]\nsteps = [" +
                                   steps + "]\n" + more))};
}

/// Of each piece of ink that is wholly there, from left to right.
std::vector<Box> solid_boxes(const DisplayList& list) {
  std::vector<Box> boxes;
  for (const Item& item : list) {
    if (item.color.alpha == 1) boxes.push_back(bounds_of(item));
  }
  std::ranges::sort(boxes, {}, &Box::left);
  return boxes;
}

Box all_of_it(const DisplayList& list) {
  Box box;
  for (const Item& item : list) {
    if (item.color.alpha > 0) box.include(bounds_of(item));
  }
  return box;
}

}  // namespace

TEST_CASE("A symbol is itself at any size, and no other") {
  // An O is left out, since it is an o at another size.
  const std::string all = R"(a b c d e f g h i j k l m n o p q r s t u v w x y z 0 1 2 3 4 5 6 7 8 9
    A B C D E F G H I J K L M N P Q R S T U V W X Y Z + = < > ( ) [ ] / \approx \times \pm
    \alpha \beta \gamma \delta \epsilon \theta \lambda \mu \nu \pi \rho \sigma \tau \phi \varphi \psi \omega
    \Delta \Omega \partial)";
  GlyphShapes shapes;
  const std::vector<int> usual = symbols_in(shapes, all);
  REQUIRE(usual.size() == 93);
  CHECK(std::set(usual.begin(), usual.end()).size() == usual.size());
  CHECK(symbols_in(shapes, "\\scriptstyle " + all) == usual);
}

TEST_CASE("At rest, a step is its formula, whatever names its terms have") {
  const std::string formula = R"(x^2 = -\frac{g}{L} \sin\theta + a_1)";
  const auto outline = [](const DisplayList& list) {
    REQUIRE(list.size() == 1);
    return *std::get<Figure>(list[0].shape).path;
  };
  const Path caption =
      outline(Staged{scene_of(double_pendulum(
                         "visible = false\n[[caption]]\nsize = 100\ntex = '\\displaystyle " + formula + "'"))}
                  .at(2));
  const Path step = outline(
      derivation(
          R"('y', '\term{a}{x}^2 \term{b}{=} \term{c}{-}\frac{\term{d}{g}}{L} \term{e}{\sin}\theta + a_\term{f}{1}')")
          .at(2));
  REQUIRE(step.verbs() == caption.verbs());
  double furthest = 0;
  for (std::size_t i = 0; i < step.points().size(); ++i)
    furthest = std::max(
        furthest, length(step.points()[i] - step.points()[0] - caption.points()[i] + caption.points()[0]));
  CHECK(furthest < 0.01);
}

TEST_CASE("Symbols that stay glide without a jump or a fade, and the rest fade") {
  const Staged staged = derivation("'a + b = c', 'b = c - a'");
  std::vector<Box> before;
  for (int frame = 1; frame < 200; ++frame) {
    std::vector<Box> boxes = solid_boxes(staged.at(1 + frame / 200.0));
    CAPTURE(frame);
    REQUIRE(boxes.size() == 4);
    std::ranges::sort(boxes, {}, &Box::width);
    for (std::size_t i = 0; i < before.size(); ++i) CHECK(length(boxes[i].center() - before[i].center()) < 8);
    for (std::size_t i = 1; i < boxes.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) CHECK(boxes[i].within(boxes[j]).empty());
    }
    before = boxes;
  }
  for (const auto& [near, at_rest] : {std::pair(1.001, 1.0), std::pair(1.999, 2.0)}) {
    CHECK(all_of_it(staged.at(near)).left == Approx(all_of_it(staged.at(at_rest)).left).margin(0.01));
    CHECK(all_of_it(staged.at(near)).right == Approx(all_of_it(staged.at(at_rest)).right).margin(0.01));
  }
}

TEST_CASE("Named terms correct the match") {
  CHECK(solid_boxes(derivation("'x = y', 'x = y'").at(1.5)).size() == 3);
  CHECK(solid_boxes(derivation(R"('\term{old}{x} = y', '\term{old}{} x = y')").at(1.5)).size() == 2);
  const auto height = [](const std::string& steps) { return all_of_it(derivation(steps).at(1.5)).height(); };
  // They change sides, so one must go over the other.
  CHECK(height(R"('\term{a}{x} = \term{b}{x}', '\term{b}{x} = \term{a}{x}')") >
        2 * height("'x = x', 'x = x'"));
}

TEST_CASE("A symbol does not leave its word, its root or its size") {
  for (const char* steps :
       {R"('y = \cos x', 'y = \sin x')", "'y = x^2', 'y = 2 x'", R"('y = \frac{x}{a}', 'y = \sqrt{x}')"}) {
    CAPTURE(steps);
    CHECK(solid_boxes(derivation(steps).at(1.5)).size() == 3);
  }
}

TEST_CASE("Two sides that change places go round each other") {
  const Staged staged = derivation("'a b c = x y', 'x y = a b c'");
  const std::vector<Box> boxes = solid_boxes(staged.at(1.5));
  REQUIRE(boxes.size() == 6);
  for (std::size_t i = 1; i < boxes.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) CHECK(boxes[i].grown(-3).within(boxes[j]).empty());
  }
}

TEST_CASE("A term that is replaced leaves no hole") {
  const Staged staged = derivation(R"('\term{h}{h}', '\term{h}{L (1 - c)}')");
  for (int frame = 0; frame <= 20; ++frame) {
    const DisplayList list = staged.at(1 + frame / 20.0);
    CHECK(std::ranges::any_of(list, [](const Item& item) { return item.color.alpha > 0.3; }));
  }
}

TEST_CASE("Steps count from the equation's start, and hurry if the next comes soon") {
  const auto steps = [](const std::string& more) {
    return scene_of(double_pendulum("[[equation]]\nsteps = ['a', 'b', 'c']\n" + more))
        .all<Equation>()
        .at(0)
        .value.steps;
  };
  CHECK(steps("from = 0.5")[1].at == 3.5);
  CHECK(steps("at = [0, 1, 1.25]")[1].ease == 0.25);
  CHECK_THROWS_WITH(steps("at = [0, 2, 1]"), says("not after step 2"));
}

TEST_CASE("A mark or a name that does nothing is warned of") {
  const Staged late = derivation("'a', 'b'", "mark = [{ kind = 'box', term = 'a', at = 2 }]");
  CHECK_THAT(late.picture.warnings().at(0).text(), says("never drawn"));
  const Staged misspelt = derivation(R"('\term{half}{a}', '\term{hafl}{a}')");
  CHECK_THAT(misspelt.picture.warnings().at(1).text(), says("hafl"));
}

TEST_CASE("Stacked steps are aligned at their relations") {
  const Staged staged = derivation("'a + b + c = d', 'e = f + g'", R"(stack = true
mark = [{ kind = 'color', term = '=', color = '#ff0000' }])");
  std::vector<Box> relations;
  for (const Item& item : staged.at(3)) {
    if (item.color == Color::from_hex(0xff0000)) relations.push_back(bounds_of(item));
  }
  REQUIRE(relations.size() == 2);
  CHECK(relations[0].left == Approx(relations[1].left));
  CHECK(relations[0].bottom + 50 < relations[1].top);
}

TEST_CASE("A mark is drawn at its term, and a term that is not there is an error") {
  const auto marks = [](const std::string& kind, const std::string& term) {
    const DisplayList list = derivation("'y', 'a + b = c'",
                                        "mark = [{ kind = 'color', term = 'b', color = '#ff0000' }, "
                                        "{ color = '#00ff00', kind = '" +
                                            kind + "', term = '" + term + "' }]")
                                 .at(3);
    std::pair<Box, Box> found;
    for (const Item& item : list) {
      if (item.color == Color::from_hex(0xff0000)) found.first.include(bounds_of(item));
      if (item.color == Color::from_hex(0x00ff00)) found.second.include(bounds_of(item));
    }
    CHECK(found.second.center().x == Approx(found.first.center().x).margin(2));
    return found;
  };
  const auto boxed = marks("box", "b");
  CHECK(holds(boxed.second, boxed.first.grown(5)));
  const auto struck = marks("strike", "b");
  CHECK(struck.second.center().y == Approx(struck.first.center().y).margin(2));
  const auto braced = marks("brace", "b");
  CHECK(braced.second.top > braced.first.bottom);
  CHECK_THROWS_WITH(marks("box", "z"), says("s.toml:11"));
}
