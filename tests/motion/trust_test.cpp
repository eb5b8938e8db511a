// Motion that is false is never called true.
#include "analysis/diagnosis.hpp"
#include "motion/grid_motion.hpp"
#include "physics/measures/step_trial.hpp"
#include "support/catch.hpp"
#include "support/references.hpp"
#include "support/scenes.hpp"

using namespace pendula;
using namespace pendula::test;

namespace {

const Context both_threads{2};

Diagnosis diagnosis_of(const Scene& scene) {
  return diagnose(scene, Motion(scene, both_threads), std::vector(scene.pendulums.size(), 0.004),
                  both_threads);
}

Scene single(const std::string& more, const std::vector<std::string>& settings = {}) {
  return scene_of("duration = 0.5\n[[pendulum]]\nlengths = [1]\nangles_deg = [30]\n" + more, settings);
}

}  // namespace

TEST_CASE("A faint fast drive leaves the swing as it is without one", "[long]") {
  const std::string drive = GENERATE("shake = { amplitude = [1e-7, 0], frequency_hz = 4000 }",
                                     "torque = { amplitude = 0.1, frequency_hz = 2000 }");
  const Scene free = single("");
  const Scene driven = single(drive);
  CHECK(Motion(driven, both_threads)[{}].coordinates_at(0.5)[0] ==
        Approx(Motion(free, both_threads)[{}].coordinates_at(0.5)[0]).margin(1e-5));
  CHECK(diagnosis_of(driven).warnings.empty());

  const Diagnosis coarse = diagnosis_of(single(drive, {"physics.step=0.001"}));
  CHECK(coarse.pendulums[0].true_until == 0);
  CHECK_THAT(coarse.warnings.at(0).text(), says("too long for the drive") && says("try step = "));
}

TEST_CASE("What no step can follow is refused without the trial's billion steps") {
  const auto [more, words] = GENERATE(table<std::string, std::string>(
      {{"masses = [1, 1e6]", "'masses'"},
       {"masses = [1, 1e6]\nstep = 0.001", "'masses'"},
       {"masses = [1e-9, 1]", "'masses'"},
       {"velocities_rad = [3e6, 0]", "velocities"},
       {"torque = { amplitude = 1, frequency_hz = 1e9 }", "'frequency_hz'"}}));
  // Progress is reported about once for each millisecond of stepping.
  int reports = 0;
  const Context counting{1, nullptr, [&](std::string_view, double, double) {
                           if (++reports > 3000) throw Cancelled();
                         }};
  CHECK_THROWS_WITH(Motion(scene_of(double_pendulum(more), {"pendulum.angles_deg=[120,150]"}), counting),
                    says("moves too fast") && says(words));
}

