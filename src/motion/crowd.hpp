#pragma once

#include <map>

#include "base/context.hpp"
#include "physics/hermite.hpp"
#include "scene/scene.hpp"

namespace pendula {

/// Very many starts of one chain, of which only the present is kept, and a few moments to go back to.
class Crowd {
 public:
  using Starts = std::function<State(std::size_t member)>;
  /// Members are stepped in blocks of this many, which stay in the processor's cache.
  static constexpr std::size_t block_size = 512;

  /// `timeline` says whether time will ever go back, and how far it runs.
  Crowd(Stepping stepping, std::size_t count, Starts starts, const Timeline& timeline, Location where);

  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] std::size_t blocks() const { return (count_ + block_size - 1) / block_size; }

  /// Moves to a simulated time. The result does not depend on the times that came before.
  void seek(double time, const Context& context);

  /// The angles of one block's members: all of the first link's, then all of the second's.
  [[nodiscard]] std::vector<double> angles(std::size_t block) const;
  [[nodiscard]] State state(std::size_t member) const;

 private:
  using Blocks = std::vector<Batch>;

  void restart(const Context& context);

  Stepping stepping_;
  std::size_t count_;
  Starts starts_;
  Location where_;
  StepTime when_{0, 1};
  /// The states on either side of when_. `after_` is at step `reached_`.
  Blocks before_;
  Blocks after_;
  std::int64_t reached_ = 0;
  /// Steps between checkpoints, or 0 for none.
  std::int64_t interval_ = 0;
  std::map<std::int64_t, Blocks> checkpoints_;
};

/// A pendulum's large ensemble.
[[nodiscard]] Crowd crowd_of(const Scene& scene, const Pendulum& pendulum, double scene_step);

}  // namespace pendula
