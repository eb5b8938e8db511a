#include <thread>

#include "app/commands.hpp"

namespace pendula {

void watch(const fs::path& file, const std::function<void(const Work&)>& action, const Work& work) {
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
      while (stamp() == seen && !work.stopping()) std::this_thread::sleep_for(pause);
      outdated = true;
    });
    Work attempt = work;
    attempt.stop = &outdated;
    try {
      action(attempt);
    } catch (const std::exception& error) {
      if (!outdated) work.notice(error.what());
    }
    if (!outdated) work.notice("watching " + file.string() + "; press Ctrl-C to stop");
    watcher.join();
    work.check();
    // A save can take more than one write.
    std::this_thread::sleep_for(pause);
  }
}

}  // namespace pendula
