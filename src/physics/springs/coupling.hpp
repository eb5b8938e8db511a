#pragma once

#include <span>
#include <vector>

#include "physics/chain/chain.hpp"
#include "physics/events/assembly.hpp"
#include "physics/offers.hpp"

namespace pendula {

/// Chains whose tips springs join. Its coordinates are the angles of each chain in turn.
struct Coupling {
  struct Part {
    Chain chain;
    Vec2 pivot;
    /// The position of its first link among all of them.
    std::size_t first = 0;
  };
  using Spring = Assembly::Spring;

  std::vector<Part> parts;
  std::vector<Spring> springs;

  [[nodiscard]] std::size_t links() const { return parts.back().first + parts.back().chain.links(); }
  [[nodiscard]] bool driven() const;
  /// Of a number for each link, or of a whole state, those of one part.
  [[nodiscard]] std::vector<double> share_of(const Part& part, std::span<const double> all) const;

  [[nodiscard]] Vec2 tip(std::size_t part, std::span<const double> theta, double time) const;
  /// The force of the springs on one part's tip.
  [[nodiscard]] Vec2 pull(std::size_t part, std::span<const double> theta, double time) const;
  /// With that of the springs, which depends on the time if a pivot is shaken.
  [[nodiscard]] Energy energy(std::span<const double> state, double time) const;
  [[nodiscard]] double power(std::span<const double> state, double time) const;
};

// See System for what each of these does.

void advance(const Coupling& coupling, Scheme scheme, StepRange steps, double* state, double* history);
void advance_compensated(const Coupling& coupling, double step, StepRange steps, double* state, double* lost);
[[nodiscard]] Accelerator accelerator(const Coupling& coupling);
[[nodiscard]] std::vector<NormalMode> normal_modes(Coupling coupling);

}  // namespace pendula
