#include "motion/crowd.hpp"

#include "motion/step.hpp"
#include "physics/trajectory.hpp"

namespace pendula {
namespace {

constexpr std::size_t checkpoint_bytes = 192 << 20;
constexpr std::size_t most_checkpoints = 32;

}  // namespace

Crowd::Crowd(Stepping stepping, std::size_t count, Starts starts, const Timeline& timeline, Location where)
    : stepping_(std::move(stepping)), count_(count), starts_(std::move(starts)), where_(std::move(where)) {
  const std::size_t affordable = checkpoint_bytes / (count * stepping_.chain.links() * 2 * sizeof(double));
  if (timeline.goes_back() && affordable > 0) {
    const auto kept = static_cast<std::int64_t>(std::min(affordable, most_checkpoints));
    interval_ = StepTime(timeline.sim_end(), stepping_.step).index / (kept + 1) + 1;
  }
}

void Crowd::restart(const Context& context) {
  reached_ = 0;
  after_.clear();
  for (std::size_t first = 0; first < count_; first += block_size) {
    after_.emplace_back(stepping_.chain.links(), std::min(block_size, count_ - first));
  }
  context.for_each(blocks(), [&](std::size_t block) {
    for (std::size_t i = 0; i < after_[block].size(); ++i)
      after_[block].set(i, starts_(block * block_size + i));
  });
  before_ = after_;
}

void Crowd::seek(double time, const Context& context) {
  when_ = StepTime(time, stepping_.step);
  const std::int64_t target = when_.index;
  if (reached_ == target + 1) return;
  const auto later = checkpoints_.upper_bound(target);
  if (later != checkpoints_.begin() && (reached_ > target || std::prev(later)->first > reached_)) {
    std::tie(reached_, after_) = *std::prev(later);
  } else if (reached_ > target || after_.empty()) {
    restart(context);
  }
  const std::int64_t start = reached_;
  while (reached_ <= target) {
    // A pass is short enough for progress and stopping to feel prompt, and ends at any checkpoint.
    std::int64_t stop = std::min(target + 1, reached_ + steps_per_chunk(stepping_.chain) / 32 + 1);
    if (interval_ > 0) stop = std::min(stop, (reached_ / interval_ + 1) * interval_);
    context.for_each(blocks(), [&](std::size_t block) {
      Batch& batch = after_[block];
      batch.advance(stepping_, {reached_, stop - 1 - reached_});
      if (stop > target) before_[block] = batch;
      batch.advance(stepping_, {stop - 1, 1});
      const double* rates = batch.omega(0);
      const double* lost =
          std::find_if(rates, rates + batch.size(), [](double rate) { return !std::isfinite(rate); });
      if (lost == rates + batch.size()) return;
      throw divergence(stepping_, starts_(block * block_size + (lost - rates)), where_,
                       static_cast<double>(stop) * stepping_.step, context);
    });
    reached_ = stop;
    if (interval_ > 0 && stop % interval_ == 0) checkpoints_.try_emplace(stop, after_);
    if (stop <= target)
      context.progress("simulating the crowd",
                       static_cast<double>(stop - start) / static_cast<double>(target + 1 - start), 1);
  }
}

std::vector<double> Crowd::angles(std::size_t block) const {
  const Batch& from = before_[block];
  const Batch& to = after_[block];
  const Hermite between(when_.share, stepping_.step);
  std::vector<double> all(from.links() * from.size());
  for (std::size_t link = 0; link < from.links(); ++link) {
    for (std::size_t i = 0; i < from.size(); ++i) {
      all[link * from.size() + i] =
          between(from.theta(link)[i], from.omega(link)[i], to.theta(link)[i], to.omega(link)[i]);
    }
  }
  return all;
}

State Crowd::state(std::size_t member) const {
  const std::size_t block = member / block_size;
  return state_between(stepping_, when_, before_[block].get(member % block_size),
                       after_[block].get(member % block_size));
}

Crowd crowd_of(const Scene& scene, const Pendulum& pendulum, double scene_step) {
  const Ensemble& ensemble = pendulum.crowd.value();
  return {{pendulum.members[0].chain, pendulum.step.value_or(scene_step), pendulum.method},
          static_cast<std::size_t>(ensemble.count),
          [&ensemble](std::size_t member) { return ensemble.start_of(static_cast<int>(member)); },
          scene.timeline,
          pendulum.where};
}

}  // namespace pendula
