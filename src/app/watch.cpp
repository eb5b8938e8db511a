#include <thread>

#include "app/commands.hpp"

namespace pendula {

void watch(const fs::path& file, const std::function<void(const Context&)>& action, const Context& context) {
  constexpr std::chrono::milliseconds pause(100);
  // By name and not by handle, since many editors save by putting a new file in the old one's place.
  const auto stamp = [&] {
    std::error_code absent;
    return std::pair(fs::last_write_time(file, absent), fs::file_size(file, absent));
  };
  for (;;) {
    const auto seen = stamp();
    std::atomic<bool> outdated = false;
    std::jthread watcher([&] {
      while (stamp() == seen && !context.stopping()) std::this_thread::sleep_for(pause);
      outdated = true;
    });
    Context attempt = context;
    attempt.stop = &outdated;
    try {
      action(attempt);
    } catch (const std::exception& error) {
      if (!outdated) context.report(diagnostic_of(error));
    }
    if (!outdated) context.report(note("watching " + file.string() + "", "press Ctrl-C to stop"));
    watcher.join();
    context.check();
    // A save can take more than one write.
    std::this_thread::sleep_for(pause);
  }
}

}  // namespace pendula
