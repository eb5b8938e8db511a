// What comes and goes, and where it is put.
#include <algorithm>

#include "elements/element_kinds.hpp"
#include "support/pictures.hpp"

using namespace pendula;
using namespace pendula::test;

namespace {

const Element& element_of(const Staged& staged, std::string_view kind, int number = 1) {
  const auto found = std::ranges::find_if(staged.scene.elements, [&](const Element& element) {
    return element.kind == kind && element.number == number;
  });
  REQUIRE(found != staged.scene.elements.end());
  return *found;
}

Box extent_at(const Staged& staged, double time, std::string_view kind, int number = 1) {
  return bounds_of(element_of(staged, kind, number), staged.at(time));
}

/// The greatest opacity of anything of this colour.
double strength_of(const DisplayList& list, const Color& color) {
  double strength = 0;
  for (const Item& item : list) {
    if (item.color.faded(0) == color.faded(0)) strength = std::max(strength, item.color.alpha);
  }
  return strength;
}

}  // namespace

TEST_CASE("A pendulum comes and goes with its legend, curves, labels and shapes, and moves all the while") {
  const std::string text = double_pendulum(R"(
[[pendulum]]
name = "b"
like = "a"
label = "second"
color = "#f00"
[[plot]]
kind = "time"
[[annotation]]
kind = "mass"
of = "b"
color = "#f00"
[[shape]]
kind = "ring"
of = "b"
color = "#f00")");
  const Staged staged{scene_of(text, {"pendulum.b.from=1", "pendulum.b.to=3"})};
  for (const auto& [time, strength] : {std::pair(0.9, 0.0), {1.25, 0.5}, {2.0, 1.0}, {2.75, 0.5}, {3.0, 0.0}})
    CHECK(strength_of(staged.at(time), {1, 0, 0}) == Approx(strength));
  CHECK(extent_at(staged, 2, "shape") == extent_at(Staged{scene_of(text)}, 2, "shape"));
}

