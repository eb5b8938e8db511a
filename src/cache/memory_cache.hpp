#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>

namespace pendula {

/// Results of cached functions, kept in memory by the fingerprint of their inputs. Several threads may use it
/// at once, and a computation that throws or is cancelled leaves nothing in it.
class MemoryCache {
 public:
  MemoryCache() = default;
  /// For results that are soon of no use. It also finds those of `lasting`, which must outlive it.
  explicit MemoryCache(MemoryCache* lasting) : lasting_(lasting) {}

  /// Every result of one function has the same type.
  [[nodiscard]] std::shared_ptr<const void> get(const std::string& function, const std::string& key,
                                                const std::function<std::shared_ptr<const void>()>& compute);

  /// How many results of a function have been computed.
  [[nodiscard]] std::size_t computed(const std::string& function) const;

  /// Drops what nothing has asked for since the last call.
  void forget_unused();
  /// For work that goes back and forth. It drops a result once that has gone unused through `patience` calls
  /// before each of which its function had computed another.
  void forget_replaced(int patience);

 private:
  struct Entry {
    std::shared_ptr<const void> result;
    bool used = true;
    int passed_over = 0;
  };

  /// Null if it has none.
  [[nodiscard]] std::shared_ptr<const void> find(const std::string& function, const std::string& key);

  MemoryCache* lasting_ = nullptr;
  mutable std::mutex mutex_;
  std::map<std::pair<std::string, std::string>, Entry> entries_;
  std::map<std::string, std::size_t> computed_;
  std::set<std::string> active_functions_;
};

}  // namespace pendula
