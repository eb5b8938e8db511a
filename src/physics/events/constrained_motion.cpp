#include "physics/events/constrained_motion.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace pendula {

ConstrainedMotion::ConstrainedMotion(const Assembly& assembly)
    : machine(assembly),
      slopes_(machine.state_size),
      tips_(machine.parts.size()),
      pulls_(machine.parts.size()),
      factorised_(machine.parts.size()),
      has_line_(machine.rows.size()),
      reserves_(machine.rows.size()) {
  for (const Machine::Row& row : machine.rows) lines_.push_back(line_between(row.part, row.other));
  for (const Assembly::Spring& spring : assembly.springs)
    springs_.push_back(line_between(spring.a, spring.b));
}

ConstrainedMotion::Line ConstrainedMotion::line_between(std::size_t a, std::size_t b) const {
  Line made{std::vector<double>(machine.freedoms), std::vector<double>(machine.freedoms)};
  for (std::size_t p = 0; p < machine.parts.size(); ++p) {
    const Machine::Part& part = machine.parts[p];
    const Mechanism::Layout& layout = part.mechanism->layout;
    for (std::size_t i = 0; (p == a || p == b) && i < layout.freedoms; ++i)
      made.freedoms.push_back(
          {part.first_freedom + i, part.offset + layout.positions + i, part.offset + layout.velocities + i});
  }
  return made;
}

void ConstrainedMotion::look(const double* state, double time) {
  state_ = state;
  std::fill(factorised_.begin(), factorised_.end(), false);
  std::fill(has_line_.begin(), has_line_.end(), false);
  slopes_.back() = 0;
  for (std::size_t p = 0; p < machine.parts.size(); ++p) {
    const Machine::Part& part = machine.parts[p];
    Mechanism& own = *part.mechanism;
    own.look(state + part.offset, time, &slopes_[part.offset]);
    slopes_[part.offset + own.layout.heat()] = own.dissipation;
    slopes_.back() += own.power;
    pulls_[p] = {};
    if (machine.parts.size() > 1) own.find_tip(tips_[p]);
  }
  add_springs();
}

Vec3 ConstrainedMotion::between(std::size_t a, std::size_t b) const {
  return Vec3(machine.parts[b].pivot - machine.parts[a].pivot) + (tips_[b].place - tips_[a].place);
}

void ConstrainedMotion::set_levers(std::size_t a, std::size_t b, Vec3 direction,
                                   std::vector<double>& levers) const {
  for (const auto& [part, sign] : {std::pair(a, -1), std::pair(b, 1)}) {
    for (std::size_t i = 0; i < tips_[part].levers.size(); ++i)
      levers[machine.parts[part].first_freedom + i] = sign * dot(direction, tips_[part].levers[i]);
  }
}

void ConstrainedMotion::respond(std::size_t a, std::size_t b, Line& line) {
  for (const Machine::Freedom& one : line.freedoms) line.response[one.number] = line.levers[one.number];
  for (const std::size_t p : {a, b}) {
    Mechanism& own = *machine.parts[p].mechanism;
    if (!factorised_[p]) factorise(own.mass, own.layout.freedoms);
    factorised_[p] = true;
    substitute(own.mass,
               std::span(line.response).subspan(machine.parts[p].first_freedom, own.layout.freedoms));
    if (a == b) return;
  }
}

void ConstrainedMotion::add_force(const Line& line, double force) {
  for (const Machine::Freedom& one : line.freedoms) {
    slopes_[one.velocity] += force * line.response[one.number];
    slopes_.back() += force * line.levers[one.number] * state_[one.velocity];
  }
}

// Their energy is not counted, so they do work as any other force does.
void ConstrainedMotion::add_springs() {
  for (std::size_t i = 0; i < springs_.size(); ++i) {
    const auto& [a, b, stiffness, length] = machine.assembly.springs[i];
    const Vec3 way = between(a, b);
    const Vec3 force = -stiffness * (length > 0 ? 1 - length / norm(way) : 1) * way;
    set_levers(a, b, force, springs_[i].levers);
    respond(a, b, springs_[i]);
    add_force(springs_[i], 1);
    pulls_[a] = pulls_[a] - force;
    pulls_[b] = pulls_[b] + force;
  }
}

