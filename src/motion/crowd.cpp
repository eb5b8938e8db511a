#include "motion/crowd.hpp"

#include <algorithm>
#include <utility>

#include "base/fingerprint.hpp"
#include "cache/cached_function.hpp"
#include "motion/continuations.hpp"
#include "motion/step_search.hpp"
#include "physics/trajectory.hpp"

namespace pendula {
namespace {

std::shared_ptr<const Crowd> make_ensemble_crowd(const Context& /*context*/, const Stepping& stepping,
                                                 const Ensemble& ensemble, Crowd::Checkpoints checkpoints) {
  const auto start_of = [ensemble, system = stepping.system](std::size_t member) {
    return ensemble.start_of(static_cast<int>(member), *system);
  };
  return std::make_shared<const Crowd>(stepping, ensemble.count, start_of, checkpoints);
}
constexpr CachedFunction ensemble_crowd{"crowd", keep::in_memory, make_ensemble_crowd};

}  // namespace

std::int64_t Crowd::Checkpoints::first_after(std::int64_t step) const {
  const std::int64_t regular = interval > 0 ? (step / interval + 1) * interval : INT64_MAX;
  return handover > step ? std::min(handover, regular) : regular;
}

std::span<const SystemPtr> Crowd::systems_in(std::size_t block) const {
  if (!systems_) return {&stepping_.system, 1};
  return kept_systems_[block]([&] {
    std::vector<SystemPtr> all(std::min(block_size, count_ - block * block_size));
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = systems_(block * block_size + i);
    return all;
  });
}

void Crowd::go_on_from(const Crowd& earlier) const {
  const auto last = earlier.checkpoint_before(INT64_MAX);
  const std::lock_guard lock(mutex_);
  if (last.second) checkpoints_.insert(last);
}

std::pair<std::int64_t, std::shared_ptr<const Crowd::Blocks>> Crowd::checkpoint_before(
    std::int64_t step) const {
  const std::lock_guard lock(mutex_);
  const auto later = checkpoints_.upper_bound(step);
  if (later == checkpoints_.begin()) return {0, nullptr};
  return *std::prev(later);
}

void Crowd::offer_checkpoint(std::int64_t step, const Blocks& states) const {
  if (wanted_.first_after(step - 1) != step) return;
  const std::lock_guard lock(mutex_);
  if (!checkpoints_.contains(step)) checkpoints_.emplace(step, std::make_shared<const Blocks>(states));
}

void CrowdCursor::restart(const Context& context) {
  after_step_ = nowhere;
  after_.clear();
  for (std::size_t first = 0; first < crowd_->size(); first += Crowd::block_size)
    after_.emplace_back(crowd_->stepping_.system->state_size(),
                        std::min(Crowd::block_size, crowd_->size() - first));
  context.for_each(after_.size(), [&](std::size_t block) {
    for (std::size_t i = 0; i < after_[block].size(); ++i)
      after_[block].set(i, StateRows{crowd_->systems_in(block)}.system_of(i).begun(
                               crowd_->starts_(block * Crowd::block_size + i)));
  });
  after_step_ = 0;
}

void CrowdCursor::check_finite(std::size_t block, double time, const Context& context) const {
  const Stepping& stepping = crowd_->stepping_;
  const Batch& batch = after_[block];
  for (std::size_t row = stepping.system->coordinate_count(); row < stepping.system->state_size(); ++row) {
    const double* rates = batch.row(row);
    const std::size_t lost =
        std::find_if(rates, rates + batch.size(), [](double rate) { return !std::isfinite(rate); }) - rates;
    if (lost == batch.size()) continue;
    const std::span<const SystemPtr> systems = crowd_->systems_in(block);
    throw divergence(stepping.of(systems[std::min(lost, systems.size() - 1)]),
                     crowd_->starts_(block * Crowd::block_size + lost), where_, time, context);
  }
}

void CrowdCursor::seek(double time, const Context& context) {
  const Stepping& stepping = crowd_->stepping_;
  const bool is_adaptive = stepping.is_adaptive();
  when_ = StepTime(time, stepping.step);
  const std::int64_t target = when_.index;
  if (before_step_ == target && (!is_adaptive || time == time_)) return;
  before_step_ = nowhere;

  const auto [step, states] = crowd_->checkpoint_before(target);
  if (after_step_ > target || after_step_ < step || (is_adaptive && time < time_)) {
    if (states) {
      after_ = *states;
      after_step_ = step;
    } else {
      restart(context);
    }
  }
  if (before_.empty() && !is_adaptive) before_ = after_;
  time_ = time;

  const std::int64_t start = after_step_;
  for (std::int64_t stop = start; stop <= target;) {
    // A pass is short enough for progress and stopping to feel prompt, and ends at any checkpoint.
    const std::int64_t first = std::exchange(after_step_, nowhere);
    const auto share = static_cast<std::int64_t>(std::max<std::size_t>(32, crowd_->size() / 4096));
    stop =
        std::min({target + 1, first + (is_adaptive ? 16 : 1) * steps_per_chunk(*stepping.system) / share + 1,
                  crowd_->wanted_.first_after(first)});
    context.for_each(after_.size(), [&](std::size_t block) {
      Batch& batch = after_[block];
      const std::span<const SystemPtr> systems = crowd_->systems_in(block);
      if (is_adaptive) {
        batch.advance_to(systems, stepping.scheme(),
                         std::min(stop > target ? time : static_cast<double>(stop) * stepping.step, time));
      } else {
        batch.advance(systems, stepping.scheme(), {first, stop - 1 - first});
        if (stop > target) before_[block] = batch;
        batch.advance(systems, stepping.scheme(), {stop - 1, 1});
      }
      check_finite(block, static_cast<double>(stop) * stepping.step, context);
    });
    after_step_ = is_adaptive ? std::min(stop, target) : stop;
    if (after_step_ == stop) crowd_->offer_checkpoint(stop, after_);
    if (stop <= target)
      context.progress("simulating the crowd",
                       static_cast<double>(stop - start) / static_cast<double>(target + 1 - start), 1);
  }
  before_step_ = target;
}

std::vector<double> CrowdCursor::coordinates(std::size_t block, bool with_rates) const {
  const Batch& to = after_[block];
  if (crowd_->stepping_.system->events() != nullptr) return stepped_states(block);
  if (crowd_->stepping_.is_adaptive()) {
    std::vector<double> all((with_rates ? 2 : 1) * crowd_->stepping_.system->coordinate_count() * to.size());
    for (std::size_t row = 0; row * to.size() < all.size(); ++row)
      std::copy_n(to.row(row), to.size(), &all[row * to.size()]);
    return all;
  }
  const Batch& from = before_[block];
  const Hermite between(when_.share, crowd_->stepping_.step);
  const std::size_t n = crowd_->stepping_.system->coordinate_count();
  std::vector<double> all((with_rates ? 2 : 1) * n * from.size());
  for (std::size_t row = 0; row < n; ++row) {
    for (std::size_t i = 0; i < from.size(); ++i)
      all[row * from.size() + i] =
          between(from.row(row)[i], from.row(n + row)[i], to.row(row)[i], to.row(n + row)[i]);
    for (std::size_t i = 0; with_rates && i < from.size(); ++i)
      all[(n + row) * from.size() + i] =
          Hermite::slope(when_.share, crowd_->stepping_.step, to.row(row)[i] - from.row(row)[i],
                         from.row(n + row)[i], to.row(n + row)[i]);
  }
  return all;
}

std::vector<double> CrowdCursor::stepped_states(std::size_t block) const {
  const Batch& from = before_[block];
  const std::span<const SystemPtr> systems = crowd_->systems_in(block);
  const auto index = static_cast<double>(when_.index);
  const double step = crowd_->stepping_.step;
  std::vector<double> all(systems[0]->state_size() * from.size());
  EventStepper stepper;
  for (std::size_t i = 0; i < from.size(); ++i) {
    if (i < systems.size()) stepper = systems[i]->events()->stepper();
    State state = from.get(i);
    stepper(state.data(), index * step, (index + when_.share) * step, nullptr);
    for (std::size_t row = 0; row < state.size(); ++row) all[row * from.size() + i] = state[row];
  }
  return all;
}

State CrowdCursor::state(std::size_t member) const {
  const std::size_t block = member / Crowd::block_size;
  if (crowd_->stepping_.is_adaptive()) return after_[block].get(member % Crowd::block_size);
  Stepping own = crowd_->stepping_;
  if (const auto systems = crowd_->systems_in(block); systems.size() > 1)
    own.system = systems[member % Crowd::block_size];
  return state_between(own, when_, before_[block].get(member % Crowd::block_size),
                       after_[block].get(member % Crowd::block_size));
}

CrowdDemand::CrowdDemand(const Scene& scene, const Motion& motion)
    : timeline(scene.timeline),
      sim_needed(motion.needed_until()),
      any_order(motion.options().any_order),
      last_shown(timeline.sim_time(scene.time_of(scene.frame_count() - 1))),
      continuations(motion.options().continuations.get()) {}

Crowd::Checkpoints CrowdDemand::checkpoints(const Stepping& stepping, std::size_t count) const {
  constexpr std::size_t checkpoint_bytes = 192 << 20;
  constexpr std::size_t most_checkpoints = 32;
  const auto kept = static_cast<std::int64_t>(std::min(
      checkpoint_bytes /
          (count * stepping.system->state_size() * sizeof(double) * (stepping.is_adaptive() ? 3 : 1)),
      most_checkpoints));
  if (kept == 0) return {};
  return {any_order || timeline.goes_back()
              ? StepTime(timeline.sim_end(), stepping.step).index / (kept + 1) + 1
              : 0,
          continuations != nullptr ? StepTime(last_shown, stepping.step).index : 0};
}

void CrowdDemand::carry_on(const std::string& motion, const std::shared_ptr<const Crowd>& crowd) const {
  if (continuations == nullptr) return;
  if (const auto earlier = continuations->crowds.exchange(motion, crowd)) crowd->go_on_from(*earlier);
}

std::shared_ptr<const Crowd> crowd_of(const Scene& scene, const Motion& motion, std::size_t pendulum,
                                      const Context& context) {
  const Ensemble& ensemble = scene.pendulums[pendulum].ensemble.value();
  const Stepping stepping = motion.run({pendulum}).stepping;
  // Without its look, a change of exposure keeps the checkpoints.
  const Ensemble starts{ensemble.count, ensemble.first, ensemble.spread};
  const CrowdDemand demand(scene, motion);
  auto crowd = *ensemble_crowd(context, stepping, starts, demand.checkpoints(stepping, ensemble.count));
  demand.carry_on(fingerprint(stepping, starts), crowd);
  return crowd;
}

}  // namespace pendula
