#include "base/work.hpp"

#include <sched.h>

#include <algorithm>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace pendula {

int processor_count() {
  // The affinity mask is what a batch scheduler or taskset has really granted.
  cpu_set_t granted;
  return sched_getaffinity(0, sizeof granted, &granted) == 0 ? CPU_COUNT(&granted) : 1;
}

void Work::check() const {
  if (stopping()) throw Cancelled();
}

void Work::progress(std::string_view task, double done, double total) const {
  check();
  if (on_progress) on_progress(task, done, total);
}

void Work::notice(const std::string& message) const {
  if (on_notice) on_notice(message);
}

void Work::for_each(std::size_t count, const std::function<void(std::size_t)>& body) const {
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::exception_ptr failure;
  const auto drain = [&] {
    try {
      for (std::size_t i = next++; i < count; i = next++) {
        check();
        body(i);
      }
    } catch (...) {
      next = count;
      const std::lock_guard lock(mutex);
      if (!failure) failure = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> helpers;
    for (std::size_t i = 1; i < std::min<std::size_t>(threads, count); ++i) helpers.emplace_back(drain);
    drain();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace pendula
