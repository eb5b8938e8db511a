#include "physics/typed/typed_watch.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <utility>
#include "physics/typed/breakdown.hpp"

namespace pendula {
namespace {

class TypedWatch final : public Watch {
 public:
  TypedWatch(const TypedValues& values, double step, const State& start, std::int64_t first_step,
             std::vector<double> sizes, double energy)
      : values_(values),
        step_(step),
        steps_(first_step),
        last_(start),
        recent_{{{start, time()}, {start, time()}}},
        sizes_(std::move(sizes)),
        energy_scale_(energy) {
    last_pivots_ = earlier_pivots_ = most_pivots_ = pivots_.at(start, time()).all();
    last_accelerations_ = accelerations_.at(start, time()).all();
    last_jumps_ = jumps_.at(start, time()).all();
  }

  Findings record(std::span<const double> state) override {
    ++steps_;
    const bool is_sound = is_finite(state);
    if (!is_sound || (pivots_vary_ && pivot_dips(state))) look_again();
    if (!is_sound) return {NAN};
    Findings findings;
    if (layout_.second_order < layout_.coordinates) findings.error = drift_of_first_order(state);
    if (!model_.switches.empty()) findings.sudden_work = sudden_work(state);
    std::ranges::copy(state, last_.begin());
    if (steps_ % 64 == 0) recent_ = {recent_[1], {last_, time()}};
    return findings;
  }

 private:
  struct Moment {
    State state;
    double time;
  };

  [[nodiscard]] double time(double share = 1) const {
    return (static_cast<double>(steps_ - 1) + share) * step_;
  }

  bool is_finite(std::span<const double> state) {
    double sum = 0;
    for (const double value : state) sum += value;
    places_.at(state, time());
    for (std::size_t i = 0; i < 3 * model_.equations.bobs.size(); ++i) sum += places_[i];
    return std::isfinite(sum);
  }

  /// Whether a pivot has lost its sign, or has just been at a low point.
  bool pivot_dips(std::span<const double> state) {
    pivots_.at(state, time());
    bool dips = false;
    for (std::size_t i = 0; i < layout_.second_order; ++i) {
      const double last = last_pivots_[i];
      const double now = last_pivots_[i] = pivots_[i];
      const double earlier = std::exchange(earlier_pivots_[i], last);
      most_pivots_[i] = std::max(most_pivots_[i], now);
      // One that touches zero between the steps is far below its neighbours.
      dips = dips || (last > 0 && now <= 0) || (last <= earlier && last < now && last < (earlier + now) / 3);
    }
    return dips;
  }

  /// A step that is too long can look like a singularity, so a careful run from a little earlier decides.
  void look_again() {
    // Such a step can go on raising the alarm.
    if (++alarms_ > 20 + steps_ / 64) return;
    follow_carefully(values_, recent_[0].state, {recent_[0].time, time(9)}, most_pivots_, {});
  }

  /// Each such variable should change by the integral of its rate, which the trapezoid rule gives to fourth
  /// order once it is corrected by the slopes at its ends.
  double drift_of_first_order(std::span<const double> state) {
    accelerations_.at(state, time());
    double worst = 0;
    for (std::size_t i = layout_.second_order; i < layout_.coordinates; ++i) {
      const double bend = std::exchange(last_accelerations_[i], accelerations_[i]) - accelerations_[i];
      drifts_[i] += state[i] - last_[i] - step_ / 2 * (state[layout_.rate(i)] + last_[layout_.rate(i)]) -
                    (std::isfinite(bend) ? step_ * step_ / 12 * bend : 0);
      sizes_[i] = std::max(sizes_[i], std::abs(state[i]));
      if (sizes_[i] > 0) worst = std::max(worst, std::abs(drifts_[i]) / sizes_[i]);
    }
    return worst;
  }

  [[nodiscard]] bool switches_differ(const std::vector<double>& a, const std::vector<double>& b) const {
    return !std::ranges::equal(std::span(a).last(model_.switches.size()),
                               std::span(b).last(model_.switches.size()));
  }

  /// Finds each switch that was thrown in the step, and looks at both its sides.
  double sudden_work(std::span<const double> state) {
    const std::vector<double> at_end = jumps_.at(state, time()).all();
    std::vector<double> before = std::exchange(last_jumps_, at_end);
    State between = last_;
    const auto jumps_at = [&](double share) {
      for (std::size_t i = 0; i < between.size(); ++i) between[i] = std::lerp(last_[i], state[i], share);
      return jumps_.at(between, time(share)).all();
    };
    double work = 0;
    double early = 0;
    for (int found = 0; found < 4 && switches_differ(before, at_end); ++found) {
      double late = 1;
      for (int halving = 0; halving < 40; ++halving)
        (switches_differ(jumps_at((early + late) / 2), before) ? late : early) = (early + late) / 2;
      before = jumps_at(early);
      const std::vector<double> after = jumps_at(late);
      check_jump(before, after, {between, time(late)});
      work += after[0] - before[0];
      before = after;
      early = late;
    }
    return work;
  }

  /// A jump in a momentum, or in the potential from one place to the next, is a blow that no force delivers.
  void check_jump(const std::vector<double>& before, const std::vector<double>& after, const Moment& moment) {
    const auto jumps = [&](std::size_t i, double size) {
      return std::abs(after[i] - before[i]) > 1e-6 * (size + std::abs(before[i]));
    };
    pivots_.at(moment.state, moment.time);
    std::string what;
    for (std::size_t i = 0; i < layout_.second_order; ++i) {
      if (jumps(2 + i, std::sqrt(energy_scale_ * pivots_[layout_.second_order + i])))
        what = fmt::format("the momentum of \"{}\"", model_.equations.names[i]);
    }
    for (std::size_t k = 0, i = 2 + layout_.second_order; k < model_.switches.size(); ++k, ++i) {
      if (before[i] != after[i] && (model_.equations.graph[model_.switches[k]].tags & tag::coordinate) != 0 &&
          jumps(1, energy_scale_))
        what = "the potential energy";
    }
    if (what.empty()) return;
    throw Breakdown(moment.time, model_.roughness.value().where,
                    fmt::format("{} jumps at {:.4g} s, where {}, and the equations cannot follow such a blow",
                                what, moment.time, state_in_words(model_.equations, moment.state)),
                    "let masses, velocities and the potential change smoothly, as with tanh");
  }

  const TypedValues& values_;
  const TypedModel& model_ = *values_.model;
  const InputLayout& layout_ = model_.layout;
  double step_;
  std::int64_t steps_;
  State last_;
  /// Two states from which a careful run could start, the older first.
  std::array<Moment, 2> recent_;
  std::int64_t alarms_ = 0;

  Evaluation places_{values_, Routine::places};
  Evaluation pivots_{values_, Routine::pivots};
  bool pivots_vary_ = model_.equations.graph.tags_of(model_.equations.pivots) != 0;
  std::vector<double> earlier_pivots_;
  std::vector<double> last_pivots_;
  std::vector<double> most_pivots_;

  Evaluation accelerations_{values_, Routine::accelerations};
  std::vector<double> last_accelerations_;
  std::vector<double> sizes_;
  std::vector<double> drifts_ = std::vector<double>(layout_.coordinates);

  Evaluation jumps_{values_, Routine::jumps};
  std::vector<double> last_jumps_;
  double energy_scale_;
};

}  // namespace

std::unique_ptr<Watch> typed_watch(const TypedValues& values, double step, const State& start,
                                   std::int64_t first_step, std::vector<double> sizes, double energy) {
  return std::make_unique<TypedWatch>(values, step, start, first_step, std::move(sizes), energy);
}

}  // namespace pendula
