#pragma once

// Changes to one key of a scene's text. Each changes as little as it can, and throws an InputError for what
// cannot be done.

#include <optional>
#include <span>
#include <string>

#include "reading/format/key_paths.hpp"

namespace pendula {

/// Of a number or an expression.
[[nodiscard]] std::optional<double> number_in(const Node* node);

/// Drops the keys that say the same thing another way.
void set_key(SceneText& text, const KeyPath& path, const std::string& literal);

/// An expression stays, and gains a term that makes up the difference. `decimals` are those of that term or
/// number.
/// For an expression of moments, `named_time` is what that comes to now.
void set_number(SceneText& text, const KeyPath& path, double value, int decimals,
                std::optional<double> named_time = {});

/// Takes a key or table away, and with it the lists and tables that it leaves empty.
void remove_key(SceneText& text, KeyPath path);

/// Takes away the keys beside this one that say the same thing another way.
void drop_rivals(SceneText& text, const KeyPath& path);

/// Numbers as a TOML list, each divided by `unit`.
[[nodiscard]] std::string list_literal(std::span<const double> values, double unit = 1, int digits = 12);

/// The path of a list's last item.
[[nodiscard]] KeyPath last_of(const SceneText& text, const KeyPath& list);

}  // namespace pendula
