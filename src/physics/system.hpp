#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "physics/offers.hpp"
#include "physics/scheme.hpp"
#include "physics/structure.hpp"
#include "physics/vectors.hpp"

namespace pendula {

class Mechanism;
class Recording;
class Whole;

/// How a system is pushed from outside.
struct Drive {
  /// Whether anything adds energy.
  bool acts = false;
  /// The fastest frequency, which a step must resolve, in rad/s.
  double fastest = 0;
  /// The frequency at which the push repeats, even if its amplitude is 0. It is 0 if there is none.
  double repeats = 0;
  /// Whether it has other forces, which may add energy or only take it.
  bool may_act = false;
};

/// A new value for one of Structure::parameters.
struct Assignment {
  std::size_t parameter = 0;
  double value = 0;
};

/// How a fit searches for a parameter.
struct FitScale {
  /// A change of about this much matters.
  double size = 1;
  /// Whether it is fitted by its logarithm, and so stays above zero.
  bool logarithmic = false;
  /// Why it cannot be fitted, if it cannot.
  std::string obstacle;
};

/// All that the rest of the program knows of the physics. A system never changes, so threads can share it,
/// and its state is a flat array beside it. docs/architecture.md says how to add a kind.
class System {
 public:
  virtual ~System() = default;

  /// Bytes that differ whenever two systems could move, or be placed, differently.
  [[nodiscard]] virtual std::string key() const = 0;
  [[nodiscard]] std::string fields() const { return key(); }

  [[nodiscard]] virtual const Structure& structure() const = 0;
  /// With its memory, which a start does not have yet.
  [[nodiscard]] std::size_t state_size() const {
    return events() != nullptr ? events()->state_size() : structure().state.size();
  }
  [[nodiscard]] std::size_t coordinate_count() const { return structure().state.size() / 2; }
  /// How many numbers of a state say where its points are: the coordinates, or if it has a memory, all of
  /// them.
  [[nodiscard]] std::size_t placing_size() const {
    return events() != nullptr ? state_size() : coordinate_count();
  }
  [[nodiscard]] std::size_t bob_count() const { return structure().bobs.size(); }

  // Its parameters.

  [[nodiscard]] virtual double parameter(std::size_t index) const = 0;
  [[nodiscard]] virtual SystemPtr with(std::span<const Assignment> assignments) const = 0;
  /// By default, a positive one goes by its logarithm, and any other by its present size.
  [[nodiscard]] virtual FitScale fit_scale(std::size_t index, const State& start) const;
  /// The keys that a poor fit may have left out, simplest first. By default, all of them.
  [[nodiscard]] virtual std::vector<std::string> keys_worth_fitting() const;

  // Its start.

  /// The state that its scene gives as expressions of its parameters, or nothing. A start changes as this
  /// does.
  [[nodiscard]] virtual State written_start() const { return {}; }
  /// If it takes its sizes from a motion, the same system for one from this start. Otherwise null.
  [[nodiscard]] virtual SystemPtr started_at(const State& /*start*/) const { return nullptr; }
  /// Sets the numbers that follow from the rest of a state. See Variable::follows.
  virtual void complete(State& /*state*/, double /*time*/) const {}

  /// A start as a whole state, ready to be stepped. One that is whole already stays as it is.
  [[nodiscard]] State begun(State start, double time = 0) const {
    return start.size() < state_size() ? events()->begun(std::move(start), time) : start;
  }

  // Its points. They are in metres from where the pivot rests.

  /// Writes the pivot, and then each bob. See placing_size().
  virtual void place(const double* coordinates, double time, Vec3* points) const = 0;
  /// This and poses() take a start too.
  [[nodiscard]] std::vector<Vec3> points(std::span<const double> coordinates, double time) const;
  [[nodiscard]] virtual std::vector<Vec3> velocities(const State& state, double time) const = 0;
  /// Writes a row of poses for each bob. It needs only the coordinates, and with one system for all it takes
  /// this one.
  virtual void pose_rows(const StateRows& rows, BobPose* poses) const;
  [[nodiscard]] std::vector<BobPose> poses(std::span<const double> coordinates, double time) const;
  /// If its one bob hangs from a string that can wrap or go slack.
  [[nodiscard]] virtual std::optional<StringPath> string_path(std::span<const double> /*state*/,
                                                              double /*time*/) const {
    return std::nullopt;
  }
  /// A start in which a bob looks as near as it can to where it is dragged.
  [[nodiscard]] virtual State dragged(State start, std::size_t bob, const Ray& target) const = 0;
  /// The farthest that a bob can be from the pivot's rest, or if nothing limits that, about how far it goes.
  [[nodiscard]] virtual double reach() const = 0;
  /// Holds its points through all of a motion, or with `any_energy` through any motion.
  [[nodiscard]] virtual WorldBox region(const State& start, bool any_energy) const;
  /// If not, a camera goes by the motion itself.
  [[nodiscard]] virtual bool knows_its_region() const { return true; }

