#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "studio/json.hpp"
#include "studio/preview/progress.hpp"

namespace pendula {

/// Work that runs beside the page's other requests. Ending it cancels it.
template <class Result>
class BackgroundJob {
 public:
  struct Outcome {
    bool finished = false;
    /// Nothing if it failed, or was cancelled.
    std::optional<Result> result;
    std::vector<Diagnostic> diagnostics;
  };
  using Work = std::function<Result(const Context&)>;

  BackgroundJob(Work work, int threads) : thread_(&BackgroundJob::run, this, std::move(work), threads) {}
  BackgroundJob(const BackgroundJob&) = delete;
  BackgroundJob& operator=(const BackgroundJob&) = delete;
  ~BackgroundJob() { cancel(); }

  void cancel() { stop_ = true; }
  [[nodiscard]] Outcome outcome() const {
    const std::lock_guard lock(mutex_);
    return outcome_;
  }
  /// All that the page is told of an outcome, but its result.
  [[nodiscard]] Json json_of(const Outcome& outcome) const {
    Json json{{"progress", progress_.last()}, {"finished", outcome.finished}, {"problems", Json::array()}};
    for (const Diagnostic& diagnostic : outcome.diagnostics)
      json["problems"].push_back(diagnostic_json(diagnostic));
    return json;
  }

 private:
  void run(const Work& work, int threads) {
    const Context context = progress_.watching({threads, &stop_, {}, [this](const Diagnostic& diagnostic) {
                                                  const std::lock_guard lock(mutex_);
                                                  outcome_.diagnostics.push_back(diagnostic);
                                                }});
    std::optional<Result> result;
    try {
      result = work(context);
    } catch (const std::exception& error) {
      if (!stop_) context.report(diagnostic_of(error));
    }
    const std::lock_guard lock(mutex_);
    outcome_.finished = true;
    outcome_.result = std::move(result);
  }

  std::atomic<bool> stop_ = false;
  Progress progress_;
  mutable std::mutex mutex_;
  Outcome outcome_;
  std::jthread thread_;
};

}  // namespace pendula
