#pragma once

#include <cstdint>
#include <vector>
#include "expressions/program.hpp"
#include "physics/taylor/flow.hpp"

namespace pendula {

/// How the Taylor series of a flow are found, one order at a time, in doubles or in multiple precision.
/// Products of series take nearly all the time, so it has as few as it can.
class SeriesPlan {
 public:
  /// A constant factor times a series, each by its number.
  struct Term {
    std::uint32_t factor = 0;
    std::uint32_t series = 0;
    auto operator<=>(const Term&) const = default;
  };

  struct Step {
    enum class Kind {
      // These give a series its coefficient of the present order.
      sum,
      product,
      square,
      quotient,
      root,
      /// `a` if the factor `c` is not zero, and else `b`.
      choice,
      // These only give a function of `a` and `b` its value. For sin_cos, `b` is the cosine.
      function,
      sin_cos,
      // These give the next order: from a sum that is the derivative, or for a sine and its cosine `b`, from
      // `a`,
      // which is the derivative of their angle.
      integral,
      rotation
    };

    Kind kind{};
    std::uint32_t to = 0;
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    std::uint32_t c = 0;
    Op op = Op::number;
    std::vector<Term> terms;
  };

  /// The argument of a function that can be flat and then rise steeply, as in a short push. The motion's own
  /// series then give no warning, so in one step this may change by only half its size, plus `slack`.
  struct Steep {
    std::uint32_t series = 0;
    double slack = 0;
  };
  /// So many of its coefficients are looked at.
  static constexpr std::size_t steep_orders = 4;

  explicit SeriesPlan(Flow its_flow);

  /// Its graph has gained the nodes of the factors.
  Flow flow;
  std::vector<NodeId> factors;
  /// The first series are the flow's variables, and then comes the number 1. For each, whether its earlier
  /// coefficients are needed again.
  std::vector<bool> keeps_all;
  /// In order. The last `variable_count()` are the integrals of the variables.
  std::vector<Step> steps;
  /// Whether it has an angle that can jump by a whole turn.
  bool can_jump = false;
  std::vector<Steep> steep;
  /// The least order that sees a whole power of a series rise from zero.
  std::size_t least_order = 0;

  [[nodiscard]] std::size_t variable_count() const { return flow.variables.size(); }
  /// In doubles, from the values of the flow's constants.
  [[nodiscard]] std::vector<double> factor_values(std::span<const double> constants) const;

 private:
  Program factor_program_;
};

}  // namespace pendula