  // Its motion.

  /// About the time of a swing through one radian, or infinity if nothing pulls it back.
  [[nodiscard]] virtual double fall_seconds() const = 0;
  [[nodiscard]] virtual Drive drive() const { return {}; }
  /// Whether the opposite start always gives the opposite motion, to the bit.
  [[nodiscard]] virtual bool has_mirror_symmetry() const { return false; }
  [[nodiscard]] virtual Accelerator accelerator() const = 0;
  /// Takes a block of steps. If `history` is given, the state after each is stored there in turn.
  virtual void advance(Scheme scheme, StepRange steps, double* state, double* history) const = 0;
  /// RK4 with less rounding error, for the horizon. `lost` starts as zeros, and carries what the state could
  /// not hold from one call to the next. By default it is plain RK4.
  virtual void advance_compensated(double step, StepRange steps, double* state, double* lost) const;
  /// Whether advance_rows() can step a state of the other system beside one of this.
  [[nodiscard]] virtual bool steps_beside(const System& other) const;
  /// Steps many states, each to the bits that it would get alone. `systems` has one for them all, or one for
  /// each, and this is the first. If `history` is given, all the rows are stored there after each step. By
  /// default it takes them one by one.
  virtual void advance_rows(std::span<const SystemPtr> systems, Scheme scheme, StepRange steps, Rows rows,
                            double* history, InstructionSet set) const;

  // What it may offer. Each is null, or empty, unless it does.

  [[nodiscard]] virtual const Energetics* energetics() const { return nullptr; }
  /// Slowest first.
  [[nodiscard]] virtual std::vector<NormalMode> normal_modes() const { return {}; }
  [[nodiscard]] virtual const TaylorSeries* taylor_series() const { return nullptr; }
  [[nodiscard]] virtual const RigidLinks* rigid_links() const { return nullptr; }
  [[nodiscard]] virtual const Bodies* bodies() const { return rigid_links(); }
  [[nodiscard]] virtual const Events* events() const { return nullptr; }
  /// For events, and for colliding with others. The system must outlive it.
  [[nodiscard]] virtual std::unique_ptr<Mechanism> mechanism() const;
  [[nodiscard]] virtual const Hazards* hazards() const { return nullptr; }
  [[nodiscard]] virtual std::optional<Controller> controller() const { return std::nullopt; }
  /// If its equations are linearised for small swings, the same system in full.
  [[nodiscard]] virtual SystemPtr in_full() const { return nullptr; }
  /// The data that its motion is read from, in place of any stepping.
  [[nodiscard]] virtual const Recording* recording() const { return nullptr; }
  /// The larger system that is stepped to find its motion.
  [[nodiscard]] virtual const Whole* whole() const { return nullptr; }
  /// For one that has a recording or a whole, the system that it would be without them.
  [[nodiscard]] virtual const System& alone() const { return *this; }
};

/// A system's place in a larger one.
class Whole {
 public:
  [[nodiscard]] virtual const SystemPtr& whole_system() const = 0;
  [[nodiscard]] virtual const State& whole_start() const = 0;
  /// Of a number for each of the whole's coordinates, or of a state of the whole, those that are the part's.
  [[nodiscard]] virtual std::vector<double> share_of(std::span<const double> all) const = 0;
  [[nodiscard]] virtual Rates rates_in(const State& whole_state, double time) const = 0;
  [[nodiscard]] virtual std::size_t part_number() const = 0;

 protected:
  ~Whole() = default;
};

/// About the inverse of the time in which a motion does something new: that of a fall, or if nothing pulls it
/// back, that of its turning or its drive.
[[nodiscard]] double typical_rate(const System& system, const State& start);

[[nodiscard]] std::vector<double> accelerations(const System& system, const State& state, double time);

/// Null if its equations are smooth.
[[nodiscard]] inline const Roughness* roughness_in(const System& system) {
  return system.hazards() != nullptr ? system.hazards()->roughness() : nullptr;
}

/// A start of one system, as it is for another that differs from it only in its parameters.
[[nodiscard]] State start_moved(State start, const System& from, const System& to);

[[nodiscard]] inline bool can_be_chaotic(const System& system) {
  return !system.in_full() && (system.coordinate_count() > 1 || system.drive().acts);
}

}  // namespace pendula
