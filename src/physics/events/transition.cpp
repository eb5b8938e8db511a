#include "physics/events/transition.hpp"

#include <algorithm>
#include <cmath>

namespace pendula {
namespace {

using Kind = Limit::Kind;

/// Shares of a row's typical speed: one that is only rounding, and one at which a bounce is too low to be
/// told from rest.
constexpr double rounding_speed = 1e-13;
constexpr double resting_speed = 3e-6;
/// The share of a row's size by which a gap that was left at zero must fall before it counts.
constexpr double rounding_gap = 1e-14;

struct Passage {
  ConstrainedMotion& motion;
  double* state;
  double time;
  std::vector<Firing>* log;
  const Machine& machine = motion.machine;
  const std::vector<Machine::Row>& rows = machine.rows;
  /// For each row, whether its own crossing has left it with no speed to speak of.
  std::vector<bool> stopped = std::vector<bool>(rows.size());

  [[nodiscard]] Regime regime(std::size_t row) const {
    return ConstrainedMotion::regime_of(rows[row], state);
  }
  void set_regime(std::size_t row, Regime regime) const {
    state[rows[row].memory] = static_cast<double>(regime);
  }
  [[nodiscard]] double& level(std::size_t row) const { return state[rows[row].memory + 1]; }
  [[nodiscard]] double& heat(std::size_t part) const {
    return state[machine.parts[part].offset + machine.parts[part].mechanism->layout.heat()];
  }
  [[nodiscard]] double& work() const { return state[machine.state_size - 1]; }
  [[nodiscard]] bool is_solid(std::size_t row) const {
    return rows[row].kind == Kind::contact || rows[row].kind == Kind::tether;
  }
  [[nodiscard]] bool touches(std::size_t row) const {
    return is_solid(row) && motion.gap(row).value <=
                                (rows[row].kind == Kind::contact ? 1.01 * touching : 1e-11 * rows[row].size);
  }
  [[nodiscard]] double restitution(std::size_t row) const {
    return rows[row].kind == Kind::contact ? machine.assembly.contacts[rows[row].index].restitution : 0;
  }
  void note(std::size_t row, double speed) const {
    if (log != nullptr)
      log->push_back({time, machine.name_of(rows[row]), rows[row].part, rows[row].other, speed, row});
  }

  /// In a bounce off a surface that moves, its speed times the impulse.
  [[nodiscard]] double work_of_floor(std::size_t row, Gap before, Gap after) const {
    const ConstrainedMotion::Line& line = motion.line(row);
    double speed = -after.rate;
    double inverse_mass = 0;
    for (const Machine::Freedom& one : line.freedoms) {
      speed += line.levers[one.number] * state[one.velocity];
      inverse_mass += line.levers[one.number] * line.response[one.number];
    }
    return inverse_mass > 0 ? speed * (after.rate - before.rate) / inverse_mass : 0;
  }

  void fire(const Crossing& crossing) {
    const std::size_t row = crossing.row;
    const Machine::Part& part = machine.parts[rows[row].part];
    stopped[row] = rows[row].kind == Kind::friction;
    if (regime(row) != Regime::free || (rows[row].kind != Kind::event && rows[row].kind != Kind::trigger))
      return;
    motion.look(state, time);
    const Gap before = motion.gap(row);
    const double joules = part.mechanism->fire(rows[row].index, state + part.offset, time);
    if (rows[row].kind == Kind::trigger) return;
    work() += joules;
    note(row, std::abs(before.rate));
    motion.look(state, time);
    const Gap after = motion.gap(row);
    const double grain = crossing.grain + std::abs(before.value);
    const std::vector<double>& levers = motion.line(row).levers;
    level(row) = 0;
    const bool bounces =
        std::abs(after.value) <= 4 * grain && after.rate > before.rate && after.rate >= 1e-9 * before.rate;
    heat(rows[row].part) += std::max((bounces ? work_of_floor(row, before, after) : 0) - joules, 0.0);
    if (!bounces) return;
    // It has bounced, perhaps too little to rise above zero again.
    level(row) = std::min(after.value, 0.0);
    const double pull = -motion.acceleration(row).first;
    const bool can_be_held = std::ranges::any_of(levers, [](double lever) { return lever != 0; });
    const bool is_low = after.rate * after.rate <= 16 * pull * grain || after.rate <= 5e-10 * pull ||
                        after.rate <= -1e-9 * before.rate;
    stopped[row] = can_be_held && (is_low || (crossing.is_crowded && pull > 0));
  }

  /// The row that closes fastest among those that touch, or their count if none closes.
  [[nodiscard]] std::size_t next_impact() const {
    std::size_t found = rows.size();
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (touches(row) && motion.gap(row).rate < -rounding_speed * rows[row].speed &&
          (found == rows.size() || motion.gap(row).rate < motion.gap(found).rate))
        found = row;
    }
    return found;
  }

