#include "motion/motion.hpp"

#include "analysis/diagnosis.hpp"
#include "files/files.hpp"
#include "motion/exact_motion.hpp"
#include "motion/first_times.hpp"
#include "motion/grid_motion.hpp"
#include "motion/step_search.hpp"
#include "physics/measures/step_trial.hpp"
#include "support/catch.hpp"
#include "support/fresh_cache.hpp"
#include "support/references.hpp"
#include "support/scenes.hpp"

using namespace pendula;
using namespace pendula::test;

namespace {

const Context two_threads{2};

std::vector<Diagnostic> warnings_of(const Scene& scene) {
  return diagnose(scene, Motion(scene, two_threads), std::vector(scene.pendulums.size(), 0.004), two_threads)
      .warnings;
}

}  // namespace

TEST_CASE("The automatic step is the longest halving that keeps the energy, whatever the duration") {
  CHECK(Motion(scene_of(double_pendulum()), two_threads).steps().usual == 0.001);
  const Scene tiny = scene_of(double_pendulum(), {"pendulum.lengths=[0.001,0.001]", "duration=10"});
  const Motion motion(tiny, two_threads);
  CHECK(motion[{}].energy_error() < 1e-5);
  CHECK(seconds_kept({tiny.member({}).system, 2 * motion.steps().usual}, tiny.member({}).start, {10, 1e-5}) <
        10);
  CHECK(Motion(scene_of(double_pendulum(), {"pendulum.lengths=[0.001,0.001]", "duration=0.1"}), two_threads)
            .steps()
            .usual == motion.steps().usual);
}

TEST_CASE("The automatic step is that of the fastest member, wherever it stands", "[threads]") {
  const auto step_for = [](const std::string& lengths, const Context& context) {
    return choose_steps(scene_of("duration = 1\n[[pendulum]]\nlengths = [1]\nangles_deg = [120]\n"
                                 "sweep = { vary = 'length1', values = " +
                                 lengths + " }"),
                        context)
        .usual;
  };
  const FreshCache cache;
  const double step = step_for("[0.002, 0.002]", {});
  CHECK(step < 0.001);
  CHECK(step_for(GENERATE("[0.002, 1, 1]", "[1, 0.002, 1]", "[1, 1, 0.002]"), two_threads) == step);
}

TEST_CASE("A step that is too long is a warning, and then an error that suggests one") {
  CHECK_THAT(warnings_of(scene_of(double_pendulum(), {"physics.step=0.07"})).at(0).text(),
             says("large energy error"));
  CHECK_THROWS_WITH(Motion(scene_of(double_pendulum(), {"physics.step=0.5", "duration=60"}), two_threads),
                    says("try step = 0.001"));
}

TEST_CASE("The butterfly pair parts when the reference says") {
  const Scene scene = released("butterfly", {"physics.step=0.001"});
  const Motion motion(scene, two_threads);
  const Pair pair = scene.pairs.at(0);
  CHECK(motion.separation(pair)(15.1) < 0.01);
  CHECK(motion.separation(pair)(15.2) > 0.01);
  CHECK(motion.separation(pair)(16.7) > 0.1);
  CHECK(motion.parting(pair).value() == Approx(15.7).margin(0.1));
  CHECK(motion.separation(pair)(motion.parting(pair).value()) == Approx(0.05).epsilon(1e-4));
}

TEST_CASE("A comparison that would show only numerical error is warned of") {
  const auto nudged = [](const std::string& nudge) {
    return warnings_of(scene_of(double_pendulum("[[pendulum]]\nlike = \"a\"\nnudge_rad = [0, " + nudge + "]"),
                                {"duration=40"}));
  };
  CHECK(nudged("1e-4").empty());
  CHECK_THAT(nudged("1e-13").at(0).text(), says("numerical error"));
  CHECK_THAT(nudged("1e-20").at(0).text(), says("too small to exist in a double"));
}

