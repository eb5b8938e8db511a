#include "data/arc.hpp"

#include <cmath>
#include <random>
#include <vector>

#include "support/catch.hpp"

namespace pendula {

namespace {

/// A bob at 600 from its pivot, tracked with noise.
Arc arc_of_swing(ArcCenter pivot, double amplitude, double noise, unsigned seed) {
  std::mt19937 random(seed);
  std::normal_distribution<double> error(0, noise);
  std::vector<double> angles;
  std::vector<double> distances;
  for (int row = 0; row < 300; ++row) {
    const double theta = amplitude * std::cos(row / 9.0);
    const double x = pivot.x + 600 * std::sin(theta) + error(random);
    const double y = pivot.y - 600 * std::cos(theta) + error(random);
    angles.push_back(std::atan2(x, -y));
    distances.push_back(std::hypot(x, y));
  }
  return arc_through(angles, distances);
}

}  // namespace

TEST_CASE("Noise never makes a swing round the origin look as if it had another pivot") {
  for (const double amplitude : {0.0, 0.003, 0.02, 0.1, 0.3, 1.5}) {
    for (const double noise : {0.1, 1.0, 5.0, 20.0}) {
      CAPTURE(amplitude, noise);
      for (unsigned seed = 0; seed < 20; ++seed)
        REQUIRE_FALSE(arc_of_swing({}, amplitude, noise, seed).off_origin);
    }
  }
}

TEST_CASE("A pivot off the origin is found, however far off it is") {
  for (const ArcCenter pivot : {ArcCenter{15, 0}, {0, -40}, {960, -100}, {-3000, 2000}}) {
    const ArcCenter found = arc_of_swing(pivot, 0.5, 0.5, 1).center.value();
    CHECK(std::hypot(found.x - pivot.x, found.y - pivot.y) < 3);
  }
}

TEST_CASE("An arc that is too short to show its pivot still shows that this is not the origin") {
  const Arc arc = arc_of_swing({960, -100}, 0.05, 1, 1);
  CHECK(arc.off_origin);
  CHECK_FALSE(arc.center);
}

}  // namespace pendula
