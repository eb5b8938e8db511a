#include "base/cache.hpp"

#include <cstdlib>

#include "base/files.hpp"
#include "base/text.hpp"

namespace pendula {
namespace {

/// Empty for a user who has no home.
fs::path cache_folder() {
  if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache != nullptr && *cache != 0)
    return fs::path(cache) / "pendula";
  const char* home = std::getenv("HOME");
  return home != nullptr && *home == '/' ? fs::path(home) / ".cache" / "pendula" : fs::path();
}

}  // namespace

std::string cached(std::string_view kind, const std::string& key, const Context& context,
                   const std::function<std::string()>& compute) {
  const fs::path folder = cache_folder();
  if (folder.empty()) {
    context.report(note("the result is not cached: neither XDG_CACHE_HOME nor HOME names a folder"));
    return compute();
  }
  const std::string name = digest(key);
  const fs::path file = folder / kind / name;
  // An entry is its seal and then its value. The seal covers the key too, so a misplaced entry fails it.
  const auto seal = [&](std::string_view value) { return digest(name + digest(value)); };
  if (std::error_code absent; fs::is_regular_file(file, absent)) {
    std::string entry = read_file(file);
    if (entry.size() >= name.size() && entry.starts_with(seal(std::string_view(entry).substr(name.size())))) {
      return std::move(entry.erase(0, name.size()));
    }
  }
  std::string value = compute();
  try {
    write_file(file, seal(value) + value);
  } catch (const std::exception& error) {
    context.report(note(std::string("the result is not cached: ") + error.what()));
  }
  return value;
}

}  // namespace pendula
