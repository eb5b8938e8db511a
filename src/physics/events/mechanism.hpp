#pragma once

#include <cstddef>
#include <string>
#include <vector>
#include "base/diagnostic.hpp"
#include "physics/vectors.hpp"

namespace pendula {

/// Something that changes a motion suddenly, when a number of its state falls through zero.
struct Limit {
  enum class Kind {
    /// It changes the state as its mechanism says. If that stops the fall, it can be held at zero.
    event,
    /// It changes only its mechanism's own memory.
    trigger,
    /// A string, which holds once it is taut.
    tether,
    /// Dry friction in a joint. Its gap's rate is how fast the joint turns.
    friction,
    /// Two bobs that meet.
    contact
  };

  Kind kind{};
  /// What a sound knows it by.
  std::string name;
  /// Of an event's `when`.
  Location where;
};

/// How a limit acts at present. A state has one of these for each.
enum class Regime { free, held, forward, backward };

struct Gap {
  double value = 0;
  double rate = 0;
};

/// One pendulum, as the search for events needs it. One thread may use it.
///
/// Its part of a state is the coordinates, their rates and its own memory, then its heat, and then two
/// numbers for each limit. Its *freedoms* are the numbers among those that forces accelerate.
class Mechanism {
 public:
  struct Layout {
    /// Up to the end of its own memory.
    std::size_t size = 0;
    std::size_t freedoms = 0;
    /// Where its freedoms are, and where their rates are.
    std::size_t positions = 0;
    std::size_t velocities = 0;

    [[nodiscard]] std::size_t heat() const { return size; }
    [[nodiscard]] std::size_t regime(std::size_t limit) const { return size + 1 + 2 * limit; }
  };

  /// Its last bob, from its pivot's rest.
  struct Tip {
    Vec3 place;
    Vec3 velocity;
    /// Its acceleration if no freedom had any.
    Vec3 coasting;
    /// Its velocity for each unit of each freedom's rate.
    std::vector<Vec3> levers;
  };

  virtual ~Mechanism() = default;

  Layout layout;
  std::vector<Limit> limits;
  /// A typical length, and the inverse of a typical time. Each is 0 if it is not known.
  double reach = 0;
  double rate = 0;
  /// Whether its equations are known not to change with time.
  bool is_steady = false;

  /// Fills in its own memory from the coordinates and their rates.
  virtual void begin(double* /*state*/) {}
  /// Sets the numbers that follow from its freedoms.
  virtual void tidy(double* /*state*/, double /*time*/) {}

  /// Writes how fast its numbers change with no limit acting. All that follows is of this state.
  virtual void look(const double* state, double time, double* slopes) = 0;
  /// Freedoms by freedoms.
  std::vector<double> mass;
  /// The watts of the forces that have no potential, and the watts of those that are turned into heat.
  double power = 0;
  double dissipation = 0;
  [[nodiscard]] virtual Gap gap(std::size_t limit) = 0;
  /// Writes the gap's rate for each unit of each freedom's rate, and returns its acceleration if no freedom
  /// had any.
  virtual double row(std::size_t limit, double* levers) = 0;
  virtual void find_tip(Tip& tip) = 0;
  /// The most force that a friction can give.
  [[nodiscard]] virtual double strength(std::size_t /*limit*/) const { return 0; }
  /// Once the limits have added to the accelerations of its freedoms, sets the slopes that follow from those.
  virtual void finish(double* /*slopes*/) const {}

  /// Makes a friction's joint turn at exactly zero among these rates or accelerations, if it can.
  virtual bool lock(std::size_t /*limit*/, double* /*values*/) const { return false; }
  /// Of an event or a trigger. Returns the joules that it added.
  virtual double fire(std::size_t /*limit*/, double* /*state*/, double /*time*/) { return 0; }
  /// Throws a Breakdown, for an event that has fired too often in one step.
  virtual void refuse_storm(std::size_t /*limit*/, double /*time*/, bool /*time_passes*/) const {}
};

}  // namespace pendula
