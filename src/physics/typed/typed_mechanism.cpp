#include "physics/typed/typed_mechanism.hpp"

#include <fmt/format.h>
#include <cmath>
#include "physics/offers.hpp"
#include "physics/typed/breakdown.hpp"

namespace pendula {
namespace {

class TypedMechanism final : public Mechanism {
 public:
  explicit TypedMechanism(const TypedValues& values) : values_(values) {
    layout = {2 * count_, freedoms_, 0, count_};
    for (const Apparatus::Event& event : values.model->apparatus.events)
      limits.push_back({Limit::Kind::event, event.name, event.when.where});
    mass.resize(freedoms_ * freedoms_);
  }

  void tidy(double* state, double time) override {
    if (freedoms_ == count_) return;
    rates_.at({state, layout.size}, time);
    for (std::size_t i = freedoms_; i < count_; ++i) state[count_ + i] = rates_[i];
  }

  void look(const double* state, double time, double* slopes) override {
    state_.assign(state, state + layout.size);
    motion_.at(state_, time_ = time);
    std::size_t next = 0;
    for (; next < layout.size; ++next) slopes[next] = motion_[next];
    for (double& entry : mass) entry = motion_[next++];
    power = motion_[next];
    dissipation = motion_[next + 1];
  }

  [[nodiscard]] Gap gap(std::size_t limit) override {
    const std::size_t first = layout.size + mass.size() + 2 + 2 * limit;
    return {motion_[first], motion_[first + 1]};
  }

  double row(std::size_t limit, double* levers) override {
    rows_.at(state_, time_);
    const std::size_t first = limit * (freedoms_ + 1);
    for (std::size_t i = 0; i < freedoms_; ++i) levers[i] = rows_[first + i];
    return rows_[first + freedoms_];
  }

  void find_tip(Tip& tip) override {
    tip_.at(state_, time_);
    tip.place = tip_.point(0);
    tip.velocity = tip_.point(3);
    tip.coasting = tip_.point(6);
    tip.levers.resize(freedoms_);
    for (std::size_t i = 0; i < freedoms_; ++i) tip.levers[i] = tip_.point(9 + 3 * i);
  }

  double fire(std::size_t limit, double* state, double time) override {
    const std::span<double> own(state, layout.size);
    const auto energy = [&] { return energy_.at(own, time)[0] + energy_[1]; };
    const double before = energy();
    after_.at(own, time);
    const std::size_t free = count_ + freedoms_;
    for (std::size_t i = 0; i < free; ++i) {
      if (!std::isfinite(after_[limit * free + i]))
        throw Breakdown(time, when(limit).where,
                        fmt::format("this event sets a value that is not finite at {:.6g} s, where {}", time,
                                    state_in_words(values_.model->equations, own)));
    }
    for (std::size_t i = 0; i < free; ++i) own[i] = after_[limit * free + i];
    tidy(state, time);
    return energy() - before;
  }

  void refuse_storm(std::size_t limit, double time, bool time_passes) const override {
    throw Breakdown(
        time, when(limit).where,
        fmt::format("this event fires again {} at {:.6g} s, where {}",
                    time_passes ? "thousands of times within one time step" : "with no time passing", time,
                    state_in_words(values_.model->equations, state_)),
        "let its 'set' turn the motion round, or move it away from where 'when' is zero");
  }

 private:
  [[nodiscard]] const ExpressionText& when(std::size_t limit) const {
    return values_.model->apparatus.events[limit].when;
  }

  const TypedValues& values_;
  std::size_t count_ = values_.model->layout.coordinates;
  std::size_t freedoms_ = values_.model->layout.second_order;
  State state_;
  double time_ = 0;
  Evaluation motion_{values_, Routine::mechanism};
  Evaluation rates_{values_, Routine::rates};
  Evaluation rows_{values_, Routine::event_rows};
  Evaluation tip_{values_, Routine::tip};
  Evaluation after_{values_, Routine::event_states};
  Evaluation energy_{values_, Routine::energy};
};

}  // namespace

std::unique_ptr<Mechanism> typed_mechanism(const TypedValues& values) {
  return std::make_unique<TypedMechanism>(values);
}

}  // namespace pendula
