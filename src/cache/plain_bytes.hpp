#pragma once

#include <ranges>
#include <string>
#include <string_view>
#include <type_traits>

// Values as they lie in memory, so only for the build that wrote them to read. A value is plain if it is made
// of numbers, or is a vector or a pair of plain values.
namespace pendula {

/// Calls take(std::string_view) with each piece of a value's bytes in turn.
template <class Value, class Take>
void for_plain_pieces(const Value& value, const Take& take) {
  if constexpr (std::is_trivially_copyable_v<Value>) {
    take(std::string_view(reinterpret_cast<const char*>(&value), sizeof value));
  } else if constexpr (!std::ranges::range<Value>) {
    const auto& [first, second] = value;
    for_plain_pieces(first, take);
    for_plain_pieces(second, take);
  } else {
    for_plain_pieces(value.size(), take);
    if constexpr (std::is_trivially_copyable_v<typename Value::value_type>) {
      take(std::string_view(reinterpret_cast<const char*>(value.data()), value.size() * sizeof value[0]));
    } else {
      for (const auto& item : value) for_plain_pieces(item, take);
    }
  }
}

template <class Value>
[[nodiscard]] std::string plain_bytes(const Value& value) {
  // A string that grew would for a moment hold a large result twice.
  std::size_t size = 0;
  for_plain_pieces(value, [&](std::string_view piece) { size += piece.size(); });
  std::string bytes;
  bytes.reserve(size);
  for_plain_pieces(value, [&](std::string_view piece) { bytes += piece; });
  return bytes;
}

/// Reads what plain_bytes() wrote, and takes it off the front of the bytes.
template <class Value>
void take_plain(std::string_view& bytes, Value& value) {
  const auto take = [&](void* to, std::size_t count) {
    bytes.remove_prefix(bytes.copy(static_cast<char*>(to), count));
  };
  if constexpr (std::is_trivially_copyable_v<Value>) {
    take(&value, sizeof value);
  } else if constexpr (!std::ranges::range<Value>) {
    auto& [first, second] = value;
    take_plain(bytes, first);
    take_plain(bytes, second);
  } else {
    std::size_t count = 0;
    take_plain(bytes, count);
    value.resize(count);
    if constexpr (std::is_trivially_copyable_v<typename Value::value_type>) {
      take(value.data(), count * sizeof value[0]);
    } else {
      for (auto& item : value) take_plain(bytes, item);
    }
  }
}

}  // namespace pendula
