#pragma once

#include <optional>
#include <ranges>
#include <string>
#include <tuple>
#include <type_traits>

#include "base/text.hpp"

namespace pendula {

/// Appends bytes that differ whenever two values of one type do. It takes numbers, enums, optionals, ranges,
/// tuples and types with a fields() that gives a tuple.
template <class Value>
void append_bytes(std::string& bytes, const Value& value) {
  if constexpr (std::is_arithmetic_v<Value> || std::is_enum_v<Value>) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  } else if constexpr (requires { value.has_value(); }) {
    append_bytes(bytes, value.has_value());
    if (value) append_bytes(bytes, *value);
  } else if constexpr (std::ranges::sized_range<Value>) {
    append_bytes(bytes, std::ranges::size(value));
    for (const auto& item : value) append_bytes(bytes, item);
  } else if constexpr (requires { value.fields(); }) {
    append_bytes(bytes, value.fields());
  } else {
    std::apply([&](const auto&... fields) { (append_bytes(bytes, fields), ...); }, value);
  }
}

/// A digest of all that a result depends on.
template <class... Values>
[[nodiscard]] std::string fingerprint(const Values&... values) {
  std::string bytes;
  (append_bytes(bytes, values), ...);
  return digest(bytes);
}

}  // namespace pendula
