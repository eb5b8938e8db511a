#pragma once

#include <memory>
#include "physics/chain/chain.hpp"
#include "physics/events/mechanism.hpp"

namespace pendula {

/// The state of a bob on a string. Its freedoms are its x and y from the pivot, which follow the angle and
/// its rate in the state. After their rates comes the list of pegs that the string is wrapped round. The
/// angle is that of the last straight piece.
class StringState {
 public:
  static constexpr std::size_t position = 2;
  static constexpr std::size_t velocity = 4;
  static constexpr std::size_t wrap_count = 6;

  /// Each has the peg's number from 1, which is negative if the string wrapped clockwise, and the angle at
  /// which it met it.
  [[nodiscard]] static constexpr std::size_t wrap(std::size_t index) { return wrap_count + 1 + 2 * index; }
  [[nodiscard]] static std::size_t most_wraps(const Chain& chain) {
    return chain.pegs.size() < 2 ? chain.pegs.size() : 64;
  }
  [[nodiscard]] static Mechanism::Layout layout_of(const Chain& chain) {
    return {wrap(most_wraps(chain)), 2, position, velocity};
  }

  StringState(const Chain& chain, const double* state);

  Vec2 place;
  Vec2 speed;
  std::size_t wraps;
  /// The pivot or the last peg, and the length of string that is left beyond it.
  Vec2 hinge;
  double length;
  /// From the hinge to the bob.
  double distance = 0;
  Vec2 outward;
  double omega = 0;
  bool is_taut;

  [[nodiscard]] static Vec2 peg_of(const Chain& chain, const double* state, std::size_t index);
  /// The acceleration that drag gives the bob.
  [[nodiscard]] Vec2 drag(const Chain& chain) const;
  [[nodiscard]] Vec2 across() const { return {-outward.y, outward.x}; }
};

/// The chain must outlive it.
[[nodiscard]] std::unique_ptr<Mechanism> string_mechanism(const Chain& chain);

}  // namespace pendula
