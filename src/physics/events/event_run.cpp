#include "physics/events/event_run.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include "physics/system.hpp"

namespace pendula {
namespace {

/// Firings of one row in one step, after which its bounces are taken to be over, and after which it is
/// refused.
constexpr int crowded = 1000;
constexpr int storm = 2000;

}  // namespace

EventRun::EventRun(const Assembly& assembly)
    : motion_(assembly), stage_(motion_.machine.state_size), stage_slopes_(stage_) {
  now_ = end_ = trial_ = {stage_, NAN, stage_, std::vector<Gap>(motion_.machine.rows.size())};
}

State EventRun::begun(State start, double time) {
  const Machine& machine = motion_.machine;
  start.resize(machine.state_size);
  for (std::size_t p = 0; p < machine.parts.size(); ++p) {
    double* own = &start[machine.parts[p].offset];
    std::ranges::copy(machine.assembly.parts[p].start, own);
    machine.parts[p].mechanism->begin(own);
  }
  pass_through(motion_, {}, start.data(), time, nullptr);
  return start;
}

Rates EventRun::rates(const double* state, double time, std::size_t part) {
  motion_.evaluate(state, time, stage_slopes_.data());
  const std::size_t count = motion_.machine.assembly.parts[part].system->coordinate_count();
  const double* first = &stage_slopes_[motion_.machine.parts[part].offset + count];
  return {{first, first + count}, motion_.pull_on(part)};
}

const EventRun::Point& EventRun::reach(Point& point, double seconds, double time) {
  const std::size_t size = stage_.size();
  std::vector<double>& sums = point.slopes = now_.slopes;
  for (int stage = 0; stage < 3; ++stage) {
    const double lead = stage < 2 ? seconds / 2 : seconds;
    const std::vector<double>& slopes = stage == 0 ? now_.slopes : stage_slopes_;
    for (std::size_t i = 0; i < size; ++i) stage_[i] = now_.state[i] + lead * slopes[i];
    motion_.evaluate(stage_.data(), stage < 2 ? now_.time + lead : time, stage_slopes_.data());
    for (std::size_t i = 0; i < size; ++i) sums[i] += (stage < 2 ? 2 : 1) * stage_slopes_[i];
  }
  for (std::size_t i = 0; i < size; ++i) point.state[i] = now_.state[i] + seconds / 6 * sums[i];
  point.time = time;
  motion_.project(point.state.data(), time);
  evaluate(point);
  return point;
}

bool EventRun::may_be_negative(std::size_t row) const {
  const Machine::Row& own = motion_.machine.rows[row];
  return (own.kind == Limit::Kind::event || own.kind == Limit::Kind::trigger) &&
         ConstrainedMotion::regime_of(own, now_.state.data()) == Regime::free;
}

std::vector<double> EventRun::turnings(std::size_t row, double span) {
  const auto [from, from_rate] = now_.guards[row];
  const auto [to, to_rate] = end_.guards[row];
  if (!(std::min(std::abs(from), std::abs(to)) <= span * (std::abs(from_rate) + std::abs(to_rate))))
    return {};
  if (from_rate * to_rate < 0) {
    Bracket turn{0, span};
    for (int halving = 0; halving < 44; ++halving) {
      const double halfway = (turn.early + turn.late) / 2;
      (guard_after(row, halfway).rate * from_rate > 0 ? turn.early : turn.late) = halfway;
    }
    return {turn.late};
  }
  // Two turnings leave the rate as it was, but the cubic through both ends shows them.
  const double a = 3 * (from_rate + to_rate) - 6 * (to - from) / span;
  const double b = to_rate - from_rate - a;
  const double root = std::sqrt(b * b - 4 * a * from_rate);
  std::vector<double> found;
  for (const double sign : {-1, 1}) {
    const double share = (-b + sign * std::copysign(root, a)) / (2 * a);
    if (share > 0 && share < 1) found.push_back(share * span);
  }
  return found;
}

std::optional<EventRun::Bracket> EventRun::first_fall(std::size_t row, double span) {
  Bracket bracket;
  bool is_above = now_.guards[row].value >= 0 || !may_be_negative(row);
  bool falls = false;
  const auto look = [&](double seconds, double value) {
    if (falls) return;
    falls = is_above && value < 0;
    is_above = value >= 0;
    (falls ? bracket.late : bracket.early) = seconds;
  };
  for (const double seconds : turnings(row, span)) look(seconds, guard_after(row, seconds).value);
  look(span, end_.guards[row].value);
  if (!falls) return std::nullopt;
  while (bracket.late - bracket.early > 0x1p-52 * bracket.late && bracket.late > 0x1p-56 * span) {
    const double halfway = (bracket.early + bracket.late) / 2;
    (guard_after(row, halfway).value < 0 ? bracket.late : bracket.early) = halfway;
  }
  return bracket;
}

// It goes on from just past the zero, so that nothing fires twice at one crossing.
void EventRun::pass(Bracket bracket, std::vector<int>& counts, std::vector<Firing>* log) {
  const Machine& machine = motion_.machine;
  const std::vector<Gap>& before =
      bracket.early > 0 ? reach(trial_, bracket.early, now_.time + bracket.early).guards : now_.guards;
  reach(end_, bracket.late, now_.time + bracket.late);
  counts.resize(machine.rows.size());
  std::vector<Crossing> crossings;
  for (std::size_t row = 0; row < machine.rows.size(); ++row) {
    const double value = end_.guards[row].value;
    if (!(value < 0) || (before[row].value < 0 && may_be_negative(row))) continue;
    crossings.push_back({row, before[row].value - value, ++counts[row] > crowded});
    if (counts[row] <= storm) continue;
    const Machine::Row& own = machine.rows[row];
    const bool is_contact = own.kind == Limit::Kind::contact;
    if (!is_contact)
      machine.parts[own.part].mechanism->refuse_storm(own.index, now_.time, bracket.late > 1e-12);
    throw Breakdown(
        now_.time, is_contact ? machine.assembly.contacts[own.index].where : Location(),
        fmt::format("at {:.6g} s there are more than {} impacts or changes of contact within one time step",
                    now_.time, storm),
        "use a shorter 'step'");
  }
  std::swap(now_, end_);
  pass_through(motion_, crossings, now_.state.data(), now_.time, log);
  evaluate(now_);
}

void EventRun::advance(double* state, double from, double to, std::vector<Firing>* log) {
  if (from != now_.time || !std::equal(now_.state.begin(), now_.state.end(), state)) {
    std::copy_n(state, now_.state.size(), now_.state.begin());
    now_.time = from;
    evaluate(now_);
  }
  // What has come to a full stop stays so.
  if (std::ranges::all_of(now_.slopes, [](double slope) { return slope == 0; }) &&
      std::ranges::all_of(motion_.machine.parts,
                          [](const Machine::Part& part) { return part.mechanism->is_steady; }))
    now_.time = to;
  for (std::vector<int> counts; now_.time < to;) {
    const double span = to - now_.time;
    reach(end_, span, to);
    std::optional<Bracket> first;
    for (std::size_t row = 0; row < now_.guards.size(); ++row) {
      const auto own = first_fall(row, span);
      if (own && (!first || own->late < first->late)) first = own;
    }
    first ? pass(*first, counts, log) : std::swap(now_, end_);
  }
  std::ranges::copy(now_.state, state);
}

}  // namespace pendula
