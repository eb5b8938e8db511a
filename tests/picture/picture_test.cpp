#include "picture/picture.hpp"

#include <numbers>
#include <set>

#include "analysis/growth.hpp"
#include "analysis/section.hpp"
#include "elements/element_kinds.hpp"
#include "physics/chain/chain_system.hpp"
#include "picture/stage/viewport.hpp"
#include "picture/ticks.hpp"
#include "support/pictures.hpp"

using namespace pendula;
using namespace pendula::test;
using std::numbers::pi;

namespace {

std::vector<std::string> labels(const Range& range, Scale scale, double most) {
  std::vector<std::string> all;
  for (const Tick& tick : ticks(range, scale, most)) all.push_back(tick.label);
  return all;
}

}  // namespace

TEST_CASE("The default look has the fixed sizes and order") {
  const Staged staged{released("double")};
  const DisplayList list = staged.at(3);
  REQUIRE(list.size() == 7);
  CHECK(bounds_of(list[0]).width() == Approx(864).margin(1));
  CHECK(bounds_of(list[0]).top == Approx(67.5));
  CHECK(bounds_of(list[0]).center().x == Approx(960));
  CHECK(bounds_of(list[1]).width() == Approx(21.6));
  CHECK(bounds_of(list[1]).center().y == Approx(540 + 0.5 * 135));
  CHECK(std::get<Ribbon>(list[2].shape).width == 4.05);
  CHECK(list[2].color == Color::from_hex(0x83C167).faded(0.8));
  CHECK(std::get<Figure>(list[3].shape).width == 4.05);
  CHECK(list[4].color == Color::from_hex(0x888888));
  CHECK(list[5].color == Color::from_hex(0x58C4DD));
}

TEST_CASE("The trail is within a quarter of a pixel of the true path at every time, and meets its bob") {
  const std::string size = GENERATE("[1920,1080]", "[3840,2160]");
  const Staged staged{released("triple", {"duration=12", "video.fps=2", "video.size=" + size})};
  const DisplayList list = staged.at(7.5);
  const Ribbon& ribbon = first_ribbon(list);
  double worst = 0;
  for (int i = 0; i < 40'000; ++i) {
    const double time = i * 0.0003;
    const Point truth = flat(staged.scene.pendulums[0].pivot + staged.motion[{}].points_at(time)[3]);
    worst = std::max(worst, ribbon.transform.scale * length(point_at(*ribbon.curve, time) - truth));
  }
  CHECK(worst < 0.25);
  CHECK(length(ribbon.transform(point_at(*ribbon.curve, ribbon.now)) - bounds_of(list.back()).center()) <
        0.25);
}

TEST_CASE("With no camera all stays in the frame, clear of the title, and undistorted") {
  const std::string size = GENERATE("[1920,1080]", "[700,700]", "[540,960]");
  const std::string angles = GENERATE("[179,170]", "[10,-30]", "[80,100]");
  const Staged staged{scene_of(
      double_pendulum(
          "[title]\ntext = \"A rather long title that cannot stay on one line in a narrow frame, joy\""),
      {"video.size=" + size, "pendulum.angles_deg=" + angles, "pendulum.lengths=[1,0.5]",
       "pendulum.pivot=[3,4]", "duration=20"})};
  const Box title = bounds_of(staged.at(0)[0]);
  const Box frame{0, 0, 1.0 * staged.scene.video.size.width, 1.0 * staged.scene.video.size.height};
  CHECK(holds(frame, title));
  Box swept;
  for (int i = 1; i <= 400; ++i) {
    const DisplayList list = staged.at(i * 0.05);
    const Point pivot = bounds_of(list[1]).center();
    const Point first = bounds_of(list[5]).center();
    REQUIRE(length(first - pivot) == Approx(2 * length(bounds_of(list[6]).center() - first)));
    for (const int bob : {1, 5, 6}) swept.include(bounds_of(list[bob]));
  }
  CHECK(holds({0, title.bottom, frame.right, frame.bottom}, swept));
  CHECK(std::max(swept.width() / frame.width(), swept.height() / frame.height()) > 0.6);
}