TEST_CASE("A motion that would need too many steps is refused before its step is found") {
  // The predictions report a few thousand times, and a trial of the step that it needs would 40,000 times.
  int reports = 0;
  const Context counting{1, nullptr, [&](std::string_view, double, double) {
                           if (++reports > 10'000) throw Cancelled();
                         }};
  const Scene scene =
      scene_of(double_pendulum("masses = [1, 1e6]"), {"pendulum.angles_deg=[45,0]", "duration=60"});
  CHECK_THROWS_WITH(Motion(scene, counting), says("limit of 1e+09 steps") && says("'masses'"));
}

TEST_CASE("A motion that goes on in stages has the bits and the horizon of one run") {
  const Stepping stepping{chain_system({{1, 1}, {1, 1}}), 0.002};
  const State start{2.1, 2.6, 0, 0};
  Integrator integrator(stepping, start);
  HorizonSearch search(stepping, start);
  for (const double end : {0.0, 0.7003, 3.0, 3.0, 9.11, 20.0}) {
    // So little memory makes it thin what it has kept.
    integrator.advance_to(end, 20'000, {});
    const Trajectory staged(stepping, std::make_shared<const Integration>(integrator.result()));
    const Trajectory whole(stepping, start, end);
    CHECK(integrator.result().states.size() * sizeof(double) <= 20'100);
    CHECK(staged.energy_error() == whole.energy_error());
    for (const double share : {0.0, 0.31, 0.77, 1.0})
      CHECK(staged.state_at(share * end) == whole.state_at(share * end));
    for (const double tolerance : {1e-3, 1e-7})
      CHECK(search.true_until(end, tolerance, {}) == true_until(stepping, start, end, tolerance));
  }
  CHECK(search.true_until(20, 1e-3, {}) < 20);
}

TEST_CASE("A motion cannot be sampled past its end") {
  const Trajectory trajectory({chain_system({{1}, {1}})}, {1, 0}, 2);
  CHECK(trajectory.state_at(std::nextafter(2.0, 3.0)) == trajectory.state_at(2));
  CHECK_THROWS_AS(trajectory.state_at(2.01), std::out_of_range);
  CHECK_THROWS_AS(trajectory.points_at(2.01), std::out_of_range);
}

TEST_CASE("A trial that would pass is not said to be bound to fail") {
  const double heavy = GENERATE(1, 30, 200);
  const Stepping stepping{chain_system({{1, 1}, {1, heavy}}), 0.001 / 32};
  const State start{2.1, 2.6, 0, 0};
  const Trial trial{2, 1e-5};
  REQUIRE(seconds_kept(stepping, start, trial) == 2);
  CHECK_FALSE(bound_to_fail(stepping, start, trial));
  CHECK(bound_to_fail({chain_system({{1, 1}, {1, 1e4 * heavy}}), 0.001 / 32}, start, trial));
}

TEST_CASE("A map's horizon is before nearly all of its cells go wrong, and not long before", "[long]") {
  const Scene scene = scene_of(double_pendulum("visible = false\n[[map]]\nkind = 'angles'\ncells = [16, 16]"),
                               {"duration=20", "pendulum.angles_deg=[0,0]"});
  const Diagnosis diagnosis = diagnosis_of(scene);
  CHECK(diagnosis.pendulums[0].true_until == 20);
  const double horizon = diagnosis.maps.at(0).true_until;
  REQUIRE(horizon < 16);
  GridCursor cells(
      {scene.grids[0], Stepping{scene.member({}).system, 0.001}, CrowdDemand(scene, Motion(scene, {})), {}});
  GridCursor finer({scene.grids[0],
                    Stepping{scene.member({}).system, 0.00025},
                    CrowdDemand(scene, Motion(scene, {})),
                    {}});
  const auto wrong_cells = [&](double time) {
    const std::vector<double> angles = cells.values_at(time, both_threads);
    const std::vector<double> truth = finer.values_at(time, both_threads);
    int wrong = 0;
    for (std::size_t i = 1; i < angles.size(); i += 2) wrong += std::abs(angles[i] - truth[i]) > 0.01 ? 1 : 0;
    return wrong;
  };
  CHECK(wrong_cells(horizon) <= 8);
  CHECK(wrong_cells(horizon + 4) > 8);
}

TEST_CASE("A flip map is judged only up to each flip, and a long step for any map is warned of") {
  const auto diagnosis = [](const std::string& kind, const std::string& step) {
    return diagnosis_of(
        scene_of(double_pendulum("[[map]]\ncells = [4, 4]\nx_range = [150, 170]\ny_range = [150, 170]"),
                 {"duration=12", "pendulum.angles_deg=[1,1]", "map.kind=" + kind, "physics.step=" + step}));
  };
  CHECK(diagnosis("flip", "0.004").maps[0].true_until > diagnosis("angles", "0.004").maps[0].true_until);
  CHECK_THAT(diagnosis("angles", "0.03").warnings.at(0).text(), says("map 1 has a large energy error"));
}

TEST_CASE("A steady spin-up is not called chaos", "[long]") {
  std::vector<Diagnostic> warnings;
  const Lyapunov found =
      lyapunov_of(single("torque = { amplitude = 12, frequency_hz = 0 }"), 0, warnings, both_threads);
  CHECK(std::abs(found.exponent) < 0.02);
  CHECK_THAT(warnings.at(0).text(), says("outruns a step"));
}

TEST_CASE("Without gravity a link turns steadily, or as its torque makes it") {
  const std::string method = GENERATE("rk4", "exact");
  const auto [more, turned] = GENERATE(table<std::string, double>(
      {{"", 0}, {"velocities_rad = [3]", 1.5}, {"torque = { amplitude = 8, frequency_hz = 0 }", 1}}));
  const Scene scene = single(more, {"physics.gravity=0", "physics.method=" + method});
  CHECK(Motion(scene, both_threads)[{}].coordinates_at(0.5)[0] == Approx(pi / 6 + turned).epsilon(1e-12));
  const Diagnosis diagnosis = diagnosis_of(scene);
  CHECK(diagnosis.warnings.empty());
  CHECK(diagnosis.pendulums[0].true_until == 0.5);
  CHECK(diagnosis.pendulums[0].energy_error < 1e-12);
}

TEST_CASE("A pendulum with its own step moves the same in any company") {
  const std::string tiny = "[[pendulum]]\nlengths = [0.01, 0.01]\nangles_deg = [120, 150]\nvisible = false\n";
  const auto ending = [](const std::string& more) {
    const Scene scene = scene_of(double_pendulum(more));
    return Motion(scene, both_threads)[{}].state_at(4);
  };
  CHECK(ending(tiny) != ending(""));
  CHECK(ending("step = 0.001\n" + tiny) == ending(""));
  CHECK(ending(tiny + "step = 0.0001") == ending(""));
  CHECK(scene_of(double_pendulum("step = 0.002\n[[pendulum]]\nlike = 'a'")).pendulums[1].step == 0.002);
}
