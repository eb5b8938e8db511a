#include <atomic>
#include <csignal>
#include <initializer_list>

#include <malloc.h>
#include "cli/run.hpp"

namespace {

std::atomic<bool> stop = false;
std::atomic<int> caught = 0;

void ask_to_stop(int signal) {
  caught = signal;
  stop = true;
}

}  // namespace

int main(int argc, char** argv) {
#ifdef __GLIBC__
  // Left to itself, glibc soon puts whole frames on its heaps, where each closed encoder leaves holes that
  // add two thirds to the peak memory.
  mallopt(M_MMAP_THRESHOLD, 2 << 20);
  mallopt(M_TRIM_THRESHOLD, 4 << 20);
#endif
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // Under nohup, a hang-up is to be ignored.
    if (std::signal(signal, ask_to_stop) == SIG_IGN && signal == SIGHUP) std::signal(signal, SIG_IGN);
  }
  // A file size limit then fails a write as a full disk does, and the partial file is cleared away.
  std::signal(SIGXFSZ, SIG_IGN);
  const int status = pendula::run_command_line(argc, argv, stop);
  if (caught != 0) {
    // Dying of the signal, now that all is tidy, tells a calling shell to stop its loop too.
    std::signal(caught, SIG_DFL);
    std::raise(caught);
  }
  return status;
}
