#include "physics/typed/typical_motion.hpp"

#include <algorithm>
#include <numbers>

#include "physics/system.hpp"
#include "physics/typed/careful_run.hpp"

namespace pendula {
namespace {

struct Extremes {
  double low = INFINITY;
  double high = -INFINITY;

  void include(double value) {
    if (std::isfinite(value)) *this = {std::min(low, value), std::max(high, value)};
  }
  [[nodiscard]] double half_width() const { return high > low ? (high - low) / 2 : 0; }
};

void pass_smoothly(const TypedValues& values, TypicalMotion& motion) {
  constexpr double seconds = 10;
  constexpr int most_steps = 480;
  CarefulRun run(values, motion.passed[0].state, 0, 1e-5);
  for (int steps = 1; steps <= most_steps && run.time < seconds && run.advance(seconds); ++steps) {
    if (steps % 11 == 0) motion.passed.push_back({run.state, run.time});
  }
}

void pass_through_events(const System& system, TypicalMotion& motion) {
  constexpr double step = 0.001;
  constexpr std::int64_t steps = 83;
  try {
    State state = system.begun(motion.passed[0].state);
    const double most = 1e6 * (1 + std::abs(state[0]));
    for (std::int64_t first = 0; first < 44 * steps; first += steps) {
      system.advance({step}, {first, steps}, state.data(), nullptr);
      // The step may be too long for it.
      if (!(std::abs(state[0]) < most)) return;
      motion.passed.push_back({state, static_cast<double>(first + steps) * step});
    }
  } catch (const Breakdown&) {
    // It is reported if the video gets that far.
    return;
  }
}

}  // namespace

TypicalMotion typical_motion(const TypedValues& values, const State& start, const System* with_events) {
  const Equations& equations = values.model->equations;
  TypicalMotion motion{{{start}}, {}, std::vector<double>(equations.layout.coordinates)};
  with_events != nullptr ? pass_through_events(*with_events, motion) : pass_smoothly(values, motion);
  for (const auto& [state, time] : motion.passed) {
    for (std::size_t i = 0; i < motion.sizes.size(); ++i)
      motion.sizes[i] = std::max(motion.sizes[i], std::abs(state[i]));
  }
  for (int way = 0; way < 8; ++way) {
    State& state = motion.turned.emplace_back(TypicalMotion::Moment{start}).state;
    for (std::size_t i = 0; i < motion.sizes.size(); ++i) {
      if (equations.is_angle[i])
        state[i] =
            way < 4 ? way * std::numbers::pi / 2 : way * std::numbers::phi * static_cast<double>(i + 1);
    }
  }
  return motion;
}

TypedSizes sizes_in(const TypicalMotion& motion, const TypedValues& values) {
  Evaluation places(values, Routine::places);
  Evaluation energy(values, Routine::energy);
  Evaluation gravity(values, Routine::gravity_potential);
  Extremes distance;
  Extremes kinetic;
  Extremes potential;
  Extremes weights;
  for (const auto* moments : {&motion.passed, &motion.turned}) {
    for (const auto& [state, time] : *moments) {
      places.at(state, time);
      for (std::size_t bob = 0; bob < values.model->equations.bobs.size(); ++bob)
        distance.include(norm(places.point(3 * bob)));
      weights.include(gravity.at(state, time)[0]);
      // A turned state could lie on a magnet, where the potential says nothing of the motion.
      if (moments == &motion.turned) continue;
      kinetic.include(energy.at(state, time)[0]);
      potential.include(energy[1]);
    }
  }
  // The last term keeps the rounding of a large constant from counting as an error.
  const double swing = std::max({weights.half_width(), potential.half_width(),
                                 std::isfinite(potential.low) ? 1e-7 * std::abs(potential.low) : 0});
  return {distance.high > 0 ? distance.high : 1,
          swing > 0          ? swing
          : kinetic.high > 0 ? kinetic.high
                             : 1,
          potential.low};
}

}  // namespace pendula
