#include "os/shared_library.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <stdexcept>

namespace pendula {
namespace {

void* checked_by_loader(void* address) {
  if (address == nullptr) throw std::runtime_error(dlerror());
  return address;
}

}  // namespace

SharedLibrary::SharedLibrary(const std::string& name, int major_version)
    : SharedLibrary(fmt::format("lib{}.so.{}", name, major_version)) {}

SharedLibrary::SharedLibrary(const std::filesystem::path& file)
    : handle_(checked_by_loader(dlopen(file.c_str(), RTLD_NOW | RTLD_NODELETE))) {}

void* SharedLibrary::function(const char* name) const {
  return checked_by_loader(dlsym(handle_.get(), name));
}

void SharedLibrary::release(void* library) { dlclose(library); }

}  // namespace pendula