TEST_CASE("Panels, maps and markers come and go") {
  const Staged staged{scene_of(double_pendulum(R"(
[[pendulum]]
like = "a"
nudge_deg = [20, 0]
ensemble = { count = 200, spread_deg = [1, 0] }
[[panel]]
of = ["a", "2"]
label = "x"
from = 1
to = 2
[[map]]
cells = [2, 2]
from = 1
to = 2
[[plot]]
kind = "time"
of = "a"
[[marker]]
after_parting = ["a", "2"]
from = 1
to = 2)"))};
  const std::string kind = GENERATE("panel", "map", "marker");
  CHECK(extent_at(staged, 0.9, kind).empty());
  CHECK_FALSE(extent_at(staged, 1.5, kind).empty());
  CHECK(extent_at(staged, 2, kind).empty());
  for (const Item& item : staged.at(1.25)) {
    if (item.owner == element_of(staged, kind).index) CHECK(item.color.alpha <= 0.5);
  }
}

TEST_CASE("Plots that are never on screen together share a slot, if asked") {
  const std::string text =
      double_pendulum("[[plot]]\nkind = 'time'\nto = 2\n[[plot]]\nkind = 'time'\nfrom = 2");
  const Staged sharing{scene_of(text, {"layout.share_slots=true"})};
  CHECK(extent_at(sharing, 1, "plot", 1).top == extent_at(sharing, 3, "plot", 2).top);
  CHECK(extent_at(sharing, 1, "plot", 1).height() > 900);
  for (const Staged& apart :
       {Staged{scene_of(text)}, Staged{scene_of(text, {"layout.share_slots=true", "plot.2.from=1.9"})}})
    CHECK(extent_at(apart, 1, "plot", 1).within(extent_at(apart, 3, "plot", 2)).empty());
}

TEST_CASE("Automatic layout keeps within the safe area") {
  const Staged staged{scene_of(double_pendulum(R"(label = "a label of some length"
[title]
text = "A title that is long enough to need the whole width of the frame"
[[caption]]
text = "A caption that is long enough to need the whole width of the frame"
plate = "blue"
align = "right"
[[readout]]
[[annotation]]
kind = "mass"
[[plot]]
kind = "time")"),
                               {"video.size=[1080,1920]", "layout.safe_area=[0.05,0.1,0.75,0.7]"})};
  for (const double time : {0.0, 1.0, 2.5, 4.0}) {
    for (const Item& item : staged.at(time)) CHECK(holds(Box{54, 192, 864, 1536}.grown(0.5), item.bounds()));
  }
}

TEST_CASE("Shapes lie in the frame, in a panel's metres, or on a bob") {
  const Staged staged{scene_of(double_pendulum(R"(
[camera]
center = [0, 0]
height = 5.4
[[shape]]
kind = "box"
start = [0.5, 0.5]
end = [0.25, 0.75]
[[shape]]
kind = "ring"
panel = 1
center = [1, 2]
radius = 0.25
[[shape]]
kind = "ring"
of = "a"
bob = 1
[[shape]]
kind = "arrow"
start = [0, 0]
of = "a")"))};
  CHECK(extent_at(staged, 1, "shape", 1) == Box{478, 538, 962, 812});
  CHECK(length(extent_at(staged, 1, "shape", 2).center() - Point{1160, 140}) < 1);
  const std::vector<Vec3> joints = staged.motion[{}].points_at(1);
  const auto pixel = [](Vec3 at) { return Point{960 + 200 * at.x, 540 - 200 * at.y}; };
  CHECK(length(extent_at(staged, 1, "shape", 3).center() - pixel(joints[1])) < 2);
  const Point tip = std::get<Figure>(staged.at(1).back().shape).path->points().at(1);
  CHECK(length(tip - pixel(joints[2])) == Approx(10.8 + 6));
  CHECK(tip.x / tip.y == Approx(pixel(joints[2]).x / pixel(joints[2]).y));
}

TEST_CASE("Bullets line up on the left, keep their places, and appear one by one") {
  const Staged staged{scene_of("[[chapter]]\nduration = 9\n[[chapter.bullets]]\nfrom = 1\ntext = ['One', '" +
                               std::string(40, 'm') + " " + std::string(30, 'm') + "', 'Three']")};
  CHECK(staged.at(0.9).empty());
  CHECK(staged.at(2.9).size() == 2);
  const DisplayList all = staged.at(6);
  REQUIRE(all.size() == 6);
  CHECK(all[1].bounds() == staged.at(2).at(1).bounds());
  CHECK(all[3].bounds().left == Approx(all[1].bounds().left));
  CHECK(all[3].bounds().height() > 2 * all[1].bounds().height());
  CHECK(all[5].bounds().top > all[3].bounds().bottom);
  CHECK_THAT(Staged{scene_of("[[chapter]]\nduration = 2\nbullets = [{ text = ['a', 'b'] }]")}
                 .picture.warnings()
                 .at(0)
                 .text(),
             says("item 2"));
}

TEST_CASE("A card has its title in the middle, and text keeps to the side that it is given") {
  const std::string card = "[[chapter]]\nduration = 1\ntitle.text = 'Hg'";
  CHECK(length(extent_at(Staged{scene_of(card)}, 0, "title").center() - Point{960, 540}) < 3);
  CHECK(extent_at(Staged{scene_of(card, {"chapter.title.align=left"})}, 0, "title").left == Approx(60));
  CHECK(extent_at(Staged{scene_of(card, {"chapter.title.align=right", "chapter.title.position=[0.5,0.5]"})},
                  0, "title")
            .right == Approx(960));
}

TEST_CASE("A formula, markup and a bob have the same colours") {
  const Staged staged{scene_of(double_pendulum(R"(colors = ["red", "#123456"]
[[caption]]
tex = '\textcolor{red}{\theta_1} + \textcolor{bob2}{\theta_2}'
[[caption]]
markup = '<span foreground="Red">θ₁</span> + <span color="a">θ₂</span>')"))};
  const std::vector<Color> bobs = staged.scene.member({}).colors;
  for (const int caption : {1, 2}) {
    std::vector<Color> colors;
    for (const Item& item : staged.at(0)) {
      if (item.owner == element_of(staged, "caption", caption).index) colors.push_back(item.color);
    }
    CHECK(colors == std::vector{bobs[0], staged.scene.theme.ink, bobs[1]});
  }
}

TEST_CASE("A pair has parted once it stays at the scene's distance for long enough") {
  const std::string text =
      "duration = 60\npendulum = [{ lengths = [1], angles_deg = [1] }, { lengths = [1], angles_deg = [1], "
      "gravity = 10.2 }]";
  const Pair pair{{0}, {1}};
  const Staged at_once{scene_of(text, {"parting.distance=0.02"})};
  const double first = at_once.motion.parting(pair).value();
  CHECK(at_once.motion.separation(pair)(first) == Approx(0.02));
  const Staged lasting{scene_of(text, {"parting.distance=0.02", "parting.sim_duration=0.5"})};
  const double later = lasting.motion.parting(pair).value();
  // Two small swings beat, with an envelope of 2 A sin(Δω t / 2). They are apart for a quarter period once
  // that is √2 times the distance.
  const double expected =
      2 * std::asin(std::sqrt(2.0) * 0.02 / (2 * 0.017453)) / (std::sqrt(10.2) - std::sqrt(9.80665));
  CHECK(later == Approx(expected).margin(1.5));
  CHECK(later > first + 5);
  CHECK_FALSE(
      Staged{scene_of(text, {"parting.distance=0.02", "parting.sim_duration=2"})}.motion.parting(pair));
}
