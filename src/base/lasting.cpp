#include "base/lasting.hpp"

#include <chrono>
#include "base/build_identity.hpp"
#include "base/cache.hpp"

namespace pendula {

void load_or_compute(const std::string& key, const std::function<void(const std::string&)>& load,
                     const std::function<void()>& compute, const std::function<std::string()>& save) {
  Cache cache("results");
  if (const auto found = cache.find(build_identity() + key)) return load(*found);
  const auto started = std::chrono::steady_clock::now();
  compute();
  if (std::chrono::steady_clock::now() - started < std::chrono::milliseconds(60)) return;
  cache.keep(build_identity() + key, save(), {});
  cache.trim();
}

}  // namespace pendula
