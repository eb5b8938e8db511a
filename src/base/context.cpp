#include "base/context.hpp"

#include <exception>
#include <utility>
#include <vector>

#include "base/parallel.hpp"

namespace pendula {
namespace {

/// The calls of one parallel loop or stage. The first exception is kept, and the later calls are skipped.
class Calls {
 public:
  using Body = std::function<bool(std::size_t)>;

  /// ThreadSanitizer learns from `handovers` of the order that oneTBB keeps between threads.
  struct Shared {
    std::atomic<std::size_t> handovers = 0;
    std::atomic<bool> failed = false;
    std::exception_ptr failure;

    void finish() const {
      handovers.load(std::memory_order_acquire);
      if (failure) std::rethrow_exception(failure);
    }
  };

  Calls(Shared& shared, Body body) : shared_(shared), body_(std::move(body)) {
    ready_.store(true, std::memory_order_release);
  }

  [[nodiscard]] parallel::Callback callback() {
    return {[](void* calls, std::size_t index) { return static_cast<Calls*>(calls)->call(index); }, this};
  }

 private:
  bool call(std::size_t index) {
    ready_.load(std::memory_order_acquire);
    bool result = false;
    try {
      result = !shared_.failed.load(std::memory_order_relaxed) && body_(index);
    } catch (...) {
      if (!shared_.failed.exchange(true)) shared_.failure = std::current_exception();
    }
    shared_.handovers.fetch_add(1, std::memory_order_release);
    return result;
  }

  std::atomic<bool> ready_;
  Shared& shared_;
  Body body_;
};

}  // namespace

int processor_count() { return parallel::granted_threads(); }

void Context::check() const {
  if (stopping()) throw Cancelled();
}

void Context::progress(std::string_view task, double done, double total) const {
  check();
  if (on_progress) on_progress(task, done, total);
}

void Context::report(const Diagnostic& diagnostic) const {
  if (on_diagnostic) on_diagnostic(diagnostic);
}

void Context::for_each(std::size_t count, const std::function<void(std::size_t)>& body) const {
  Calls::Shared shared;
  Calls calls(shared, [&](std::size_t i) {
    check();
    body(i);
    return true;
  });
  parallel::for_each(threads, count, calls.callback());
  shared.finish();
}

void Context::pipeline(std::size_t most_ahead, const std::function<std::function<void()>()>& next_job) const {
  Calls::Shared shared;
  std::vector<std::function<void()>> jobs(most_ahead);
  Calls make(shared, [&](std::size_t i) {
    shared.handovers.load(std::memory_order_acquire);
    return static_cast<bool>(jobs[i % most_ahead] = next_job());
  });
  Calls use(shared, [&](std::size_t i) {
    shared.handovers.load(std::memory_order_acquire);
    std::exchange(jobs[i % most_ahead], {})();
    return true;
  });
  parallel::pipeline(threads, most_ahead, make.callback(), use.callback());
  shared.finish();
}

}  // namespace pendula
