#pragma once

#include <atomic>
#include <mutex>
#include <optional>

namespace pendula {

/// A value that is made when it is first asked for. Threads may share it. If making it throws, the next to
/// ask tries again.
template <class Value>
class Lazy {
 public:
  template <class Make>
  const Value& operator()(const Make& make) const {
    if (!made_.load(std::memory_order_acquire)) {
      const std::lock_guard lock(mutex_);
      if (!value_) value_.emplace(make());
      made_.store(true, std::memory_order_release);
    }
    return value_.value();
  }

 private:
  mutable std::atomic<bool> made_ = false;
  mutable std::mutex mutex_;
  mutable std::optional<Value> value_;
};

}  // namespace pendula
