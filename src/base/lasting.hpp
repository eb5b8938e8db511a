#pragma once

#include <cstring>
#include <functional>
#include <string>
#include <type_traits>
#include <vector>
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

}  // namespace pendula
