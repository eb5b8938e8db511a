// No text is clipped or covered, and no curve leaves its plot.
#include <map>
#include <numbers>

#include "analysis/growth.hpp"
#include "analysis/section.hpp"
#include "physics/chain/chain_system.hpp"
#include "support/pictures.hpp"

using namespace pendula;
using namespace pendula::test;

namespace {

const Color red{1, 0, 0};

/// The red text, by its outline.
std::map<const Path*, Item> red_labels(const DisplayList& list) {
  std::map<const Path*, Item> found;
  for (const Item& item : list) {
    const auto* figure = std::get_if<Figure>(&item.shape);
    if (figure != nullptr && figure->offset != Point{} && item.color.alpha > 0 && item.color.green == 0 &&
        item.color.red == 1)
      found.emplace(figure->path.get(), item);
  }
  return found;
}

const std::string annotated = R"(
annotation = [{ kind = "angle", color = "#f00" }, { kind = "length", color = "#f00" }, { kind = "mass", color = "#f00" }]
plot = [{ kind = "time" }]
duration = 12
pendulum = [{ lengths = [0.25, 0.185], masses = [0.35, 0.125], angles_deg = [40, 70] }]
)";

}  // namespace

TEST_CASE("Labels are whole, apart, and never leap", "[long]") {
  const auto [size, angles] = GENERATE(table<std::string, std::string>(
      {{"[1920,1080]", "[40,70]"}, {"[1080,1920]", "[40,70]"}, {"[1920,1080]", "[150,170]"}}));
  // Slow motion leaves the labels' own dodges as the fastest thing in the picture.
  const double speed = angles == "[40,70]" ? 0.25 : 0.1;
  const Staged staged{scene_of(annotated, {"video.size=" + size, "pendulum.angles_deg=" + angles,
                                           "playback=[{at=0, speed=" + std::to_string(speed) + "}]"})};
  CHECK(staged.picture.warnings().empty());
  std::map<const Path*, Item> before;
  int faults = 0;
  std::size_t seen = 0;
  double fastest = 0;
  for (int frame = 0; frame < 1200; ++frame) {
    const auto now = red_labels(staged.at(frame / 100.0));
    for (const auto& [path, item] : now) {
      const Box box = bounds_of(item);
      if (!holds(item.clip.grown(1e-6), box)) ++faults;
      for (const auto& [other, beside] : now)
        faults += other != path && !box.within(bounds_of(beside)).empty() ? 1 : 0;
      if (before.contains(path))
        fastest = std::max(fastest, length(box.center() - bounds_of(before.at(path)).center()));
    }
    seen += now.size();
    before = now;
  }
  CHECK(faults == 0);
  CHECK(fastest < 25);
  CHECK(seen > 6000);
}

TEST_CASE("Labels with no room are hidden with a warning, and one whose bob has left the panel goes too") {
  const Staged crowded{scene_of(annotated, {"duration=1", "annotation.2.size=200", "annotation.3.size=200",
                                            "panel=[{of='1', place=[0,0,0.3,0.3]}]"})};
  CHECK_THAT(crowded.picture.warnings().at(0).text(), says("for want of room"));
  const Staged close{scene_of(annotated, {"duration=1", "camera.center=[5,5]", "camera.height=1"})};
  CHECK(red_labels(close.at(0)).empty());
}

TEST_CASE("Text that is placed at an edge stays in the frame") {
  const Staged staged{
      scene_of(double_pendulum("[[caption]]\ntext = 'Top'\ncolor = '#f00'\nposition = [0.5, 0]\n"
                               "[[readout]]\ncolor = '#f00'\nposition = [1, 1]"))};
  const auto labels = red_labels(staged.at(1.23));
  CHECK(labels.size() == 7);
  for (const auto& label : labels) CHECK(holds(Box{0, 0, 1920, 1080}.grown(1e-6), bounds_of(label.second)));
}

TEST_CASE("A title of two lines keeps its size where it fits") {
  const auto width = [](const std::string& text) {
    return bounds_of(Staged{scene_of(double_pendulum("[title]\nsize = 220\nposition = [0.3, 0.5]\ntext = \"" +
                                                     text + "\""))}
                         .at(0)[0])
        .width();
  };
  CHECK(width("PURE\\nCHAOS") == Approx(width("CHAOS")));
}

