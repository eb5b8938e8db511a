#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "base/context.hpp"
#include "base/fingerprint.hpp"
#include "cache/disk_cache.hpp"
#include "cache/plain_bytes.hpp"

// The one way to keep a result. The function captures nothing, and its key is made from its arguments, so the
// key cannot miss anything that the result depends on.
namespace pendula {

enum class Keeping { nowhere, in_memory, on_disk_if_slow, on_disk };

/// What is kept on the disk is in memory too, and must be plain: see plain_bytes.hpp. With `nowhere`, a
/// result only gains its key.
namespace keep {
constexpr std::integral_constant<Keeping, Keeping::nowhere> nowhere;
constexpr std::integral_constant<Keeping, Keeping::in_memory> in_memory;
constexpr std::integral_constant<Keeping, Keeping::on_disk_if_slow> on_disk_if_slow;
constexpr std::integral_constant<Keeping, Keeping::on_disk> on_disk;
}  // namespace keep

/// A result with its key. As the argument of another function it counts by that key, however large it is.
template <class Value>
struct Cached {
  std::shared_ptr<const Value> value;
  std::string key;

  /// For a small value, whose key is its content.
  [[nodiscard]] static Cached of(Value small) {
    std::string key = fingerprint(small);
    return {std::make_shared<const Value>(std::move(small)), std::move(key)};
  }
  const Value& operator*() const { return *value; }
  const Value* operator->() const { return value.get(); }
  [[nodiscard]] const std::string& fields() const { return key; }
};

/// An argument that is no part of the key. It may change what a result costs, or refuse it, but never the
/// result.
template <class Value>
struct Unkeyed {
  Value value;
  [[nodiscard]] static std::tuple<> fields() { return {}; }
};

/// The results of one function, through the context's memory and then the disk.
class ResultStore {
 public:
  using Result = std::shared_ptr<const void>;
  struct Maker {
    std::function<Result()> compute;
    std::function<Result(std::string_view bytes)> load;
    std::function<std::string(const void* result)> save;
  };

  /// The work is done in so many `pieces`, each of which needs only its share of the time to count as slow.
  ResultStore(const Context& context, std::string_view name, Keeping keeping, std::size_t pieces = 1);
  ResultStore(const ResultStore&) = delete;
  ResultStore& operator=(const ResultStore&) = delete;
  /// Brings the disk back within its limit, even after a cancel.
  ~ResultStore();

  template <class Value, Keeping Where, class Compute>
  [[nodiscard]] std::shared_ptr<const Value> get(const std::string& key, const Compute& compute) {
    Maker maker{[&] { return Result(std::make_shared<const Value>(compute())); }};
    if constexpr (Where >= Keeping::on_disk_if_slow) {
      maker.load = [](std::string_view bytes) {
        const auto value = std::make_shared<Value>();
        take_plain(bytes, *value);
        return Result(value);
      };
      maker.save = [](const void* value) { return plain_bytes(*static_cast<const Value*>(value)); };
    }
    return std::static_pointer_cast<const Value>(find_or_make(key, maker));
  }

 private:
  [[nodiscard]] Result find_or_make(const std::string& key, const Maker& maker);
  [[nodiscard]] Result through_disk(const std::string& key, const Maker& maker);

  const Context& context_;
  std::string name_;
  Keeping keeping_;
  double slow_seconds_;
  std::unique_ptr<DiskCache> disk_;
};

/// Declared as in `constexpr CachedFunction trail_of{"trail", keep::in_memory, trace_trail};`.
template <Keeping Where, class Result, class... Arguments>
class CachedFunction {
 public:
  using Call = std::tuple<std::remove_cvref_t<Arguments>...>;

  constexpr CachedFunction(std::string_view name, std::integral_constant<Keeping, Where> /*where*/,
                           Result (*compute)(const Context&, Arguments...))
      : name_(name), compute_(compute) {}

  [[nodiscard]] Cached<Result> operator()(const Context& context, Arguments... arguments) const {
    std::string key = fingerprint(name_, arguments...);
    auto value = ResultStore(context, name_, Where).get<Result, Where>(key, [&] {
      return compute_(context, arguments...);
    });
    return {std::move(value), std::move(key)};
  }

  /// Many calls across the threads, shown as the progress of `task`. A thousand calls that are each quick
  /// still make a wait, so neighbours are kept together, in a few groups.
  [[nodiscard]] std::vector<Cached<Result>> each(const Context& context, std::string_view task,
                                                 const std::vector<Call>& calls) const {
    std::atomic<std::size_t> finished = 0;
    Context of_one = context;
    of_one.on_progress = [&](std::string_view, double done, double total) {
      context.progress(task,
                       (static_cast<double>(finished) + done / total) / static_cast<double>(calls.size()), 1);
    };
    std::vector<Cached<Result>> all(calls.size());
    const std::size_t groups = std::min<std::size_t>(calls.size(), 16);
    ResultStore store(context, name_, Where, groups);
    context.for_each(groups, [&](std::size_t group) {
      const std::size_t first = group * calls.size() / groups;
      const std::size_t count = (group + 1) * calls.size() / groups - first;
      std::string keys;
      for (std::size_t i = first; i < first + count; ++i) keys += all[i].key = fingerprint(name_, calls[i]);
      bool computed = false;
      const auto found = store.get<std::vector<Result>, Where>(fingerprint(keys), [&] {
        std::vector<Result> own(count);
        context.for_each(count, [&](std::size_t i) {
          own[i] = std::apply([&](const auto&... arguments) { return compute_(of_one, arguments...); },
                              calls[first + i]);
          ++finished;
          of_one.progress(task, 0, 1);
        });
        computed = true;
        return own;
      });
      if (!computed) finished += count;
      for (std::size_t i = 0; i < count; ++i) all[first + i].value = {found, &(*found)[i]};
    });
    return all;
  }

 private:
  std::string_view name_;
  Result (*compute_)(const Context&, Arguments...);
};

}  // namespace pendula
