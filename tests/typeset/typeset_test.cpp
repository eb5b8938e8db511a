#include "support/catch.hpp"
#include "typeset/characters.hpp"
#include "typeset/shaper.hpp"

using namespace pendula;

namespace {

const Location written_at{"s.toml", 3, 7};

}  // namespace

TEST_CASE("Text is plain, never markup") {
  Shaper shaper("", {}, {});
  CHECK(shaper.shape("<b>&amp;100%", written_at, 50).glyphs.size() == 12);
  CHECK(shaper.fonts().size() == 1);
}

TEST_CASE("Other scripts are shaped with fonts that have them") {
  Shaper shaper("", {}, {});
  CHECK(shaper.shape("二重振り子", written_at, 50).ink.width() == Approx(250).margin(15));
  CHECK(shaper.fonts().contains("Noto Serif CJK JP"));
  CHECK(shaper.shape("双摆", written_at, 50).glyphs.size() == 2);
  CHECK(shaper.fonts().contains("Noto Serif CJK SC"));
  // Arabic runs from the right, and its letters take narrower forms when they join.
  const Lettering joined = shaper.shape("سلسلس", written_at, 50);
  CHECK(joined.glyphs.front()->bounds().left > joined.glyphs.back()->bounds().left);
  CHECK(joined.ink.width() < 0.8 * (3 * shaper.shape("س", written_at, 50).advance +
                                    2 * shaper.shape("ل", written_at, 50).advance));
}

TEST_CASE("Raised and lowered digits are set small, in the same font") {
  Shaper shaper("", {}, {});
  const Box plain = shaper.shape("2", written_at, 100).ink;
  CHECK(shaper.shape("²", written_at, 100).ink.height() == Approx(0.7 * plain.height()).epsilon(0.01));
  CHECK(shaper.shape("x²", written_at, 100).glyphs[1]->bounds().bottom < -30);
  CHECK(shaper.shape("x₂", written_at, 100).glyphs[1]->bounds().bottom > 10);
  CHECK(shaper.fonts().size() == 1);
}

TEST_CASE("A missing font or glyph is named") {
  CHECK_THROWS_WITH(Shaper("Noto Serf", {}, written_at),
                    says("s.toml:3:7") && says("\"Noto Serf\"") && says("did you mean \"Noto Serif\""));
  CHECK_THROWS_WITH(Shaper("", PENDULA_SOURCE_DIR "/CMakeLists.txt", written_at), says("not a TrueType"));
  CHECK_THROWS_WITH(Shaper("", {}, {}).shape("a\U000E0F00\U00050000", written_at, 50),
                    says("U+50000") && says("install the package"));
}

TEST_CASE("A refused character is given its name") {
  CHECK(described(U'é') == "é (U+00E9 LATIN SMALL LETTER E WITH ACUTE)");
  CHECK_THROWS_WITH(Shaper("", {}, {}).shape("\U0010FFF0", written_at, 50),
                    says("U+10FFF0") && says("'font.file'"));
  CHECK_THROWS_WITH(Shaper("", {}, {}).shape(std::string("a\0b", 3), written_at, 50),
                    says("U+0000") && says("delete"));
}