TEST_CASE("An automatic range holds every spike of its curve", "[long]") {
  const Staged staged{scene_of(
      double_pendulum("visible = false\n[[plot]]\nkind = 'time'\ny = 'energy'"),
      {"duration=100", "physics.gravity=9.81", "pendulum.lengths=[0.4,0.4]", "pendulum.angles_deg=[90,90]"})};
  const DisplayList list = staged.at(100);
  const Box area = std::ranges::find_if(list, [](const Item& item) { return item.clip != everywhere; })->clip;
  Box drawn;
  for (const Vertex& vertex : *first_ribbon(list).curve) drawn.include(vertex.at);
  CHECK(holds(area.grown(0.01), drawn));
  CHECK(drawn.height() > 0.8 * area.height());
}

TEST_CASE("A Poincaré section with a rate on it keeps to one sheet of the energy surface") {
  const Trajectory trajectory({chain_system({{1, 1}, {1, 1}})}, {0, -1, 3.2, 0}, 100);
  const Quantity theta1 = moment_quantities(trajectory.system().structure())[0];
  const auto momentum_signs = [&](Crossing crossing) {
    std::map<bool, int> counts;
    for (const double time : section_times(trajectory, theta1, crossing, 0, 100)) {
      const State state = trajectory.state_at(time);
      REQUIRE(std::sin(state[0]) == Approx(0).margin(1e-7));
      ++counts[2 * state[2] + state[3] * std::cos(state[1]) > 0];
    }
    return counts;
  };
  CHECK(momentum_signs(Crossing::positive_rate)[false] > 0);
  CHECK(momentum_signs(Crossing::positive_momentum)[false] == 0);
  CHECK(momentum_signs(Crossing::positive_momentum)[true] > 30);
}

TEST_CASE("What starts to appear just before the hold is whole in it") {
  const std::string enter = GENERATE("fade", "write");
  const Staged staged{scene_of(double_pendulum("[[caption]]\ntext = 'Late'\ncolor = '#f00'\nfrom = 3.8"),
                               {"hold=1", "caption.enter=" + enter})};
  const auto labels = red_labels(staged.at(4));
  REQUIRE(labels.size() == 1);
  CHECK(labels.begin()->second.color == red);
}

TEST_CASE("An open shutter does not see past a cut") {
  const std::string cut =
      GENERATE("[[playback]]\nat = 2\nsim_from = 0.5", "[[camera.move]]\nat = 2\nease = 0\nzoom = 2");
  const Staged staged{scene_of(double_pendulum(cut))};
  const auto bob = [&](double time, double early) {
    return bounds_of(staged.picture.at(time, {}, early).back());
  };
  CHECK(bob(2, 0.01) == bob(2, 0));
  CHECK(bob(2.5, 0.25) == bob(2.25, 0));
  const Staged popping{
      scene_of(double_pendulum("[[caption]]\ntext = 'x'\ncolor = '#f00'\nfrom = 2\nenter = 'none'"))};
  CHECK(red_labels(popping.picture.at(2, {}, 0.01)).size() == 1);
}

TEST_CASE("A crowd points the right way after millions of turns, and under a close camera") {
  const double height = GENERATE(4.0, 1e-7);
  const Staged staged{scene_of(
      "duration = 0.1\n[camera]\nfollow = '1'\n[[pendulum]]\nlengths = [1]\nangles_deg = [360000030]\n"
      "ensemble = { count = 101, spread_deg = [0] }",
      {"physics.step=0.001", "camera.height=" + std::to_string(height * 1e9) + "e-9"})};
  const Beam beam = std::get<Light>(staged.at(0).back().shape).beams->at(0);
  CHECK(std::atan2(beam.x1 - beam.x0, beam.y1 - beam.y0) == Approx(std::numbers::pi / 6).margin(1e-5));
  CHECK(length(Point{beam.x1, beam.y1} - Point{960, 540}) < 0.01);
}

TEST_CASE("What can never show is warned of") {
  const auto [more, words] = GENERATE(table<std::string, std::string>(
      {{"[[plot]]\nkind = 'time'\n[[marker]]\nsim_at = 5", "the motion ends at 4 s"},
       {"[[plot]]\nkind = 'time'\nx_range = [0, 1]\n[[marker]]\nsim_at = 2", "on no plot"},
       {"[font]\nfamily = 'Noto Serif'", "no plain text"},
       {"[[readout]]\nsize = 900\ndigits = 9\nposition = [0.5, 0.5]", "wider than the frame"}}));
  CHECK_THAT(Staged{scene_of(double_pendulum(more))}.picture.warnings().at(0).text(), says(words));
}

TEST_CASE("A panel with no room is refused") {
  CHECK_THROWS_WITH(
      Staged{scene_of(double_pendulum("[[panel]]\nof = 'a'\nlabel = 'x'\nplace = [0, 0, 0.02, 0.02]"),
                      {"video.size=[16,16]"})},
      says("panel 1 has no room"));
}
