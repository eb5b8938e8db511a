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
  // A program that has been replaced while it runs has lost its file, and its link still names its folder.
  return (*name != 0 ? std::filesystem::weakly_canonical(name)
                     : std::filesystem::read_symlink("/proc/self/exe"))
      .parent_path();
}

}  // namespace

std::optional<std::filesystem::path> installed_file(const std::string& name) {
  const std::filesystem::path folder = own_folder();
  // From the program and from the library, first as they are built and then as they are installed.
  for (const char* place : {"modules", "../modules", PENDULA_BIN_TO_LIB "/pendula", "pendula"}) {
    if (std::error_code absent; exists(folder / place / name, absent)) return folder / place / name;
  }
  return std::nullopt;
}

void* function_of_module(const std::string& module, const char* function) {
  const std::string name = "libpendula-" + module + PENDULA_MODULE_SUFFIX;
  const auto file = installed_file(name);
  if (!file) throw std::runtime_error("this installation of Pendula lacks its file " + name);
  return SharedLibrary(*file).function(function);
}

}  // namespace pendula
