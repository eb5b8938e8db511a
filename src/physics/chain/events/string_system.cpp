#include "physics/chain/events/string_system.hpp"

#include <algorithm>
#include "base/error.hpp"
#include "physics/chain/chain_system.hpp"
#include "physics/chain/events/chain_mechanism.hpp"
#include "physics/chain/events/string_mechanism.hpp"
#include "physics/wrapper.hpp"

namespace pendula {
namespace {

/// A state with no memory is that of a taut string, and is left to the chain.
class StringSystem final : public Wrapper, public Energetics, public Bodies {
 public:
  explicit StringSystem(SystemPtr chain) : Wrapper(std::move(chain)) {
    if (chain_.has_bodies())
      throw InputError("a string has no mass of its own, so it cannot have 'centers' or 'inertias'");
  }

  [[nodiscard]] std::string key() const override { return alone().key(); }

  void place(const double* coordinates, double time, Vec3* points) const override {
    points[0] = pivot_motion(chain_, time).place;
    points[1] = points[0] + StringState(chain_, coordinates).place;
  }
  [[nodiscard]] std::vector<Vec3> velocities(const State& state, double time) const override {
    if (is_start(state)) return alone().velocities(state, time);
    const Vec3 pivot = pivot_motion(chain_, time).velocity;
    return {pivot, pivot + StringState(chain_, state.data()).speed};
  }
  void pose_rows(const StateRows& rows, BobPose* poses) const override {
    State own(StringState::layout_of(chain_).regime(1));
    for (std::size_t member = 0; member < rows.count; ++member) {
      for (std::size_t i = 0; i < own.size(); ++i) own[i] = rows.values[i * rows.stride + member];
      const Chain& chain = rows.systems.size() > 1 ? *chain_of(rows.system_of(member)) : chain_;
      const StringState now(chain, own.data());
      const Vec3 pivot = pivot_motion(chain, rows.time).place;
      poses[member] = {pivot + now.hinge, pivot + now.place, pivot + now.place};
    }
  }
  [[nodiscard]] std::optional<StringPath> string_path(std::span<const double> state,
                                                      double time) const override {
    if (is_start(state)) return std::nullopt;
    const StringState now(chain_, state.data());
    StringPath path{{pivot_motion(chain_, time).place}, now.length};
    for (std::size_t i = 0; i < now.wraps; ++i)
      path.corners.emplace_back(StringState::peg_of(chain_, state.data(), i));
    return path;
  }

  [[nodiscard]] std::unique_ptr<Mechanism> mechanism() const override { return string_mechanism(chain_); }
  [[nodiscard]] std::vector<NormalMode> normal_modes() const override {
    return chain_.pegs.empty() ? alone().normal_modes() : std::vector<NormalMode>();
  }
  [[nodiscard]] const RigidLinks* rigid_links() const override { return nullptr; }

  [[nodiscard]] const Energetics* energetics() const override { return this; }
  [[nodiscard]] Energy energy(std::span<const double> state, double time) const override {
    if (is_start(state)) return taut().energy(state, time);
    const StringState now(chain_, state.data());
    return {chain_.masses[0] / 2 * dot(now.speed, now.speed), weight() * now.place.y};
  }
  [[nodiscard]] std::vector<double> momenta(const State& state, double time) const override {
    if (is_start(state)) return taut().momenta(state, time);
    const StringState now(chain_, state.data());
    return {chain_.masses[0] * now.distance * now.distance * now.omega};
  }
  [[nodiscard]] bool conservative() const override { return taut().conservative(); }
  [[nodiscard]] double power(std::span<const double> state, double time) const override {
    return taut().power(state, time);
  }
  [[nodiscard]] double energy_scale() const override { return taut().energy_scale(); }
  [[nodiscard]] double resting_potential() const override { return taut().resting_potential(); }
  [[nodiscard]] double weight() const override { return taut().weight(); }

  [[nodiscard]] const Bodies* bodies() const override { return this; }
  [[nodiscard]] bool knows_tensions() const override { return true; }
  [[nodiscard]] std::vector<Loads> loads(const State& state, const Rates& rates, double time) const override {
    if (is_start(state)) return alone().bodies()->loads(state, rates, time);
    const StringState now(chain_, state.data());
    const Mechanism::Tip pivot = pivot_motion(chain_, time);
    const double mass = chain_.masses[0];
    Loads own{.center = pivot.place + now.place,
              .weight = {0, -weight()},
              .mass = mass,
              .drag = mass * now.drag(chain_)};
    const Vec2 force = own.weight + own.drag + rates.pull;
    const Vec2 swinging = pivot.coasting.xy() + now.distance * (rates.accelerations[0] * now.across() -
                                                                now.omega * now.omega * now.outward);
    own.acceleration = now.is_taut ? swinging : 1 / mass * force;
    own.tension = now.is_taut ? std::max(dot(force - mass * swinging, now.outward), 0.0) : 0;
    return {own};
  }

 private:
  static bool is_start(std::span<const double> state) { return state.size() <= StringState::position; }
  [[nodiscard]] const Energetics& taut() const { return *alone().energetics(); }

  const Chain& chain_ = *chain_of(alone());
};

}  // namespace

SystemPtr string_system(SystemPtr chain) { return std::make_shared<const StringSystem>(std::move(chain)); }

}  // namespace pendula
