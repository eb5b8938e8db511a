#pragma once

#include <optional>
#include <vector>

#include "expressions/expression.hpp"
#include "physics/structure.hpp"

namespace pendula {

/// A typed pendulum as its scene describes it: where the masses are, and what acts on them.
struct Apparatus {
  struct Body {
    /// Each place is x and y, and perhaps z.
    std::vector<ExpressionText> at;
    std::optional<ExpressionText> mass;
    std::optional<ExpressionText> inertia;
    std::optional<ExpressionText> angle;
    /// How it is drawn. What is left out is chosen to suit its motion.
    std::optional<std::size_t> hangs_from;
    std::vector<ExpressionText> anchor;
    std::optional<Bob::Hanger> hanger;
    Bob::Shape shape{};
    std::vector<ExpressionText> end;
    double size = 1;
  };

  /// A linear-quadratic regulator.
  struct Regulator {
    ExpressionText input;
    NamedExpressions about;
    NamedExpressions weights;
    ExpressionText effort;
    Location where;
  };

  struct Event {
    std::string name;
    ExpressionText when;
    NamedExpressions set;
  };

  /// The text of each is its name.
  std::vector<ExpressionText> coordinates;
  NamedExpressions parameters;
  NamedExpressions start;
  NamedExpressions defines;
  NamedExpressions forces;
  NamedExpressions rates;
  NamedExpressions units;
  std::optional<ExpressionText> potential;
  std::optional<ExpressionText> lagrangian;
  std::vector<Body> bobs;
  std::optional<Regulator> regulator;
  std::vector<Event> events;
  Location where;
};

}  // namespace pendula