TEST_CASE("Title, panels, plots and captions never overlap") {
  const std::string size = GENERATE("[1920,1080]", "[1080,1080]", "[1080,1920]");
  const std::string name =
      GENERATE("butterfly", "single-comparison", "period-doubling", "calm-and-chaos", "kapitza");
  const Staged staged{released(name, {"video.size=" + size, "physics.step=0.002"})};
  CAPTURE(size, name);
  for (const double share : {0.15, 0.95}) {
    // Text and axes are unclipped figures, and each panel and plot clips to its own area.
    std::vector<Box> words;
    std::set<Box> areas;
    for (const Item& item : staged.at(share * staged.scene.duration)) {
      if (item.clip != everywhere) {
        areas.insert(item.clip);
      } else if (std::get<Figure>(item.shape).offset != Point{} &&
                 std::get<Figure>(item.shape).path->verbs().size() > 8) {
        words.push_back(bounds_of(item));
      }
    }
    CHECK(areas.size() == staged.scene.all<Panel>().size() + staged.scene.all<Plot>().size());
    for (const Box& area : areas)
      CHECK(std::ranges::count_if(areas, [&](const Box& other) { return !area.within(other).empty(); }) == 1);
    int within_areas = 0;
    for (const Box& word : words) {
      CHECK(holds({0, 0, 1.0 * staged.scene.video.size.width, 1.0 * staged.scene.video.size.height}, word));
      CHECK(std::ranges::count_if(words, [&](const Box& other) { return !word.within(other).empty(); }) == 1);
      within_areas += static_cast<int>(
          std::ranges::count_if(areas, [&](const Box& area) { return !word.within(area).empty(); }));
    }
    CHECK(within_areas == (share > 0.5 ? static_cast<int>(staged.scene.all<Marker>().size()) : 0));
  }
}

TEST_CASE("The camera follows a bob, and eases its zoom") {
  const Staged staged{scene_of(
      double_pendulum("[camera]\nfollow = \"a\"\nheight = 4\n[[camera.move]]\nat = 1\nease = 2\nzoom = 4"))};
  for (const auto& [time, scale] : std::map<double, double>{{0.5, 270}, {2, 540}, {3.5, 1080}}) {
    const DisplayList list = staged.at(time);
    CHECK(length(bounds_of(list.back()).center() - Point{960, 540}) < 1e-6);
    CHECK(first_ribbon(list).transform.scale == Approx(scale));
  }
}

TEST_CASE("A caption can wait for the parting, through a pause") {
  const Staged staged{released("short")};
  const double parting = staged.motion.parting(staged.scene.pairs.at(0)).value();
  const Schedule& schedule = staged.picture.schedule(staged.scene.all<Caption>().at(1).element);
  CHECK(schedule.timing.from == Approx(parting + 2));
  const auto presence = [&](double time) { return schedule.at({time, 0, {}}); };
  CHECK_FALSE(presence(parting + 1.9).visible());
  CHECK(presence(parting + 2.25).opacity == Approx(0.5));
  CHECK(presence(16).opacity == 1);
  CHECK_THAT(released("short", {"duration=3"}).warnings.at(0).text(), says("do not part"));
}

TEST_CASE("A readout's digits keep their places") {
  const Staged staged{scene_of(double_pendulum("[[readout]]"), {"duration=20"})};
  const auto places = [&](double time) {
    std::vector<double> xs;
    const DisplayList list = staged.at(time);
    for (auto item = list.end() - 7; item != list.end(); ++item)
      xs.push_back(std::get<Figure>(item->shape).offset.x);
    return xs;
  };
  CHECK(places(11.11) == places(18.08));
}

TEST_CASE("A plot wraps into the range that it is given") {
  const Staged staged{scene_of(
      double_pendulum("visible = false\n[[plot]]\nkind = 'phase'\nx = 'theta1_deg'\nx_range = [0, 360]"))};
  const DisplayList list = staged.at(4);
  const Box area = std::ranges::find_if(list, [](const Item& item) { return item.clip != everywhere; })->clip;
  Box drawn;
  for (const Vertex& vertex : *first_ribbon(list).curve) drawn.include(vertex.at);
  CHECK(drawn.left == Approx(area.left));
  CHECK(drawn.right == Approx(area.right));
}