Gap ConstrainedMotion::gap(std::size_t row) {
  const Machine::Row& own = machine.rows[row];
  if (own.kind != Limit::Kind::contact) return machine.parts[own.part].mechanism->gap(own.index);
  const Vec3 way = between(own.part, own.other);
  const double distance = norm(way);
  return {distance - machine.assembly.contacts[own.index].distance,
          dot(way, tips_[own.other].velocity - tips_[own.part].velocity) / distance};
}

const ConstrainedMotion::Line& ConstrainedMotion::line(std::size_t row) {
  Line& found = lines_[row];
  if (has_line_[row]) return found;
  const Machine::Row& own = machine.rows[row];
  if (own.kind == Limit::Kind::contact) {
    const Vec3 way = between(own.part, own.other);
    const Vec3 normal = 1 / norm(way) * way;
    const Vec3 velocity = tips_[own.other].velocity - tips_[own.part].velocity;
    const Vec3 sliding = velocity - dot(velocity, normal) * normal;
    set_levers(own.part, own.other, normal, found.levers);
    found.coasting =
        dot(normal, tips_[own.other].coasting - tips_[own.part].coasting) + dot(sliding, sliding) / norm(way);
  } else {
    found.coasting = machine.parts[own.part].mechanism->row(
        own.index, found.levers.data() + machine.parts[own.part].first_freedom);
  }
  respond(own.part, own.other, found);
  has_line_[row] = true;
  return found;
}

double ConstrainedMotion::strength(std::size_t row) const {
  return machine.parts[machine.rows[row].part].mechanism->strength(machine.rows[row].index);
}

void ConstrainedMotion::push(std::size_t row, double force) {
  const Machine::Row& own = machine.rows[row];
  add_force(line(row), force);
  if (own.kind != Limit::Kind::contact) return;
  const Vec3 way = between(own.part, own.other);
  pulls_[own.part] = pulls_[own.part] - force / norm(way) * way;
  pulls_[own.other] = pulls_[own.other] + force / norm(way) * way;
}

std::pair<double, double> ConstrainedMotion::acceleration(std::size_t row) {
  const Line& own = line(row);
  const Machine::Row& scales = machine.rows[row];
  double sum = own.coasting;
  double sizes = std::abs(sum) + (scales.size > 0 ? scales.speed * scales.speed / scales.size : 0);
  for (const Machine::Freedom& one : own.freedoms) {
    sum += own.levers[one.number] * slopes_[one.velocity];
    sizes += std::abs(own.levers[one.number] * slopes_[one.velocity]);
  }
  return {sum, sizes};
}

double ConstrainedMotion::magnitude(std::size_t row, const double* state, bool of_rate) {
  const Line& own = line(row);
  double sum = 0;
  for (const Machine::Freedom& one : own.freedoms)
    sum += std::abs(own.levers[one.number] * state[of_rate ? one.velocity : one.position]);
  return sum;
}

Multipliers& ConstrainedMotion::problem_for(std::span<const std::size_t> rows) {
  const std::size_t count = rows.size();
  problem_.coupling.resize(count * count);
  for (std::size_t j = 0; j < count; ++j) {
    const double* response = line(rows[j]).response.data();
    // It is symmetric.
    for (std::size_t i = 0; i <= j; ++i) {
      const Line& other = lines_[rows[i]];
      double sum = 0;
      for (const Machine::Freedom& one : other.freedoms)
        sum += other.levers[one.number] * response[one.number];
      problem_.coupling[i * count + j] = problem_.coupling[j * count + i] = sum;
    }
  }
  problem_.bias.assign(count, 0);
  problem_.slack.assign(count, 0);
  problem_.low.assign(count, -INFINITY);
  problem_.high.assign(count, INFINITY);
  return problem_;
}

void ConstrainedMotion::move(std::span<const std::size_t> rows, std::span<const double> values, double* state,
                             bool rates) {
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Line& own = line(rows[i]);
    for (const Machine::Freedom& one : own.freedoms)
      state[rates ? one.velocity : one.position] += values[i] * own.response[one.number];
  }
}

