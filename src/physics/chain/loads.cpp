#include "physics/chain/loads.hpp"

#include "expressions/trig.hpp"

namespace pendula {

std::vector<Loads> loads(const Chain& chain, const State& state, const std::vector<double>& alpha,
                         double time, Vec2 pull) {
  const std::vector<Vec2> places = joints(chain, state, time);
  const std::vector<Vec2> velocities = joint_velocities(chain, state, time);
  const double shake_rate = chain.forces.get<Shake>().rate;
  Vec2 hinge_acceleration = -shake_rate * shake_rate * places[0];
  std::vector<Loads> all(chain.links());
  for (std::size_t i = 0; i < all.size(); ++i) {
    const double omega = state[chain.links() + i];
    const Vec2 arm = places[i + 1] - places[i];
    const Vec2 relative = alpha[i] * Vec2{-arm.y, arm.x} - omega * omega * arm;
    const double share = chain.center_share(i);
    all[i].center = places[i] + share * arm;
    all[i].mass = chain.masses[i];
    all[i].acceleration = hinge_acceleration + share * relative;
    hinge_acceleration = hinge_acceleration + relative;
    const Body body{i,
                    chain.masses[i],
                    all[i].center.xy() - places[0],
                    velocities[i] + share * (velocities[i + 1] - velocities[i]) - velocities[0],
                    state[i],
                    omega};
    chain.forces.for_each([&]<class F>(const F& force, std::size_t) {
      if constexpr (requires { force.pull(body); }) {
        Vec2& sum = F::effect == Effect::dissipates ? all[i].drag : all[i].weight;
        sum = sum + force.pull(body);
      }
    });
  }
  Vec2 joint_force = -1 * pull;
  for (std::size_t i = all.size(); i-- > 0;) {
    joint_force = joint_force + chain.masses[i] * all[i].acceleration.xy() - all[i].weight - all[i].drag;
    all[i].tension = dot(joint_force, places[i] - places[i + 1]) / chain.lengths[i];
  }
  return all;
}

}  // namespace pendula