TEST_CASE("A marker at the very end shows in the hold, and a mark is found a turn away") {
  const std::string plot = "[[plot]]\nkind = 'time'\n[[marker]]\nsim_at = 4\ncolor = 'pure_red'\nlabel = 'x'";
  CHECK(std::ranges::count(Staged{scene_of(double_pendulum(plot))}.at(4), Color{1, 0, 0}, &Item::color) == 1);
  CHECK(Staged{scene_of(double_pendulum("[[map]]\nmark = 'a'"), {"pendulum.angles_deg=[200,0]"})}
            .picture.warnings()
            .empty());
}

TEST_CASE("A trail waits under another only if that one hides it") {
  const auto start_with = [](const std::string& setting) {
    const Staged staged{released("butterfly", {"physics.step=0.001", setting})};
    return first_ribbon(staged.at(1)).curve->front().time;
  };
  CHECK(start_with("hold=0") == Approx(15.4).margin(0.4));
  CHECK(start_with("pendulum.b.trail.opacity=0") == 0);
}

TEST_CASE("Every kind of element has an identity, and bounds that follow its timing") {
  const Staged staged{scene_of(
      double_pendulum("label = 'A'"),
      {"title.text=T", "caption=[{text='1', to=1}, {text='2', from=1, position=[0.25, 0.5]}]", "readout=[{}]",
       "plot.kind=time", "marker.sim_at=1", "map.cells=[2,2]", "annotation.kind=mass"})};
  const DisplayList list = staged.at(3);
  std::map<std::string, Box> boxes;
  for (const Element& element : staged.scene.elements)
    boxes[std::string(element.kind) + std::to_string(element.number)] = bounds_of(element, list);
  REQUIRE(boxes.size() == 10);
  for (const auto& entry : boxes) {
    CAPTURE(entry.first);
    CHECK(entry.second.empty() == (entry.first == "caption1"));
  }
  CHECK(boxes["caption2"].center().x == Approx(480));
  CHECK(holds(boxes["plot1"].grown(2), boxes["marker1"]));
  CHECK(boxes["map1"].within(boxes["plot1"]).empty());
}

TEST_CASE("Ticks are round") {
  using Labels = std::vector<std::string>;
  CHECK(labels({-0.23, 0.61}, Scale::linear, 5) == Labels{"−0.2", "0", "0.2", "0.4", "0.6"});
  CHECK(labels({-45, 40}, Scale::linear, 2) == Labels{"−40", "−20", "0", "20", "40"});
  CHECK(labels({-pi, pi}, Scale::radians, 5) == Labels{"−𝜋", "−𝜋/2", "0", "𝜋/2", "𝜋"});
  CHECK(labels({0, 40}, Scale::radians, 3) == Labels{"0", "5𝜋", "10𝜋"});
  CHECK(labels({-180, 180}, Scale::degrees, 5) == Labels{"−180", "−90", "0", "90", "180"});
  CHECK(labels({-6, 0.5}, Scale::decades, 3) == Labels{"10⁻⁶", "10⁻³", "1"});
}

TEST_CASE("A curve breaks cleanly where it wraps") {
  const Curve curve = wrapped({{{8, 1}, 0, true}, {{12, 5}, 4}}, {0, 0}, {10, 0});
  REQUIRE(curve.size() == 4);
  CHECK((curve[1].at == Point{10, 3} && !curve[1].jump && curve[1].time == 2));
  CHECK((curve[2].at == Point{0, 3} && curve[2].jump && curve[2].time == 2));
  CHECK(curve[3].at == Point{2, 5});
}

TEST_CASE("A Poincaré section of one link has a dot each period") {
  const SystemPtr system = chain_system({{1}, {1}, 4 * pi * pi});
  const std::vector<double> times =
      section_times(Trajectory({system}, {0.001, 0}, 3), moment_quantities(system->structure())[0],
                    Crossing::positive_rate, 0, 3);
  REQUIRE(times.size() == 3);
  for (int i = 0; i < 3; ++i) CHECK(times[i] == Approx(i + 0.75));
}

TEST_CASE("The fitted slope of a fall from upright is its known rate") {
  const Scene scene = scene_of(double_pendulum("[[pendulum]]\nlike = \"a\"\nnudge_rad = [1e-10]"),
                               {"pendulum.a.lengths=[1]", "pendulum.a.angles_rad=[pi]", "duration=10"});
  CHECK(fit_growth(Motion(scene, {}), scene.pairs.at(0), 1).value().rate ==
        Approx(std::sqrt(9.80665)).epsilon(0.002));
}