void ConstrainedMotion::hold(const double* state) {
  held_.clear();
  for (std::size_t row = 0; row < machine.rows.size(); ++row) {
    const Machine::Row& own = machine.rows[row];
    const Regime regime = regime_of(own, state);
    if (regime == Regime::held) held_.push_back(row);
    if (regime < Regime::forward) continue;
    const double force = regime == Regime::forward ? -strength(row) : strength(row);
    push(row, force);
    slopes_[machine.parts[own.part].offset + machine.parts[own.part].mechanism->layout.heat()] -=
        force * gap(row).rate;
  }
  if (held_.empty()) return;
  Multipliers& problem = problem_for(held_);
  for (std::size_t i = 0; i < held_.size(); ++i)
    std::tie(problem.bias[i], problem.slack[i]) = acceleration(held_[i]);
  problem.solve();
  for (std::size_t i = 0; i < held_.size(); ++i) {
    const std::size_t row = held_[i];
    push(row, problem.values[i]);
    // It lets go only well past its rounding, or bobs that rest against each other would let go at random.
    const double rounding = 1e-11 * problem.slack[i] / problem.coupling[i * (held_.size() + 1)];
    reserves_[row] = rounding + (machine.rows[row].kind == Limit::Kind::friction
                                     ? strength(row) - std::abs(problem.values[i])
                                     : problem.values[i]);
  }
}

bool ConstrainedMotion::has_dropped(std::size_t row, const double* state) {
  return machine.rows[row].kind == Limit::Kind::event &&
         gap(row).value > 1e-7 + 1e-4 * magnitude(row, state, false);
}

Gap ConstrainedMotion::guard(std::size_t row, const double* state) {
  const Machine::Row& own = machine.rows[row];
  const Regime regime = regime_of(own, state);
  if (regime == Regime::held) return {has_dropped(row, state) ? -1 : reserves_[row], NAN};
  const Gap found = gap(row);
  const double level = state[own.memory + 1];
  if (regime == Regime::free) return {found.value - level, found.rate};
  const double way = regime == Regime::forward ? 1 : -1;
  return {way * found.rate - level, way * acceleration(row).first};
}

void ConstrainedMotion::evaluate(const double* state, double time, double* slopes, Gap* guards) {
  look(state, time);
  hold(state);
  for (const std::size_t row : held_) {
    const Machine::Row& own = machine.rows[row];
    const Machine::Part& part = machine.parts[own.part];
    if (own.kind == Limit::Kind::friction)
      part.mechanism->lock(own.index, &slopes_[part.offset + part.mechanism->layout.velocities]);
  }
  for (const Machine::Part& part : machine.parts) part.mechanism->finish(&slopes_[part.offset]);
  std::ranges::copy(slopes_, slopes);
  for (std::size_t row = 0; guards != nullptr && row < machine.rows.size(); ++row)
    guards[row] = guard(row, state);
}

void ConstrainedMotion::project(double* state, double time) {
  const auto lock_joints = [&] {
    bool is_exact = true;
    held_.clear();
    for (std::size_t row = 0; row < machine.rows.size(); ++row) {
      const Machine::Row& own = machine.rows[row];
      const Machine::Part& part = machine.parts[own.part];
      if (regime_of(own, state) != Regime::held) continue;
      held_.push_back(row);
      const bool locked =
          own.kind == Limit::Kind::friction &&
          part.mechanism->lock(own.index, state + part.offset + part.mechanism->layout.velocities);
      is_exact = is_exact && locked;
    }
    return is_exact;
  };
  if (!lock_joints()) {
    look(state, time);
    std::erase_if(held_, [&](std::size_t row) { return has_dropped(row, state); });
    Multipliers& problem = problem_for(held_);
    for (const bool rates : {false, true}) {
      for (std::size_t i = 0; i < held_.size(); ++i)
        problem.bias[i] = rates ? gap(held_[i]).rate : gap(held_[i]).value;
      problem.solve();
      move(held_, problem.values, state, rates);
    }
    lock_joints();
  }
  for (const Machine::Part& part : machine.parts) part.mechanism->tidy(state + part.offset, time);
}

}  // namespace pendula
