#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "expressions/expression.hpp"
#include "physics/structure.hpp"
#include "scene/member_id.hpp"

namespace pendula {

/// A variable as a scene names it, or an expression of them. It is a name alone, and a Signal finds it in the
/// system of each pendulum that it is used for.
struct Quantity {
  /// A `swing` is measured over a stretch of time, and a `setting` is what a sweep, a map or a fit varies.
  enum class Of { pendulum, pair, clock, swing, setting };
  struct Compound;

  Variable variable{"time", {}, "𝑡", "s", "", "time"};
  Of of = Of::clock;
  bool degrees = false;
  /// Whose it is, if an expression says so, as in "b.theta1".
  std::optional<MemberId> owner;
  std::shared_ptr<const Compound> compound;

  [[nodiscard]] bool is_angle() const { return variable.is_angle(); }
  [[nodiscard]] bool is_rate() const { return variable.role == Variable::Role::rate; }
  [[nodiscard]] const std::string& unit() const { return degrees ? variable.degree_unit : variable.unit; }
  [[nodiscard]] bool has_known_unit() const { return !unit().empty(); }
  /// Itself, or those that it is an expression of.
  [[nodiscard]] std::span<const Quantity> terms() const;
  /// Whether any of its terms is of this sort, and is left to its element to find a pendulum for.
  [[nodiscard]] bool needs(Of sort) const;
  [[nodiscard]] bool needs_pendulum() const;
  /// Whether a system has every term that is left to it.
  [[nodiscard]] bool suits(const Structure& structure) const;
  /// As a scene would write it.
  [[nodiscard]] std::string name() const;
  /// The same where a unit must be given: "theta1_rad".
  [[nodiscard]] std::string name_with_unit() const;
  /// From the value of each term in SI units.
  [[nodiscard]] double value(const std::function<double(const Quantity& term)>& value_of) const;
  [[nodiscard]] auto fields() const { return std::tuple(name()); }
};

struct Quantity::Compound {
  std::string text;
  Expression expression;
  /// One for each of the expression's names.
  std::vector<Quantity> terms;

  /// Null if a piece of the text is no name.
  [[nodiscard]] const Quantity* term_at(const Token& token) const;
};

[[nodiscard]] Quantity compound_quantity(Quantity::Compound compound);

/// Metres between the last bobs of a pair, each measured from its own pivot.
[[nodiscard]] Quantity separation_quantity();

/// All that can be named of a system at one moment.
[[nodiscard]] std::vector<Quantity> moment_quantities(const Structure& structure);

/// The period and the amplitude of its first coordinate.
[[nodiscard]] std::vector<Quantity> swing_quantities(const Structure& structure);

}  // namespace pendula
