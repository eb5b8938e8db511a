#include "physics/typed/breakdown.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <utility>
#include "base/text.hpp"
#include "physics/typed/careful_run.hpp"

namespace pendula {
namespace {

/// A pivot that falls to this share of its usual size has lost most of its digits.
constexpr double vanished = 1e-11;

bool all_finite(std::span<const double> values) {
  return std::ranges::all_of(values, [](double value) { return std::isfinite(value); });
}

std::string moment_in_words(const TypedValues& values, std::span<const double> state, double time) {
  return fmt::format("{}, where {}", time == 0 ? "at the start" : fmt::format("at {:.4g} s", time),
                     state_in_words(values.model->equations, state));
}

[[noreturn]] void refuse_singular(const TypedValues& values, std::size_t coordinate, const State& state,
                                  double time) {
  const ExpressionText& name = values.model->apparatus.coordinates[coordinate];
  throw Breakdown(
      time, name.where,
      fmt::format("the mass matrix turns singular {}, since \"{}\" has no inertia of its own there",
                  moment_in_words(values, state, time), name.text),
      "choose other coordinates, such as x and y in place of a radius and an angle, or keep the motion away "
      "from there");
}

std::string_view cause_in_words(Op op, double a, double b) {
  if (op == Op::sqrt) return "it takes the square root of a negative number";
  if (op == Op::log) return "it takes the logarithm of a number that is not positive";
  if (op == Op::asin || op == Op::acos) return "it takes asin or acos of a number outside -1 to 1";
  if ((op == Op::divide && b == 0) || (op == Op::pow && a == 0)) return "it divides by zero";
  return op == Op::pow && a < 0 ? "it takes a fractional power of a negative number"
                                : "it grows too large for a double";
}

/// Throws if a value that the motion or a place needs is not finite in this state, and says which and why.
void check_finite(const TypedValues& values, const State& state, double time) {
  const Equations& equations = values.model->equations;
  std::vector<NodeId> roots = values.model->flow();
  for (const Equations::Body& bob : equations.bobs)
    roots.insert(roots.end(), bob.place.begin(), bob.place.end());
  roots.insert(roots.end(), {equations.potential, equations.kinetic});
  std::vector<NodeId> nodes(equations.graph.size());
  for (NodeId id = 0; id < nodes.size(); ++id) nodes[id] = id;
  const Program program = values.model->program_for(nodes);
  const std::vector<double> all = Evaluation(values, program).at(state, time).all();
  const auto is_lost = [&](NodeId id) { return !std::isfinite(all[id]); };

  // The trail of values that are not finite leads back to the operation that made the first.
  std::vector<NodeId> trail;
  for (std::vector<NodeId> next = roots; std::ranges::any_of(next, is_lost);) {
    const Graph::Node node = equations.graph[trail.emplace_back(*std::ranges::find_if(next, is_lost))];
    const auto [a, b, c] = node.operands;
    next = node.op == Op::select ? std::vector{a, all[a] != 0 ? b : c} : std::vector{a, b};
  }
  if (trail.empty()) return;
  const Graph::Node origin = equations.graph[trail.back()];
  const std::string_view cause = cause_in_words(origin.op, all[origin.operands[0]], all[origin.operands[1]]);
  const std::string moment = moment_in_words(values, state, time);
  // A derivative is in no expression, but it shares an operand with the one that it comes from.
  for (const NodeId sought : {trail.back(), origin.operands[1], origin.operands[0]}) {
    for (const auto& [source, node] : equations.sources) {
      if (equations.graph[sought].op <= Op::input ||
          !std::ranges::binary_search(equations.graph.needed_by({&node, 1}), sought))
        continue;
      throw Breakdown(
          time, source.where,
          fmt::format("{}'{}' is not finite {}, since {}", sought == trail.back() ? "" : "the derivative of ",
                      source.path, moment, cause));
    }
  }
  throw Breakdown(time, values.model->apparatus.where,
                  fmt::format("the equations of this pendulum are not finite {}, since {}", moment, cause));
}

/// Of each pivot and then each diagonal entry, the largest and the least in some states near this one.
std::pair<std::vector<double>, std::vector<double>> pivots_near(const TypedValues& values, const State& state,
                                                                double time) {
  Evaluation pivots(values, Routine::pivots);
  const std::size_t count = 2 * values.model->layout.second_order;
  std::vector<double> most(count);
  std::vector<double> least(count);
  for (const double spread : {0.0, 0.0137, 0.137}) {
    State near = state;
    for (std::size_t i = 0; i < near.size(); ++i) near[i] += spread * (1 + 0.31 * static_cast<double>(i));
    pivots.at(near, time + spread);
    for (std::size_t i = 0; i < count; ++i) {
      most[i] = std::fmax(most[i], pivots[i]);
      least[i] = std::fmin(least[i], pivots[i]);
    }
  }
  return {most, least};
}

void check_inertia(const TypedValues& values, const State& state, double time) {
  const Apparatus& apparatus = values.model->apparatus;
  const std::size_t count = apparatus.coordinates.size();
  const auto [most, least] = pivots_near(values, state, time);
  const std::vector<double> now = Evaluation(values, Routine::pivots).at(state, time).all();
  for (std::size_t i = 0; i < count && std::isfinite(now[i]); ++i) {
    const ExpressionText& name = apparatus.coordinates[i];
    if (most[count + i] == 0 && least[count + i] == 0)
      throw Breakdown(time, name.where,
                      fmt::format("the coordinate \"{}\" has no inertia, since it moves no mass", name.text),
                      "give a bob that it moves a 'mass', or make it a first-order variable in 'rates'");
    if (now[i] < -vanished * std::abs(now[count + i]))
      throw Breakdown(time, name.where,
                      fmt::format("the coordinate \"{}\" has a negative inertia {}", name.text,
                                  moment_in_words(values, state, time)),
                      "check the signs of the masses, and of the 'lagrangian'");
    if (most[i] <= vanished * most[count + i])
      throw Breakdown(time, name.where,
                      fmt::format("the coordinate \"{}\" has no inertia of its own, since it moves the "
                                  "masses only as the coordinates before it do, "
                                  "so the mass matrix is singular {}",
                                  name.text, moment_in_words(values, state, time)),
                      "leave it out, or choose other coordinates");
    if (now[i] <= vanished * most[i]) refuse_singular(values, i, state, time);
  }
}

/// Looks at the pivots along a run. One can touch zero between two steps, as sin² does.
class PivotSearch {
 public:
  PivotSearch(const TypedValues& values, const CarefulRun& run, std::vector<double> most)
      : values_(values),
        pivots_(values, Routine::pivots),
        most_(std::move(most)),
        origin_(run.state),
        origin_time_(run.time) {
    last_ = earlier_ = pivots_.at(run.state, run.time).all();
    most_.resize(values.model->layout.second_order);
  }

