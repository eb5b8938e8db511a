#pragma once

#include <atomic>
#include <cstring>
#include <functional>
#include <string>
#include <type_traits>
#include <vector>
#include "base/fingerprint.hpp"
#include "base/memo.hpp"

namespace pendula {

/// A result of plain numbers, in a form that can be kept on disk.
template <class Head, class Item = char>
struct Plain {
  static_assert(std::is_trivially_copyable_v<Head> && std::is_trivially_copyable_v<Item>);

  Head head{};
  std::vector<Item> items;
};

/// Calls `load` with what this build has kept under a key. If there is nothing, it calls `compute`, and keeps
/// what `save` gives if that was slow.
void load_or_compute(const std::string& key, const std::function<void(const std::string&)>& load,
                     const std::function<void()>& compute, const std::function<std::string()>& save);

/// The Plain that `compute` returns, from the disk if an earlier run was slow to find it.
template <class Compute>
[[nodiscard]] auto lasting(const std::string& stage, const std::string& key, const Compute& compute) {
  decltype(compute()) result;
  auto& head = result.head;
  auto& items = result.items;
  load_or_compute(
      stage + key,
      [&](const std::string& bytes) {
        std::memcpy(&head, bytes.data(), sizeof head);
        items.resize((bytes.size() - sizeof head) / sizeof items[0]);
        bytes.copy(reinterpret_cast<char*>(items.data()), bytes.size(), sizeof head);
      },
      [&] { result = compute(); },
      [&] {
        std::string bytes(reinterpret_cast<const char*>(&head), sizeof head);
        return bytes.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof items[0]);
      });
  return result;
}

/// One small value, through the memo and then the disk.
template <class Compute>
[[nodiscard]] auto remembered(const Context& context, const std::string& stage, const std::string& key,
                              const Compute& compute) {
  return *memoised(context, stage, key, [&] {
    return lasting(stage, key, [&] { return Plain<decltype(compute())>{compute()}; }).head;
  });
}

/// The same for `compute(i)` under each of the keys, across the threads. They are also kept together, since
/// a thousand members that are each quick still make a wait.
template <class Compute>
[[nodiscard]] auto remembered_each(const Context& context, const std::string& stage,
                                   const std::vector<std::string>& keys, const Compute& compute) {
  using Results = Plain<char, decltype(compute(std::size_t{}))>;
  const auto find_all = [&] {
    Results all;
    all.items.resize(keys.size());
    std::atomic<std::size_t> finished = 0;
    context.for_each(keys.size(), [&](std::size_t i) {
      all.items[i] = remembered(context, stage, keys[i], [&] { return compute(i); });
      context.progress("finding ranges", static_cast<double>(++finished), static_cast<double>(keys.size()));
    });
    return all;
  };
  return (keys.size() > 1 ? lasting("each " + stage, fingerprint(keys), find_all) : find_all()).items;
}

}  // namespace pendula
