#include "os/module.hpp"

#include <dlfcn.h>
#include <link.h>

#include <filesystem>
#include <stdexcept>

#include "os/shared_library.hpp"

namespace pendula {
namespace {

/// That of the program, or of the library that holds this code.
std::filesystem::path own_folder() {
  Dl_info symbol{};
  void* object = nullptr;
  dladdr1(reinterpret_cast<void*>(&own_folder), &symbol, &object, RTLD_DL_LINKMAP);
  const char* name = static_cast<const link_map*>(object)->l_name;
  return std::filesystem::canonical(*name != 0 ? name : "/proc/self/exe").parent_path();
}

}  // namespace

void* function_of_module(const std::string& module, const char* function) {
  const std::filesystem::path folder = own_folder();
  const std::string name = "libpendula-" + module + PENDULA_MODULE_SUFFIX;
  // From the program and from the library, first as they are built and then as they are installed.
  for (const char* place : {"modules", "../modules", PENDULA_BIN_TO_LIB "/pendula", "pendula"}) {
    if (std::error_code absent; exists(folder / place / name, absent))
      return SharedLibrary(folder / place / name).function(function);
  }
  throw std::runtime_error("this installation of Pendula lacks its file " + name);
}

}  // namespace pendula
