#pragma once

#include <memory>
#include <span>
#include <vector>
#include "physics/system.hpp"
#include "physics/taylor/series_kernel.hpp"

namespace pendula {

/// The Taylor method in doubles, with one motion on each lane, and each at its own time. One thread may use
/// it.
///
/// A *node* is where a step starts: the variables of a Flow, of which the last is the time. A state at any
/// time comes from the one step that covers it, so it does not depend on what else is asked for.
class TaylorLanes {
 public:
  TaylorLanes(const System& system, Scheme scheme, InstructionSet set = InstructionSet::scalar);

  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] std::size_t node_size() const { return layout_.variables; }
  /// Gives a lane the constants of a system that steps_beside() the first.
  void set_system(std::size_t lane, const System& system);
  /// The next step of this lane starts there.
  void set_node(std::size_t lane, const double* node);
  /// The time at which sample() is wanted.
  void set_target(double time);

  void take_step() { expand_(layout_, &cell(0, 0)); }

  // These are of the step that was last taken.

  [[nodiscard]] double from(std::size_t lane) const { return start(lane, node_size() - 1); }
  [[nodiscard]] double to(std::size_t lane) const { return end(lane, node_size() - 1); }
  [[nodiscard]] double start(std::size_t lane, std::size_t variable) const {
    return cell(layout_.series_of(variable), lane);
  }
  [[nodiscard]] double end(std::size_t lane, std::size_t variable) const {
    return cell(layout_.next + variable, lane);
  }
  /// Whether the series are not finite, or would need steps without end.
  [[nodiscard]] bool has_failed(std::size_t lane) const {
    return !(cell(layout_.step, lane) >= shortest_) || !std::isfinite(end(lane, 0));
  }
  /// One number of the state at the target, if the step covers that, and at any time within the step.
  [[nodiscard]] double sample(std::size_t lane, std::size_t number) const {
    return cell(layout_.sample + number, lane);
  }
  [[nodiscard]] double number_at(std::size_t lane, std::size_t number, double time) const;
  [[nodiscard]] State state_at(double time) const;

 private:
  [[nodiscard]] double& cell(std::size_t index, std::size_t lane) const {
    return cells_[first_ + index * width_ + lane];
  }

  std::shared_ptr<const SeriesPlan> plan_;
  SeriesLayout layout_;
  std::size_t width_;
  double shortest_;
  void (*expand_)(const SeriesLayout&, double*);
  /// A kernel takes them for writing, even to read a polynomial.
  mutable std::vector<double> cells_;
  std::size_t first_ = 0;
};

/// The node at time 0.
[[nodiscard]] std::vector<double> first_node(const System& system, std::span<const double> start);

}  // namespace pendula
