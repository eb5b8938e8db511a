#include "base/files.hpp"
#include "support/catch.hpp"
#include "typeset/formula.hpp"
#include "typeset/shaper.hpp"

using namespace pendula;

namespace {

const Location place{"s.toml", 3, 7};

Lettering formula(const std::string& tex) {
  return typeset_formula(tex, place, 100, {},
                         std::chrono::seconds(tex.find("loop") == std::string::npos ? 20 : 1));
}

}  // namespace

TEST_CASE("Text is plain, never markup") {
  Shaper shaper("", {}, {});
  CHECK(shaper.shape("<b>&amp;100%", place, 50).glyphs.size() == 12);
  CHECK(shaper.fonts().size() == 1);
}

TEST_CASE("Other scripts are shaped with fonts that have them") {
  Shaper shaper("", {}, {});
  CHECK(shaper.shape("二重振り子", place, 50).ink.width() == Approx(250).margin(15));
  CHECK(shaper.fonts().contains("Noto Serif CJK JP"));
  CHECK(shaper.shape("双摆", place, 50).glyphs.size() == 2);
  CHECK(shaper.fonts().contains("Noto Serif CJK SC"));
  // Arabic runs from the right, and its letters take narrower forms when they join.
  const Lettering joined = shaper.shape("سلسلس", place, 50);
  CHECK(joined.glyphs.front()->bounds().left > joined.glyphs.back()->bounds().left);
  CHECK(joined.ink.width() <
        0.8 * (3 * shaper.shape("س", place, 50).advance + 2 * shaper.shape("ل", place, 50).advance));
}

TEST_CASE("Raised and lowered digits are set small, in the same font") {
  Shaper shaper("", {}, {});
  const Box plain = shaper.shape("2", place, 100).ink;
  CHECK(shaper.shape("²", place, 100).ink.height() == Approx(0.7 * plain.height()).epsilon(0.01));
  CHECK(shaper.shape("x²", place, 100).glyphs[1]->bounds().bottom < -30);
  CHECK(shaper.shape("x₂", place, 100).glyphs[1]->bounds().bottom > 10);
  CHECK(shaper.fonts().size() == 1);
}

TEST_CASE("A missing font or glyph is named") {
  CHECK_THROWS_WITH(Shaper("Noto Serf", {}, place),
                    says("s.toml:3:7") && says("\"Noto Serf\"") && says("did you mean \"Noto Serif\""));
  CHECK_THROWS_WITH(Shaper("", PENDULA_SOURCE_DIR "/CMakeLists.txt", place), says("not a TrueType"));
  CHECK_THROWS_WITH(Shaper("", {}, {}).shape("a\U000E0F00\U00050000", place, 50),
                    says("U+50000") && says("install the package"));
}

TEST_CASE("A formula stands on its baseline, at the size of plain text") {
  const Box plain = Shaper("", {}, {}).shape("H", place, 100).ink;
  const Box typeset = formula("\\mathrm{H}").ink;
  CHECK(typeset.top == Approx(plain.top).margin(1));
  CHECK(typeset.bottom == Approx(0).margin(1));
  CHECK(formula("\\frac{a}{b}").glyphs.size() == 3);
  CHECK(formula("a $b$").glyphs.size() == 2);
}

TEST_CASE("LaTeX's faults point at the scene") {
  CHECK_THROWS_WITH(formula("\\thetta"),
                    says("s.toml:3:7") && says("Undefined control sequence") && says("\\thetta"));
  CHECK_THROWS_WITH(formula("\\def\\loop{\\loop}\\loop"), says("too long"));
}

TEST_CASE("LaTeX cannot run programs, or reach files outside its folder") {
  const ScratchFolder scratch;
  // TeX refuses names that start with a dot, which would hide whether the paths are refused.
  const fs::path outside = scratch.path() / "open";
  const std::string secret = (outside / "secret.tex").string();
  const std::string planted = (outside / "planted.tex").string();
  write_file(secret, "x");
  CHECK_THROWS_WITH(formula("\\input{" + secret + "}"), says("not found"));
  CHECK_THROWS_WITH(formula("\\immediate\\openout5=" + planted + " x"), says("can't write"));
  CHECK(formula("\\immediate\\write18{touch " + planted + "}\\ifnum\\pdfshellescape=0 x\\fi").glyphs.size() ==
        1);
  CHECK_FALSE(fs::exists(planted));
}
