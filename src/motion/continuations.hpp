#pragma once

#include <map>
#include <mutex>
#include <string>

#include <utility>
#include "base/fingerprint.hpp"
#include "physics/measures/sensitivity.hpp"

namespace pendula {

/// Work on motions that one chapter leaves for the next to go on with. Without it, each chapter that carries
/// on would start from time 0. It changes no result.
template <class Work>
class Resumable {
 public:
  /// What use(work) returns, for work on this motion that is not past `end`.
  template <class Use>
  auto with(const Stepping& stepping, const State& start, double end, const Use& use) {
    const std::string key = fingerprint(stepping, start);
    std::unique_lock lock(mutex_);
    auto left = left_.extract(key);
    lock.unlock();
    Work work = left && !left.mapped().is_past(end) ? std::move(left.mapped()) : Work(stepping, start);
    auto result = use(work);
    lock.lock();
    left_.insert_or_assign(key, std::move(work));
    return result;
  }

 private:
  std::mutex mutex_;
  std::map<std::string, Work> left_;
};

class Crowd;

/// The crowd that last had each motion.
class LastCrowds {
 public:
  /// Returns the one that this takes the place of, or null.
  std::shared_ptr<const Crowd> exchange(const std::string& motion, std::shared_ptr<const Crowd> crowd) {
    const std::lock_guard lock(mutex_);
    return std::exchange(crowds_[motion], std::move(crowd));
  }

 private:
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<const Crowd>> crowds_;
};

struct Continuations {
  LastCrowds crowds;
  Resumable<Integrator> motions;
  Resumable<HorizonSearch> horizons;
};

}  // namespace pendula
