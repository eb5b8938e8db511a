#pragma once

#include <filesystem>
#include <string>

#include "base/handle.hpp"

namespace pendula {

/// A library that is loaded while the program runs. Its functions stay valid until the process ends. Each
/// failure is a std::runtime_error with the system's reason.
class SharedLibrary {
 public:
  /// As in SharedLibrary("avfilter", 8).
  SharedLibrary(const std::string& name, int major_version);
  explicit SharedLibrary(const std::filesystem::path& file);

  [[nodiscard]] void* function(const char* name) const;

 private:
  static void release(void* library);

  Handle<void, release> handle_;
};

}  // namespace pendula
