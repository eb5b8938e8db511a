#include "typeset/markup.hpp"

#include "support/catch.hpp"
#include "typeset/typesetter.hpp"

using namespace pendula;

namespace {

Lettering lettered(const std::string& source, Text::Form form = Text::Form::markup,
                   const TextStyle& style = {}, double unit = 1) {
  static const Context context;
  static Typesetter typesetter("", std::nullopt, {}, "en", context);
  const auto lookup = [](const std::string& name) { return web_color(name).value(); };
  return typesetter.set(with_hex_colors({source, form, {}, style}, lookup),
                        {.size = 100 * unit, .unit = unit});
}

bool same_outlines(const Lettering& a, const Lettering& b) {
  return std::ranges::equal(a.whole->points(), b.whole->points(),
                            [](Point p, Point q) { return length(p - q) < 0.05; });
}

}  // namespace

TEST_CASE("Markup with no tags is plain text, and plain text is never markup") {
  CHECK(same_outlines(lettered("θ₁ &lt; 10⁻³ &amp; x"), lettered("θ₁ < 10⁻³ & x", Text::Form::plain)));
  CHECK(lettered("<b>x</b>", Text::Form::plain).glyphs.size() == 8);
  CHECK(same_outlines(lettered("<b><i>Wave</i></b>"),
                      lettered("Wave", Text::Form::plain, {.bold = true, .italic = true})));
  CHECK(lettered("<b>Wave</b>").advance > 1.05 * lettered("Wave").advance);
}

TEST_CASE("Markup colours just what it encloses, also after raised digits") {
  const Lettering text = lettered("x²³<span color='#f00'>₁y</span>z");
  REQUIRE(text.tints.size() == 6);
  for (std::size_t i = 0; i < 6; ++i) CHECK(text.tints[i].color.has_value() == (i == 3 || i == 4));
}

TEST_CASE("Markup's sizes are in the scene's points, and its lines and backgrounds are drawn") {
  const double plain = lettered("H").ink.height();
  CHECK(lettered("<span size='50pt'>H</span>", Text::Form::markup, {}, 2).ink.height() ==
        Approx(plain).epsilon(0.01));
  CHECK(lettered("<span font='serif 200'>H</span>").ink.height() == Approx(2 * plain).epsilon(0.01));
  const Lettering lines = lettered("H\n<span size='300%'>H</span>");
  CHECK(lines.glyphs.at(1)->bounds().top > lines.glyphs.at(0)->bounds().bottom);
  CHECK(lettered("H<sub>2</sub>").ink.bottom > 5);
  CHECK(lettered("<u>H</u>").ink.bottom > 10);
  CHECK(lettered("<s>H</s>").glyphs.size() == 2);
  CHECK(lettered("a<span background='#00f'>H</span>").runs.at(1).tint.color == Color{0, 0, 1});
  CHECK_THROWS_WITH(lettered("<span face='No Such Font'>x</span>"), says("not installed"));
  CHECK_THROWS_WITH(lettered("<span size='99999pt'>x</span>"), says("times the font size"));
  CHECK_THROWS_WITH(lettered("<span line_height='2'>x</span>"), says("cannot have"));
}

TEST_CASE("Colour moves nothing in a formula") {
  const auto [colored, plain, tinted] = GENERATE(table<std::string, std::string, int>({
      {R"(\textcolor{red}{\theta_1} + \theta_2)", R"(\theta_1 + \theta_2)", 2},
      {R"(a \textcolor{red}{+} b \textcolor{red}{= -c})", "a + b = -c", 4},
      {R"(\frac{\textcolor{red}{a}}{b} e^\textcolor[HTML]{FF0000}{2})", R"(\frac{a}{b} e^2)", 2},
      {R"({\color{red} x \textcolor{blue}{y} z} w)", "{x y z} w", 2},
      {R"(The \textcolor{red}{red one} is $x$)", "The red one is $x$", 6},
  }));
  CAPTURE(colored);
  const Lettering text = lettered(colored, Text::Form::tex);
  CHECK(same_outlines(text, lettered(plain, Text::Form::tex)));
  CHECK(std::ranges::count(text.tints, Color{1, 0, 0}, &Tint::color) == tinted);
}

TEST_CASE("Lines keep to their side, in text and in a formula") {
  const auto [source, form] = GENERATE(
      table<std::string, Text::Form>({{"H\nHHH", Text::Form::plain}, {R"(\text{H\\HHH})", Text::Form::tex}}));
  const Lettering left = lettered(source, form, {.alignment = Alignment::left});
  const Lettering right = lettered(source, form, {.alignment = Alignment::right});
  CHECK(left.glyphs.at(0)->bounds().left == Approx(left.ink.left).margin(0.1));
  CHECK(right.glyphs.at(0)->bounds().right == Approx(right.ink.right).margin(0.1));
  CHECK(lettered(source, form, {.bold = true}).ink.width() > 1.1 * left.ink.width());
}
