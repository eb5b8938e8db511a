#include "python/waiting.hpp"

#include <atomic>
#include <chrono>
#include <future>
#include <mutex>
#include <new>
#include <string>
#include <system_error>
#include <vector>

#include "base/error.hpp"

namespace pendula::python {
namespace {

/// What the work has said since Python last looked.
struct News {
  std::string task;
  double done = 0;
  double total = 0;
  std::vector<Diagnostic> diagnostics;
};

py::tuple message_of(Diagnostic diagnostic) {
  const bool is_warning = std::exchange(diagnostic.severity, Severity::note) == Severity::warning;
  const std::string placed = diagnostic.text();
  const Location where = std::exchange(diagnostic.where, {});
  return py::make_tuple(to_text(placed), to_text(diagnostic.text()), to_text(where.file), where.line,
                        is_warning);
}

const char* kind_of_fault(const std::exception& error) {
  if (dynamic_cast<const InputError*>(&error) != nullptr) return "input";
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) return "memory";
  return dynamic_cast<const std::system_error*>(&error) != nullptr ? "system" : "run";
}

}  // namespace

py::str to_text(std::string_view bytes) {
  return py::bytes(bytes.data(), bytes.size()).attr("decode")("utf-8", "surrogateescape");
}

void wait_for(const py::object& listener, const std::function<void(const Context&)>& work) {
  std::atomic<bool> stop = false;
  std::mutex mutex;
  News news;
  const Context context{listener.attr("threads").cast<int>(), &stop,
                        [&](std::string_view task, double done, double total) {
                          const std::lock_guard lock(mutex);
                          news.task = task;
                          news.done = done;
                          news.total = total;
                        },
                        [&](const Diagnostic& diagnostic) {
                          const std::lock_guard lock(mutex);
                          news.diagnostics.push_back(diagnostic);
                        }};
  std::future<void> running = std::async(std::launch::async, [&] { work(context); });
  try {
    for (bool is_over = false; !is_over;) {
      News latest;
      {
        const py::gil_scoped_release others_may_run;
        is_over = running.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
        const std::lock_guard lock(mutex);
        std::swap(latest, news);
      }
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
      for (const Diagnostic& diagnostic : latest.diagnostics) listener.attr("report")(message_of(diagnostic));
      if (!is_over && latest.total > 0)
        listener.attr("progress")(to_text(latest.task), latest.done / latest.total);
    }
  } catch (...) {
    // The work removes its partial files as it stops.
    stop = true;
    const py::gil_scoped_release others_may_run;
    running.wait();
    throw;
  }
  try {
    running.get();
  } catch (const std::exception& error) {
    listener.attr("fail")(kind_of_fault(error), message_of(diagnostic_of(error)));
  }
}

}  // namespace pendula::python
