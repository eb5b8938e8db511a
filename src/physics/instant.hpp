#pragma once

#include <optional>
#include <utility>
#include <vector>

#include <algorithm>
#include "physics/energy.hpp"
#include "physics/trajectory.hpp"

namespace pendula {

/// A system at one time. Its state is computed once, when it is first needed, so one thread may use it.
class Instant {
 public:
  Instant(const Trajectory& trajectory, double when)
      : system(trajectory.system()), time(when), trajectory_(&trajectory) {}
  Instant(const System& its_system, State state, double when)
      : system(its_system), time(when), state_(std::move(state)) {}

  const System& system;
  const double time;

  /// Null if it is a state on its own, with no past.
  [[nodiscard]] const Trajectory* trajectory() const { return trajectory_; }
  /// See System::placing_size().
  [[nodiscard]] std::vector<double> coordinates() const {
    return state_
               ? std::vector(state_->data(), state_->data() + std::min(state_->size(), system.placing_size()))
               : trajectory_->coordinates_at(time);
  }
  [[nodiscard]] const State& state() const {
    return state_ ? *state_ : state_.emplace(trajectory_->state_at(time));
  }
  [[nodiscard]] std::vector<Vec3> points() const { return system.points(coordinates(), time); }
  [[nodiscard]] std::vector<BobPose> poses() const { return system.poses(coordinates(), time); }
  [[nodiscard]] std::vector<Vec3> velocities() const { return system.velocities(state(), time); }
  [[nodiscard]] Rates rates() const {
    return trajectory_ != nullptr ? trajectory_->rates_at(time) : Rates{accelerations(system, state(), time)};
  }
  /// Only for a system that offers Bodies.
  [[nodiscard]] std::vector<Loads> loads() const { return system.bodies()->loads(state(), rates(), time); }

 private:
  const Trajectory* trajectory_ = nullptr;
  mutable std::optional<State> state_;
};

/// An instant, and where a scene has put its system.
struct Probe {
  const Instant& now;
  Vec2 pivot;
  /// See energy_offset().
  std::optional<double> energy_zero;

  /// Only for a system that offers Energetics.
  [[nodiscard]] Energy energy() const {
    const Energetics& energetics = *now.system.energetics();
    Energy own = energetics.energy(now.state(), now.time);
    own.potential += energy_offset(energy_zero, pivot, energetics);
    return own;
  }
};

}  // namespace pendula
