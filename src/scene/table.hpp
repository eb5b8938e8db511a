#pragma once

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/color.hpp"
#include "scene/document.hpp"
#include "scene/keys.hpp"
#include "scene/limits.hpp"

namespace pendula {

/// The values that a number may take, both ends included.
struct Bounds {
  double low;
  double high;
};

constexpr Bounds any_value{-limits::magnitude, limits::magnitude};
constexpr Bounds positive{1 / limits::magnitude, limits::magnitude};
constexpr Bounds not_negative{0, limits::magnitude};
constexpr Bounds share{0, 1};
constexpr Bounds seconds{0, limits::seconds};

/// What the tables of one file have in common as they are read.
struct Reading {
  std::set<const Node*> used;
  std::vector<Diagnostic> warnings;
};

/// Reads one table's keys by their declared types. Every fault is an InputError that points at its cause.
/// A table that the file lacks reads as an empty one.
class Table {
 public:
  /// The top level. Throws for any unknown key, at any depth.
  Table(const Node& root, Reading& reading);

  /// Throws for a key, at any depth, that nothing has read, since it would silently have no effect.
  void finish() const;

  [[nodiscard]] bool present() const { return node_ != nullptr; }
  [[nodiscard]] bool has(std::string_view key) const;
  /// Of the key's value if there is one, and else of the table.
  [[nodiscard]] Location where(std::string_view key = {}) const;
  /// `message` follows the key's name: "must be ...".
  [[noreturn]] void fail(std::string_view key, const std::string& message,
                         const std::string& remedy = "") const;
  void warn(std::string_view key, const std::string& message, const std::string& remedy = "") const;
  void require(std::string_view key) const;
  /// Whichever of two keys that exclude each other is given, or else the first.
  [[nodiscard]] std::string either(std::string_view one, std::string_view other) const;
  /// Whether the key's value is this word, in which case it counts as read.
  [[nodiscard]] bool is_word(std::string_view key, std::string_view word) const;
  /// Whether an expression under the key has pi in it.
  [[nodiscard]] bool mentions_pi(std::string_view key) const;

  [[nodiscard]] std::optional<double> number(std::string_view key, Bounds bounds) const;
  [[nodiscard]] double required_number(std::string_view key, Bounds bounds) const;
  [[nodiscard]] std::optional<int> whole(std::string_view key, Bounds bounds) const;
  [[nodiscard]] std::optional<bool> flag(std::string_view key) const;
  [[nodiscard]] std::optional<std::string> text(std::string_view key) const;
  [[nodiscard]] std::optional<Color> color(std::string_view key) const;
  /// `count`, unless it is 0, is the size that the list must have, and `items` says what they stand for.
  [[nodiscard]] std::optional<std::vector<double>> numbers(std::string_view key, Bounds bounds,
                                                           std::size_t count = 0,
                                                           std::string_view items = {}) const;
  [[nodiscard]] std::optional<std::vector<Color>> colors(std::string_view key, std::size_t count) const;
  [[nodiscard]] std::optional<std::vector<std::string>> texts(std::string_view key) const;
  /// Positions among the key's declared words.
  [[nodiscard]] std::optional<std::vector<std::size_t>> choices(std::string_view key) const;

  template <class Enum>
  [[nodiscard]] std::optional<Enum> choice(std::string_view key) const {
    const auto chosen = choices(key);
    return chosen ? std::optional(static_cast<Enum>(chosen->front())) : std::nullopt;
  }

  [[nodiscard]] Table table(std::string_view key) const;
  [[nodiscard]] std::vector<Table> tables(std::string_view key) const;

 private:
  Table(const Table& parent, const Key& key, const Node* node);

  [[nodiscard]] const Key& declared(std::string_view key) const;
  [[nodiscard]] std::string path_of(std::string_view key) const;
  [[nodiscard]] const Node* take(std::string_view key) const;
  [[noreturn]] void fail_at(const Node& value, std::string_view key, const std::string& message,
                            const std::string& remedy = "") const;
  [[nodiscard]] const std::vector<Node>& items_of(const Node& list, std::string_view key, std::size_t count,
                                                  std::string_view items) const;
  [[nodiscard]] double number_of(const Node& value, std::string_view key, Bounds bounds) const;
  [[nodiscard]] std::string text_of(const Node& value, std::string_view key) const;
  [[nodiscard]] Color color_of(const Node& value, std::string_view key) const;
  [[nodiscard]] std::vector<Table> subtables(const Node& child) const;
  void refuse_unknown_keys() const;

  const Node* node_;
  const Section* section_;
  std::string path_;
  Location where_;
  Reading* reading_;
};

}  // namespace pendula
