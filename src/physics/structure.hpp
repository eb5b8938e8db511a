#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "physics/scheme.hpp"
#include "physics/vectors.hpp"

// The names and the shape of a system, which none of its numbers changes.

namespace pendula {

/// A number that a scene can name.
struct Variable {
  enum class Role { other, coordinate, rate, momentum };

  /// Its name, less the number of its bob: "theta".
  std::string stem;
  /// Counted from 0 here, and from 1 in the name.
  std::optional<std::size_t> bob;
  /// As it is drawn, or the key of a word in the scene's language.
  std::string symbol;
  std::string unit;
  /// The unit of its `_deg` form, if it has one.
  std::string degree_unit;
  /// The word for an axis that has several of its like.
  std::string family;
  Role role = Role::other;
  /// Unless its role is `other`, the coordinate that it goes with.
  std::size_t coordinate = 0;
  /// Whether a scene has made up its name, which must then be written exactly.
  bool is_made_up = false;
  /// Whether it is the rate of a first-order variable, which the rest of the state decides.
  bool follows = false;
  /// Whether it depends on the motion so far, and not on one state.
  bool needs_history = false;
  /// Another name for it, if it has one.
  std::string alias;

  /// "theta2".
  [[nodiscard]] std::string name() const { return bob ? stem + std::to_string(*bob + 1) : stem; }
  /// Whether a whole turn more of it is the same place.
  [[nodiscard]] bool is_angle() const { return role == Role::coordinate && !degree_unit.empty(); }
};

struct Probe;

/// A variable that can be read from a motion at any time.
struct Observable {
  Variable variable;
  std::function<double(const Probe&)> value;
  /// If it has a quicker way for many states, this writes the value in each. See Probe::pivot.
  std::function<void(const StateRows&, Vec2 pivot, double* values)> of_rows;
};

/// A constant of a system, which a sweep or a fit can vary.
struct Parameter {
  enum class Sign { any, from_zero, above_zero };

  Variable variable;
  Sign sign = Sign::any;
  /// The key that a fit knows it by, and writes it under: "lengths". With none, it cannot be fitted.
  std::string key;
  /// The powers of kilograms, metres and seconds in its unit, if they are known.
  std::optional<std::array<int, 3>> dimension;
  /// Whether the points depend on it, and not only on the coordinates.
  bool moves_points = false;
};

/// A point that is drawn. Point 0 is the pivot, and bob i is point i + 1.
struct Bob {
  /// A rod holds a ball, and a bar is itself the body.
  enum class Hanger { rod, string, coil, none, bar };
  enum class Shape { ball, cart, none };

  std::string name;
  /// The point that it hangs from, which comes before it.
  std::size_t hangs_from = 0;
  Hanger hanger = Hanger::rod;
  Shape shape = Shape::ball;
  /// Multiplies the size that it is drawn at.
  double size = 1;
  /// Whether it hangs from a point of its own instead, and whether a bar has an end of its own.
  bool anchored = false;
  bool has_end = false;
};

/// Where a bob is, in metres from the pivot's rest.
struct BobPose {
  Vec3 hinge;
  Vec3 place;
  /// Of its bar, and else its place. The next bob hangs from here.
  Vec3 end;
  /// By which its body is turned, counter-clockwise.
  double angle = 0;
};

struct Structure {
  /// The layout of a state: the coordinates, and then their rates.
  std::vector<Variable> state;
  std::vector<Bob> bobs;
  std::vector<Observable> observables;
  std::vector<Parameter> parameters;
  /// Whether any of its points can leave the plane z = 0.
  bool has_depth = false;
  /// What messages call the things that its variables are numbered by.
  std::string noun = "bob";
  /// What a message asks the user to check, if it moves too fast to be followed.
  std::string sizes = "parameters and starting values";

  [[nodiscard]] const Variable& rate_of(std::size_t coordinate) const {
    return state[state.size() / 2 + coordinate];
  }
  /// Whether a state of the other means the same here.
  [[nodiscard]] bool has_state_of(const Structure& other) const {
    return std::ranges::equal(state, other.state, {}, &Variable::name, &Variable::name);
  }
  /// What a message calls the thing that a variable is of: "link 2", or with no number its own name.
  [[nodiscard]] std::string owner_of(const Variable& variable) const {
    return variable.bob ? noun + " " + std::to_string(*variable.bob + 1) : variable.name();
  }

  /// The position of a name in one of those lists.
  [[nodiscard]] std::optional<std::size_t> find_observable(std::string_view name) const;
  [[nodiscard]] std::optional<std::size_t> find_parameter(std::string_view name) const;
  [[nodiscard]] std::optional<std::size_t> find_in_state(std::string_view name) const;
};

/// Once the state and the bobs are there, adds what can be read from any system: its state, the place and
/// speed of each bob, and if it offers them, its energies.
void add_usual_observables(Structure& structure, bool has_energy);

}  // namespace pendula