  void after_step(CarefulRun& run) {
    const std::vector<double> now = pivots_.at(run.state, run.time).all();
    for (std::size_t i = 0; i < most_.size(); ++i) {
      most_[i] = std::max(most_[i], last_[i]);
      if (now[i] <= 0 || (last_[i] <= earlier_[i] && last_[i] < now[i] && last_[i] < most_[i] / 4))
        search_dip(i, run);
    }
    earlier_ = std::exchange(last_, now);
    origin_ = run.before;
    origin_time_ = run.time_before;
  }

  /// A dip in the last step has no later step to show it.
  void after_end(CarefulRun& run) {
    for (std::size_t i = 0; i < most_.size(); ++i) {
      if (last_[i] < most_[i] / 4) search_dip(i, run);
    }
  }

  /// Where a run has stuck, a pivot that is merely small is the cause.
  void after_failure(const CarefulRun& run) const {
    for (std::size_t i = 0; i < most_.size(); ++i) {
      if (last_[i] < 1e-4 * most_[i]) refuse_singular(values_, i, run.state, run.time);
    }
  }

 private:
  void search_dip(std::size_t pivot, CarefulRun& run) {
    const auto state_at = [&](double time) {
      return run.stepper().after(origin_, origin_time_, time - origin_time_);
    };
    const auto size_at = [&](double time) { return std::abs(pivots_.at(state_at(time), time)[pivot]); };
    double early = origin_time_;
    double late = run.time;
    for (int i = 0; i < 60; ++i) {
      const double third = (late - early) / 3;
      size_at(early + third) < size_at(late - third) ? late -= third : early += third;
    }
    if (!(size_at(early) > vanished * most_[pivot])) refuse_singular(values_, pivot, state_at(early), early);
  }

  const TypedValues& values_;
  Evaluation pivots_;
  std::vector<double> most_;
  std::vector<double> earlier_;
  std::vector<double> last_;
  /// Where the run was at `earlier_`.
  State origin_;
  double origin_time_;
};

[[noreturn]] void explain_failure(const TypedValues& values, CarefulRun& run) {
  // A little further along its slopes is past the edge of what is defined, if there is one.
  const Program program = values.model->program_for(values.model->flow());
  const std::vector<double> slopes = Evaluation(values, program).at(run.state, run.time).all();
  for (double lead = 0; lead < 1e-6; lead = 8 * lead + 1e-15) {
    State ahead = run.state;
    for (std::size_t i = 0; i < slopes.size() && lead > 0; ++i) ahead[i] += lead * slopes[i];
    if (all_finite(ahead)) check_finite(values, ahead, run.time + lead);
  }
  throw Breakdown(run.time, values.model->apparatus.where,
                  fmt::format("the motion stops being finite {}, since it speeds up without limit",
                              moment_in_words(values, run.state, run.time)),
                  "check the signs of the forces, or keep it away from where one is infinite");
}

}  // namespace

std::string state_in_words(const Equations& equations, std::span<const double> state) {
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < equations.layout.free(); ++i)
    parts.push_back(fmt::format("{}{} = {:.4g}", equations.names[i % equations.names.size()],
                                i < equations.names.size() ? "" : "_dot", state[i] + 0.0));
  return listed(parts, "and");
}

void check_start(const TypedValues& values, const State& state, double time) {
  check_inertia(values, state, time);
  for (const Routine routine : {Routine::accelerations, Routine::rates, Routine::places, Routine::energy}) {
    if (!all_finite(Evaluation(values, routine).at(state, time).all())) check_finite(values, state, time);
  }
}

void follow_carefully(const TypedValues& values, const State& state, Hazards::Span span,
                      std::vector<double> pivots, const Monitor& monitor) {
  constexpr int most_steps = 100'000;
  CarefulRun run(values, state, span.from, 1e-9);
  PivotSearch search(values, run, std::move(pivots));
  Evaluation places(values, Routine::places);
  Evaluation energy(values, Routine::energy);
  for (int steps = 0; run.time < span.to && steps < most_steps; ++steps) {
    if (monitor && steps % 256 == 0) monitor((run.time - span.from) / (span.to - span.from));
    if (!run.advance(span.to)) {
      search.after_failure(run);
      explain_failure(values, run);
    }
    search.after_step(run);
    if (!all_finite(places.at(run.state, run.time).all()) ||
        !all_finite(energy.at(run.state, run.time).all()))
      check_finite(values, run.state, run.time);
  }
  search.after_end(run);
}

}  // namespace pendula
