#include "typeset/subtitle_breaks.hpp"

#include <algorithm>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "support/catch.hpp"

using namespace pendula;

TEST_CASE("Subtitles break after a sentence or a comma, and not after a short word") {
  using Texts = std::vector<std::string>;
  CHECK(broken_into_subtitles("Watch it swing.") == Texts{"Watch it swing."});
  CHECK(broken_into_subtitles("The gap does not just grow. It doubles, again and again.") ==
        Texts{"The gap does not just grow.", "It doubles, again and again."});
  CHECK(broken_into_subtitles("Divide by the length, and we have the equation of the pendulum.") ==
        Texts{"Divide by the length,\nand we have the equation of the pendulum."});
  CHECK(broken_into_subtitles("二つは同じところから動き始めますが、やがて別々の動きになります。") ==
        Texts{"二つは同じところから動き始めますが、\nやがて別々の動きになります。"});
}

TEST_CASE("Subtitles keep every word, in at most two rows of 42 letters") {
  std::mt19937 random(5);
  for (int trial = 0; trial < 50; ++trial) {
    std::string text = "A";
    for (auto words = random() % 60; words > 0; --words)
      text += " " + std::string(1 + random() % 12, 'x') + (random() % 7 == 0 ? "," : "");
    std::string kept;
    for (const std::string& subtitle : broken_into_subtitles(text)) {
      CHECK(std::ranges::count(subtitle, '\n') <= 1);
      std::istringstream rows(subtitle);
      for (std::string row; std::getline(rows, row); kept += row + " ") CHECK(row.size() <= 42);
    }
    CHECK(trimmed(kept) == text);
  }
}