  /// Newton's law of restitution for one row. All that touches and does not bounce takes its share of the
  /// blow.
  void strike(std::size_t struck, bool is_plastic) const {
    std::vector<std::size_t> sharing{struck};
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const bool is_held_event = rows[row].kind == Kind::event && regime(row) == Regime::held;
      if (row != struck && (is_held_event || (touches(row) && (is_plastic || restitution(row) == 0))))
        sharing.push_back(row);
    }
    const std::size_t count = sharing.size();
    Multipliers& problem = motion.problem_for(sharing);
    std::vector<double> rates(count);
    for (std::size_t i = 0; i < count; ++i) {
      problem.bias[i] = rates[i] = motion.gap(sharing[i]).rate;
      problem.low[i] = 0;
      problem.slack[i] = -1e-15 * rates[0];
    }
    problem.bias[0] *= 1 + (is_plastic ? 0 : restitution(struck));
    problem.solve();
    // By Kelvin's theorem, an impulse does the work of the mean of the velocities before and after it.
    const auto add_half_the_work = [&] {
      for (std::size_t i = 0; i < count; ++i) {
        const ConstrainedMotion::Line& line = motion.line(sharing[i]);
        for (const Machine::Freedom& one : line.freedoms)
          work() += problem.values[i] / 2 * line.levers[one.number] * state[one.velocity];
      }
    };
    add_half_the_work();
    motion.move(sharing, problem.values, state, true);
    add_half_the_work();
    for (std::size_t i = 0; i < count; ++i) {
      double after = rates[i];
      for (std::size_t j = 0; j < count; ++j) after += problem.coupling[i * count + j] * problem.values[j];
      for (const std::size_t part : {rows[sharing[i]].part, rows[sharing[i]].other})
        heat(part) -= problem.values[i] * (rates[i] + after) / 4;
    }
    if (rates[0] < -resting_speed * rows[struck].speed) note(struck, -rates[0]);
  }

  /// Bobs that bounce meet in pairs, one after another, as the balls of a cradle do. Where that would never
  /// end, they end up moving together.
  void resolve_impacts() const {
    constexpr int most_pairs = 2000;
    for (int impacts = 0; impacts < most_pairs + 10; ++impacts) {
      motion.look(state, time);
      const std::size_t row = next_impact();
      if (row == rows.size()) return;
      strike(row, impacts >= most_pairs);
      for (const Machine::Part& part : machine.parts) part.mechanism->tidy(state + part.offset, time);
    }
    motion.look(state, time);
  }

  [[nodiscard]] bool is_at_rest(std::size_t row) const {
    const double rate = std::abs(motion.gap(row).rate);
    if (is_solid(row)) return touches(row) && rate <= resting_speed * rows[row].speed;
    if (rows[row].kind == Kind::friction)
      return stopped[row] || rate <= 1e-12 * motion.magnitude(row, state, true);
    return stopped[row] ||
           (regime(row) == Regime::held && rate <= 1e-9 * motion.magnitude(row, state, true) + 1e-12 &&
            std::abs(motion.gap(row).value) <= 1e-9);
  }

  /// Those that are at rest are held, as far as their forces can do that together.
  void choose_regimes() const {
    std::vector<std::size_t> resting;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const Gap gap = motion.gap(row);
      if (is_at_rest(row)) {
        resting.push_back(row);
      } else if (rows[row].kind == Kind::friction) {
        set_regime(row, gap.rate > 0 ? Regime::forward : Regime::backward);
        level(row) = 0;
        motion.push(row, std::copysign(motion.strength(row), -gap.rate));
      } else if (is_solid(row) || regime(row) == Regime::held) {
        set_regime(row, Regime::free);
        level(row) = is_solid(row) || std::abs(gap.value) <= 1e-9
                         ? std::min(gap.value, -rounding_gap * rows[row].size)
                         : 0;
      }
    }
    Multipliers& problem = motion.problem_for(resting);
    for (std::size_t i = 0; i < resting.size(); ++i) {
      const auto [acceleration, size] = motion.acceleration(resting[i]);
      const bool is_friction = rows[resting[i]].kind == Kind::friction;
      problem.bias[i] = acceleration;
      problem.slack[i] = 1e-14 * size;
      problem.high[i] = is_friction ? motion.strength(resting[i]) : INFINITY;
      problem.low[i] = is_friction ? -problem.high[i] : 0;
    }
    problem.solve();
    for (std::size_t i = 0; i < resting.size(); ++i) {
      const std::size_t row = resting[i];
      const Gap gap = motion.gap(row);
      if (problem.places[i] == Multipliers::Place::between) {
        set_regime(row, Regime::held);
      } else if (rows[row].kind == Kind::friction) {
        const bool forward = problem.places[i] == Multipliers::Place::low;
        set_regime(row, forward ? Regime::forward : Regime::backward);
        level(row) = std::min(forward ? gap.rate : -gap.rate, 0.0);
      } else {
        set_regime(row, Regime::free);
        level(row) = std::min(gap.value, 0.0) -
                     rounding_gap * (is_solid(row) ? rows[row].size : motion.magnitude(row, state, false));
      }
    }
  }
};

}  // namespace

void pass_through(ConstrainedMotion& motion, std::span<const Crossing> crossings, double* state, double time,
                  std::vector<Firing>* log) {
  Passage passage{motion, state, time, log};
  for (const Crossing& crossing : crossings) passage.fire(crossing);
  passage.resolve_impacts();
  passage.choose_regimes();
  motion.project(state, time);
  // The friction at a string's pivot depends on whether the string is taut.
  const auto has = [&](Kind kind) { return std::ranges::count(passage.rows, kind, &Machine::Row::kind) > 0; };
  if (!has(Kind::tether) || !has(Kind::friction)) return;
  motion.look(state, time);
  passage.choose_regimes();
}

}  // namespace pendula