TEST_CASE("A sweep's horizon is that of its most chaotic member") {
  const Scene scene =
      scene_of(double_pendulum("sweep = { vary = 'theta1_deg', values = [5, 10, 15, 20, 170, 25] }"),
               {"pendulum.angles_deg=[0,0]", "duration=40"});
  CHECK(diagnose(scene, Motion(scene, two_threads), {0.004}, two_threads).pendulums[0].true_until < 35);
}

TEST_CASE("A crowd's member moves as it would alone, in any order of times", "[threads]") {
  const Scene scene = scene_of(double_pendulum(
      "[pendulum.ensemble]\ncount = 1100\nspread_deg = [5, -2]\n[[playback]]\nat = 2\nsim_from = 1"));
  const Pendulum& pendulum = scene.pendulums[0];
  CHECK(pendulum.ensemble->start_of(1099, pendulum.system())[0] == Approx(125 * pi / 180));
  CrowdCursor crowd(crowd_of(scene, Motion(scene, {}), 0, {}), {});
  for (const double time : {0.0, 0.5004, 0.5006, 2.0, 1.0, 0.9999, 0.01, 3.0, 1.2345}) {
    crowd.seek(time, two_threads);
    for (const int member : {0, 511, 512, 1099}) {
      const State alone =
          Trajectory({pendulum.members[0].system}, pendulum.ensemble->start_of(member, pendulum.system()), 3)
              .state_at(time);
      CHECK(crowd.state(member) == alone);
      CHECK(crowd.coordinates(member / Crowd::block_size)[member % Crowd::block_size] == alone[0]);
    }
  }
}

TEST_CASE("No start inside the energy boundary flips, with the shortcut off") {
  const auto [kind, weight, bound] =
      GENERATE(table<std::string, double, double>({{"point", 2, 1}, {"rod", 3, 2}}));
  const Scene scene = scene_of(double_pendulum("[[map]]\ncells = [24, 24]"), {"pendulum.links=" + kind});
  const Stepping stepping{scene.member({}).system, 0.004};
  const auto start_of = [&](std::size_t cell) { return scene.grids[0].start_of(cell); };
  const std::vector<double> times =
      first_times({stepping, 576, start_of, {}, {}, false}, 12, {}, two_threads);
  CHECK(times == first_times({stepping, 576, start_of}, 12, {}, two_threads));
  const Energetics& energetics = *stepping.system->energetics();
  int flips_near_boundary = 0;
  for (std::size_t cell = 0; cell < times.size(); ++cell) {
    const State start = start_of(cell);
    const double margin = weight * std::cos(start[0]) + std::cos(start[1]) - bound;
    CHECK((margin > 0) == (energetics.energy(start, 0).total() < energetics.turning_energy()));
    if (margin > 0) CHECK(std::isinf(times[cell]));
    if (std::isinf(times[cell])) continue;
    flips_near_boundary += margin > -0.6 ? 1 : 0;
    const std::vector<double> angles = Trajectory(stepping, start, times[cell]).coordinates_at(times[cell]);
    CHECK(std::max(std::abs(angles[0]), std::abs(angles[1])) == Approx(pi).margin(0.005));
  }
  CHECK(flips_near_boundary > 0);
}

TEST_CASE("Maps of angles and divergence hold each cell's own motion") {
  const Scene scene = scene_of(
      double_pendulum("[[map]]\nkind = \"angles\"\ncells = [30, 20]\ny = \"omega2_rad\"\ny_range = [-4, 4]\n"
                      "[[map]]\nkind = \"divergence\"\ncells = [30, 20]"));
  const auto motion_from = [&](const State& start) {
    return Trajectory({scene.member({}).system}, start, 1);
  };
  const State start = scene.grids[0].start_of(31);
  CHECK(start[0] == Approx((-180 + 1.5 * 12) * pi / 180));
  CHECK(start[3] == Approx(4 - 1.5 * 0.4));
  CHECK(GridCursor({scene.grids[0],
                    Stepping{scene.member({}).system, 0.001},
                    CrowdDemand(scene, Motion(scene, {})),
                    {}})
            .values_at(1, two_threads)[2 * 31 + 1] == motion_from(start).coordinates_at(1)[1]);
  State other = scene.grids[1].start_of(590);
  const Vec3 tip = motion_from(other).points_at(1)[2];
  other[1] += divergence_map().nudges[1];
  CHECK(GridCursor({scene.grids[1],
                    Stepping{scene.member({}).system, 0.001},
                    CrowdDemand(scene, Motion(scene, {})),
                    {}})
            .values_at(1, two_threads)[590] == Approx(norm(tip - motion_from(other).points_at(1)[2])));
}

