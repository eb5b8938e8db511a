#include "physics/chain.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "physics/trig.hpp"

namespace pendula {

double norm(Vec2 v) { return std::sqrt(v.x * v.x + v.y * v.y); }

double Chain::reach() const { return std::accumulate(lengths.begin(), lengths.end(), norm(shake.amplitude)); }

double Chain::drive_frequency() const {
  return std::max(torque.amplitude != 0 ? torque.frequency : 0,
                  shake.amplitude != Vec2{} ? shake.frequency : 0);
}

Forcing<double> forcing_at(const Chain& chain, double time) {
  if (!chain.driven()) return {0, 0, 0};
  return forcing_of(chain, sin_cos(chain.torque.frequency * time).cos,
                    sin_cos(chain.shake.frequency * time).cos);
}

std::vector<Vec2> joints(const Chain& chain, const std::vector<double>& theta, double time) {
  std::vector<Vec2> points(chain.links() + 1);
  if (chain.driven()) points[0] = sin_cos(chain.shake.frequency * time).cos * chain.shake.amplitude;
  for (std::size_t i = 0; i < chain.links(); ++i) {
    const auto [sin, cos] = sin_cos(theta[i]);
    points[i + 1] = points[i] + chain.lengths[i] * Vec2{sin, -cos};
  }
  return points;
}

std::vector<Vec2> joint_velocities(const Chain& chain, const State& state, double time) {
  std::vector<Vec2> velocities(chain.links() + 1);
  velocities[0] = -chain.shake.frequency * sin_cos(chain.shake.frequency * time).sin * chain.shake.amplitude;
  for (std::size_t i = 0; i < chain.links(); ++i) {
    const auto [sin, cos] = sin_cos(state.theta[i]);
    velocities[i + 1] = velocities[i] + chain.lengths[i] * state.omega[i] * Vec2{cos, sin};
  }
  return velocities;
}

}  // namespace pendula
