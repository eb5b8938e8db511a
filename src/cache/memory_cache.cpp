#include <utility>

#include "cache/memory_cache.hpp"

namespace pendula {

std::shared_ptr<const void> MemoryCache::find(const std::string& function, const std::string& key) {
  if (auto found = lasting_ != nullptr ? lasting_->find(function, key) : nullptr) return found;
  const std::lock_guard lock(mutex_);
  const auto found = entries_.find({function, key});
  if (found == entries_.end()) return nullptr;
  found->second.used = true;
  return found->second.result;
}

std::shared_ptr<const void> MemoryCache::get(const std::string& function, const std::string& key,
                                             const std::function<std::shared_ptr<const void>()>& compute) {
  if (auto found = find(function, key)) return found;
  // No one waits for another's computation, which may be cancelled. At worst a result is computed twice.
  Entry entry{compute()};
  const std::lock_guard lock(mutex_);
  ++computed_[function];
  active_functions_.insert(function);
  return entries_.try_emplace({function, key}, std::move(entry)).first->second.result;
}

std::size_t MemoryCache::computed(const std::string& function) const {
  const std::lock_guard lock(mutex_);
  return computed_.contains(function) ? computed_.at(function) : 0;
}

void MemoryCache::forget_unused() {
  const std::lock_guard lock(mutex_);
  std::erase_if(entries_, [](const auto& entry) { return !entry.second.used; });
  for (auto& entry : entries_) entry.second.used = false;
}

void MemoryCache::forget_replaced(int patience) {
  const std::lock_guard lock(mutex_);
  for (auto& [key, entry] : entries_)
    entry.passed_over = std::exchange(entry.used, false)
                            ? 0
                            : entry.passed_over + static_cast<int>(active_functions_.count(key.first));
  std::erase_if(entries_, [&](const auto& entry) { return entry.second.passed_over >= patience; });
  active_functions_.clear();
}

}  // namespace pendula