TEST_CASE("The exact method is true long after RK4 is not") {
  const FreshCache cache;
  const auto [name, until] = GENERATE(table<std::string, double>({{"double", 30}, {"triple", 8}}));
  const Scene scene = released(name, {"duration=" + std::to_string(until), "physics.method=exact"});
  const Motion motion(scene, two_threads);
  CHECK(angle_error(motion[{}], name, until) < 1e-9);
  CHECK(angle_error(Trajectory({reference(name).system()}, reference(name).start, until), name, until) >
        1e-2);
  // Between its samples too.
  const Stepping off_grid{reference(name).system(), 0.01237};
  const Trajectory direct = taylor_trajectory(off_grid, reference(name).start, 4, {90, 70});
  for (int k = 0; k < 320; ++k)
    CHECK(largest_difference(motion[{}].coordinates_at(k * 0.01237), direct.coordinates_at(k * 0.01237)) <
          1e-7);
}

TEST_CASE("Too few bits are found out, and raised") {
  const Reference pendulum = reference("triple");
  const Stepping grid{pendulum.system(), 0.01};
  REQUIRE(angle_error(taylor_trajectory(grid, pendulum.start, 5, {16, 16}), "triple", 5) > 1e-6);
  CHECK(angle_error(
            Trajectory(grid, std::make_shared<const Integration>(integration_of(
                                 grid, verified_states(grid, pendulum.start, 5, {16, 16}, two_threads)))),
            "triple", 5) < 1e-9);
}

TEST_CASE("An exact motion that would take hours says so first") {
  const FreshCache cache;
  std::atomic<bool> stop = false;
  std::string notice;
  const Context context{
      2, &stop, {}, [&](const Diagnostic& note) { stop = !(notice = note.text()).empty(); }};
  const std::string setting = GENERATE("duration=600", "pendulum.ensemble={count=100, spread_deg=[1,0,0]}");
  CHECK_THROWS_AS(Motion(released("triple", {"duration=120", setting, "physics.method=exact"}), context),
                  Cancelled);
  CHECK_THAT(notice, says("hours"));
}

TEST_CASE("Restyling an exact scene computes nothing, and a damaged cache entry is computed again") {
  const FreshCache cache;
  const auto solves = [](const std::string& setting) {
    std::atomic<bool> solved = false;
    const Context context{1, nullptr, [&](std::string_view task, double, double) {
                            solved = solved || task == "solving exactly";
                          }};
    const Scene scene = scene_of(double_pendulum(), {"physics.method=exact", "duration=1", setting});
    CHECK(Motion(scene, context)[{}].energy_error() < 1e-12);
    return solved.load();
  };
  CHECK(solves("title.text=one"));
  CHECK_FALSE(solves("pendulum.color=red"));
  CHECK_FALSE(solves("physics.step=0.01"));
  const fs::path entry = fs::directory_iterator(cache.folder.path() / "pendula" / "exact")->path();
  std::string bytes = read_file(entry);
  bytes[bytes.size() / 2] ^= 1;
  for (const std::string& damaged : {bytes, bytes.substr(0, 5)}) {
    write_file(entry, damaged);
    CHECK(solves("title.text=one"));
  }
  CHECK(solves("pendulum.masses=[1,2]"));
}
