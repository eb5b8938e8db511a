#include "support/catch.hpp"
#include "support/scenes.hpp"

using namespace pendula;
using namespace pendula::test;

TEST_CASE("Every language has every word") {
  const Language english = scene_of(double_pendulum()).language;
  const std::string tag = GENERATE("de", "fr", "es", "pt", "pl", "ru", "zh", "ja");
  const Language other = scene_of(double_pendulum(), {"language=" + tag}).language;
  CHECK(other.words.size() == english.words.size());
  for (const auto& [key, word] : english.words)
    CHECK((other.words.at(key).find("{}") == std::string::npos) == (word.find("{}") == std::string::npos));
  CHECK(other.word("kinetic") != english.word("kinetic"));
  CHECK(other.number("1.5") == (tag == "zh" || tag == "ja" ? "1.5" : "1,5"));
}

TEST_CASE("A scene's own words replace its language's, and stay text") {
  const Language language =
      scene_of(double_pendulum("[words]\nslope = '{0} {} %s'"), {"language=RU_ru"}).language;
  CHECK(language.phrase("slope", "2") == "{0} 2 %s");
  CHECK(language.unit("rad/s") == "рад/с");
  CHECK_THROWS_WITH(scene_of(double_pendulum("[words]\nslope = 'x'")),
                    says("s.toml:7:9") && says("needs {}"));
  CHECK_THROWS_WITH(scene_of(double_pendulum(), {"language=zh-TW"}), says("but must be"));
}
