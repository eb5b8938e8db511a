#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace pendula {

struct Cancelled : std::runtime_error {
  Cancelled() : std::runtime_error("stopped") {}
};

[[nodiscard]] int processor_count();

/// What long work is given: threads to use, somewhere to report to, and a reason to stop.
/// The callbacks may be called from any thread.
struct Work {
  int threads = 1;
  const std::atomic<bool>* stop = nullptr;
  std::function<void(std::string_view task, double done, double total)> on_progress;
  std::function<void(const std::string& message)> on_notice;

  [[nodiscard]] bool stopping() const { return stop != nullptr && stop->load(); }
  /// Throws Cancelled if a stop was asked for.
  void check() const;
  /// Reports, and checks for a stop.
  void progress(std::string_view task, double done, double total) const;
  void notice(const std::string& message) const;

  /// Calls body(0) ... body(count - 1) across the threads, and rethrows the first exception.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& body) const;

  /// For work nested in other work: it stops with this one, but reports no progress of its own.
  [[nodiscard]] Work nested(int nested_threads) const { return {nested_threads, stop, {}, on_notice}; }
};

}  // namespace pendula
