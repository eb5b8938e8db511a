#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <string_view>

namespace pendula {

/// The standard error: messages, and on a terminal one line of progress that they push aside.
class Terminal {
 public:
  Terminal();

  void progress(std::string_view task, double done, double total);
  void say(const std::string& message);
  /// Takes the progress line away.
  void clear();

 private:
  using Clock = std::chrono::steady_clock;

  bool interactive_;
  std::recursive_mutex mutex_;
  std::string task_;
  double first_done_ = 0;
  double last_done_ = 0;
  Clock::time_point started_;
  Clock::time_point shown_;
  bool showing_ = false;
};

}  // namespace pendula
