#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "physics/scheme.hpp"
#include "physics/vectors.hpp"

// What a system may offer, beyond what all of them do. Each offer is a part of the system that makes it.

namespace pendula {

/// Joules, as seen from the pivot, with heights measured from its level.
struct Energy {
  double kinetic = 0;
  double potential = 0;

  [[nodiscard]] double total() const { return kinetic + potential; }
};

/// With this, the time step is chosen and checked by the balance of energy, and a scene can show energies.
class Energetics {
 public:
  [[nodiscard]] virtual Energy energy(std::span<const double> state, double time) const = 0;
  /// The momentum that is conjugate to each coordinate.
  [[nodiscard]] virtual std::vector<double> momenta(const State& state) const = 0;

  [[nodiscard]] virtual bool conservative() const = 0;
  /// The rate at which the forces that have no potential change the energy.
  [[nodiscard]] virtual double power(std::span<const double> state, double time) const = 0;
  /// The joules of a large motion. Errors are measured against this plus the kinetic energy of the start.
  [[nodiscard]] virtual double energy_scale() const = 0;

  /// The potential energy when it hangs at rest.
  [[nodiscard]] virtual double resting_potential() const = 0;
  /// Of all its mass, in newtons.
  [[nodiscard]] virtual double weight() const = 0;
  /// The least energy with which an angle can pass over the top, if anything holds it down.
  [[nodiscard]] virtual std::optional<double> turning_energy() const { return std::nullopt; }

 protected:
  ~Energetics() = default;
};

/// A small swing about the rest, in which all the coordinates keep time.
struct NormalMode {
  double frequency = 0;       // rad/s
  std::vector<double> shape;  // their relative amplitudes, the largest being 1
};

/// An error made early has longer to grow, so the bits fall steadily from `first` to `last` over a run.
struct Precision {
  double first = 0;
  double last = 0;
};

/// With this, a system takes the exact method.
class TaylorSeries {
 public:
  /// The states at every `step` in turn, from time 0 to `end` or just past it.
  [[nodiscard]] virtual std::vector<double> taylor_states(const State& start, double step, double end,
                                                          Precision precision,
                                                          const Monitor& monitor) const = 0;
  /// Roughly how long that takes on one core of a current processor.
  [[nodiscard]] virtual double taylor_seconds(double step, double end, Precision precision) const = 0;

 protected:
  ~TaylorSeries() = default;
};

/// What changes a state.
struct Rates {
  std::vector<double> accelerations;
  /// The force from outside on the last bob.
  Vec2 pull;
};

/// One link's free-body diagram, in the frame in which the pivot's rest is fixed.
struct Loads {
  /// Of its centre of mass.
  Vec2 center;
  Vec2 acceleration;
  Vec2 weight;
  Vec2 drag;
  /// The part along the link of the force at its upper joint. It is positive for a pull.
  double tension = 0;
};

/// Bobs that each hang from the one before on a rigid link, in one plane. With this, they can be annotated
/// with their angles, lengths, masses and forces.
class RigidLinks {
 public:
  [[nodiscard]] virtual double length(std::size_t link) const = 0;
  [[nodiscard]] virtual double mass(std::size_t link) const = 0;
  /// Counter-clockwise from straight down, with all its turns.
  [[nodiscard]] virtual double angle(std::size_t link, std::span<const double> coordinates) const = 0;
  [[nodiscard]] virtual std::vector<Loads> loads(const State& state, const Rates& rates,
                                                 double time) const = 0;
  [[nodiscard]] virtual bool has_drag() const = 0;

 protected:
  ~RigidLinks() = default;
};

}  // namespace pendula
