#pragma once

#include <complex>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <functional>
#include <mutex>
#include "base/error.hpp"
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
  [[nodiscard]] virtual std::vector<double> momenta(const State& state, double time) const = 0;

  [[nodiscard]] virtual bool conservative() const = 0;
  /// The rate at which the forces that have no potential change the energy.
  [[nodiscard]] virtual double power(std::span<const double> state, double time) const = 0;
  /// The watts that drag and friction turn into heat.
  [[nodiscard]] virtual double dissipation(std::span<const double> /*state*/, double /*time*/) const {
    return 0;
  }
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
  /// The coordinates at rest, and the rates that go with that shape. Each is empty if it is all zeros.
  std::vector<double> rest;
  std::vector<double> rates;
};

/// An error made early has longer to grow, so the bits fall steadily from `first` to `last` over a run.
struct Precision {
  double first = 0;
  double last = 0;
};

class SeriesPlan;
struct Flow;

/// With this, a system takes the Taylor method and the exact method.
class TaylorSeries {
 public:
  /// It holds for all the systems that this one steps_beside().
  [[nodiscard]] virtual Flow flow() const = 0;
  /// This one's values of the flow's constants.
  [[nodiscard]] virtual std::vector<double> flow_constants() const = 0;
  /// It is made once.
  [[nodiscard]] const std::shared_ptr<const SeriesPlan>& plan() const;

 protected:
  ~TaylorSeries() = default;

 private:
  mutable std::once_flag planned_;
  mutable std::shared_ptr<const SeriesPlan> plan_;
};

/// What changes a state.
struct Rates {
  std::vector<double> accelerations;
  /// The force from outside on the last bob.
  Vec2 pull;
};

/// One bob's free-body diagram, in the frame in which the pivot's rest is fixed.
struct Loads {
  /// Of its centre of mass.
  Vec3 center;
  Vec3 acceleration;
  Vec2 weight;
  double mass = 0;
  // See Bodies::knows_tensions().
  Vec2 drag;
  /// The part along the link of the force at its upper joint. It is positive for a pull.
  double tension = 0;
};

/// With this, bobs can be annotated with their masses, weights and accelerations.
class Bodies {
 public:
  [[nodiscard]] virtual std::vector<Loads> loads(const State& state, const Rates& rates,
                                                 double time) const = 0;
  /// Whether its loads have their tensions and drag, and its links their lengths.
  [[nodiscard]] virtual bool knows_tensions() const { return false; }

 protected:
  ~Bodies() = default;
};

/// From the point that a bob hangs from to the bob. Floats are enough for drawing.
struct Arm {
  float x = 0;
  float y = 0;
};

/// Bobs that each hang from the one before on a rigid link, in one plane. With this, they can be annotated
/// with their tensions and drag too.
class RigidLinks : public Bodies {
 public:
  [[nodiscard]] virtual double length(std::size_t link) const = 0;
  /// Counter-clockwise from straight down, with all its turns.
  [[nodiscard]] virtual double angle(std::size_t link, std::span<const double> coordinates) const = 0;
  [[nodiscard]] virtual bool has_drag() const = 0;
  [[nodiscard]] bool knows_tensions() const override { return true; }
  /// For a crowd. `coordinates` has a row of `count` for each, and `arms` gets one for each bob, times
  /// `scale`.
  virtual void place_arms(const double* coordinates, std::size_t count, double scale, Arm* arms) const = 0;

 protected:
  ~RigidLinks() = default;
};

/// A feedback law, input = -gains · (state - about), that was found from the linearised equations.
struct Controller {
  std::string input;
  /// The names of the numbers that the gains multiply.
  std::vector<std::string> state;
  std::vector<double> gains;
  /// Of the closed loop, per second, slowest first.
  std::vector<std::complex<double>> poles;
  std::optional<Diagnostic> fault;
};

/// The true motion cannot go on past this time, however short the step.
struct Breakdown : InputError {
  Breakdown(double when, const Location& where, const std::string& message, const std::string& remedy = "")
      : InputError(where, message, remedy), time(when) {}

  double time;
};

/// A term with a corner or a jump, across which RK4 loses its order.
struct Roughness {
  /// Its key, and where that is.
  std::string path;
  Location where;
};

/// Follows a motion step by step, for what its energy does not show. It may throw a Breakdown.
class Watch {
 public:
  struct Findings {
    /// The relative error so far in what has no energy. It is not a number if the state is not finite.
    double error = 0;
    /// The joules that something which was switched has added in this step.
    double sudden_work = 0;
  };

  virtual ~Watch() = default;
  /// Takes the state after the next step.
  virtual Findings record(std::span<const double> state) = 0;
};

/// Equations that a user has written can turn singular, or stop being finite. With this, a system says so.
class Hazards {
 public:
  /// In simulated seconds.
  struct Span {
    double from = 0;
    double to = 0;
  };

  /// Throws a Breakdown if the motion from this state has one.
  virtual void look_ahead(const State& state, Span span, const Monitor& monitor) const = 0;
  /// `start` is the state after `first_step` steps. The system must outlive the watch.
  [[nodiscard]] virtual std::unique_ptr<Watch> watch(double step, const State& start,
                                                     std::int64_t first_step) const = 0;
  /// Null if it is smooth.
  [[nodiscard]] virtual const Roughness* roughness() const = 0;

 protected:
  ~Hazards() = default;
};

/// An impact, or an event of a typed pendulum.
struct Firing {
  double time = 0;
  std::string name;
  /// The parts of a whole that it is of, which are the same unless it is a collision.
  std::size_t part = 0;
  std::size_t other = 0;
  /// How fast its gap was closing.
  double speed = 0;
  /// Its position among Events::sources().
  std::size_t source = 0;
};

/// Something that may fire.
struct FiringSource {
  /// It is empty if the scene gives it none, and nothing if it never fires.
  std::optional<std::string> name;
  /// Only the events of a typed pendulum have one.
  Location where;
};

/// Takes a state from one time to another, at most a step later, and perhaps notes what fires on the way. One
/// thread may use it, and its system must outlive it.
using EventStepper = std::function<void(double* state, double from, double to, std::vector<Firing>* log)>;

/// With this, a system's state or its equations can change suddenly. Its state then has a *memory* after the
/// rates, and nothing may be interpolated between its steps.
class Events {
 public:
  [[nodiscard]] virtual std::size_t state_size() const = 0;
  /// A start, with its memory added.
  [[nodiscard]] virtual State begun(State start, double time) const = 0;
  [[nodiscard]] virtual EventStepper stepper() const = 0;
  /// The joules that have been added to its energy since the start, and those that have turned into heat.
  [[nodiscard]] virtual double work(std::span<const double> state) const = 0;
  [[nodiscard]] virtual double heat(std::span<const double> state) const = 0;
  /// Whether the same equations hold in two states.
  [[nodiscard]] virtual bool same_regime(std::span<const double> a, std::span<const double> b) const = 0;
  [[nodiscard]] virtual std::vector<FiringSource> sources() const = 0;

 protected:
  ~Events() = default;
};

/// How a string lies. Its points are in metres from the pivot's rest.
struct StringPath {
  /// The pivot, and each peg that it is wrapped round.
  std::vector<Vec3> corners;
  /// Of the rest of it, from the last corner to the bob.
  double length = 0;
};

}  // namespace pendula
