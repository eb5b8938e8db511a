#pragma once

#include <span>
#include <utility>
#include <vector>
#include "physics/events/assembly.hpp"
#include "physics/events/multipliers.hpp"

namespace pendula {

/// The equations of an assembly in the regimes that a state has. A limit that is held adds the force that
/// keeps its gap at zero. One thread may use it.
class ConstrainedMotion {
 public:
  /// How one row is tied to the freedoms.
  struct Line {
    /// The gap's rate for each unit of each freedom's rate.
    std::vector<double> levers;
    /// What a unit of its force adds to each acceleration.
    std::vector<double> response;
    /// The gap's acceleration if no freedom had any.
    double coasting = 0;
    /// Those of its one or two parts. Its levers and its response are zero for the rest.
    std::vector<Machine::Freedom> freedoms;
  };

  explicit ConstrainedMotion(const Assembly& assembly);

  Machine machine;

  [[nodiscard]] static Regime regime_of(const Machine::Row& row, const double* state) {
    return static_cast<Regime>(state[row.memory]);
  }

  /// Writes how fast each number of a state changes, and perhaps each row's guard. A regime lasts until its
  /// guard falls through zero. A guard's rate is not a number if it is not known.
  void evaluate(const double* state, double time, double* slopes, Gap* guards = nullptr);
  /// Takes out what rounding and RK4 have added to the gaps that are held, and sets the numbers that follow.
  void project(double* state, double time);
  /// The force of springs and contacts on a part's last bob, in the state that was last evaluated.
  [[nodiscard]] Vec2 pull_on(std::size_t part) const { return pulls_[part].xy(); }

  // The rest is for changing the regimes.

  /// Looks at a state with no limit acting. All that follows is of that state.
  void look(const double* state, double time);
  [[nodiscard]] Gap gap(std::size_t row);
  [[nodiscard]] const Line& line(std::size_t row);
  [[nodiscard]] double strength(std::size_t row) const;
  /// Adds the force of one row.
  void push(std::size_t row, double force);
  /// That of a row's gap, with the forces so far, and the sum of the sizes of its terms.
  [[nodiscard]] std::pair<double, double> acceleration(std::size_t row);
  /// The sum of the sizes of the terms of a row's gap, or of its rate.
  [[nodiscard]] double magnitude(std::size_t row, const double* state, bool of_rate);
  /// A problem for these rows, with no bias and no bounds yet.
  Multipliers& problem_for(std::span<const std::size_t> rows);
  /// Adds each row's response, times its value, to the freedoms of a state or to their rates.
  void move(std::span<const std::size_t> rows, std::span<const double> values, double* state, bool rates);

 private:
  [[nodiscard]] Line line_between(std::size_t a, std::size_t b) const;
  [[nodiscard]] Vec3 between(std::size_t a, std::size_t b) const;
  /// Sets the levers of the distance between two tips.
  void set_levers(std::size_t a, std::size_t b, Vec3 direction, std::vector<double>& levers) const;
  void respond(std::size_t a, std::size_t b, Line& line);
  void add_force(const Line& line, double force);
  void add_springs();
  void hold(const double* state);
  /// Whether the floor of a held event has jumped away from under it.
  [[nodiscard]] bool has_dropped(std::size_t row, const double* state);
  [[nodiscard]] Gap guard(std::size_t row, const double* state);

  const double* state_ = nullptr;
  std::vector<double> slopes_;
  std::vector<Mechanism::Tip> tips_;
  std::vector<Vec3> pulls_;
  /// For each part, whether its mass matrix has been turned into its factors.
  std::vector<bool> factorised_;
  std::vector<Line> lines_;
  std::vector<bool> has_line_;
  std::vector<Line> springs_;
  /// For each row that is held, how far its force is from its bounds.
  std::vector<double> reserves_;
  std::vector<std::size_t> held_;
  Multipliers problem_;
};

}  // namespace pendula
