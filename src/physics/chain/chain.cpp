#include "physics/chain/chain.hpp"

#include <algorithm>
#include <numeric>

#include "expressions/trig.hpp"

namespace pendula {

double Chain::reach() const {
  return std::accumulate(lengths.begin(), lengths.end(), norm(forces.get<Shake>().amplitude));
}

std::vector<Vec2> joints(const Chain& chain, std::span<const double> theta, double time) {
  std::vector<Vec2> points(chain.links() + 1);
  for_each_joint(chain, theta.data(), time, [&](std::size_t index, Vec2 place) { points[index] = place; });
  return points;
}

std::vector<Vec2> joint_velocities(const Chain& chain, std::span<const double> state, double time) {
  std::vector<Vec2> velocities(chain.links() + 1);
  const auto& shake = chain.forces.get<Shake>();
  velocities[0] = -shake.rate * sin_cos(shake.angle_at(time)).sin * shake.amplitude;
  for (std::size_t i = 0; i < chain.links(); ++i) {
    const auto [sin, cos] = sin_cos(state[i]);
    velocities[i + 1] = velocities[i] + chain.lengths[i] * state[chain.links() + i] * Vec2{cos, sin};
  }
  return velocities;
}

}  // namespace pendula
