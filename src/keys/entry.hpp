#pragma once

#include <string>
#include <vector>

#include "keys/key.hpp"
#include "toml/document.hpp"

namespace pendula {

/// What a key's declaration cannot know of its limits, since that depends on the rest of the scene.
struct Narrowed {
  std::optional<Bounds> bounds;
  /// The size that a list must have, unless this is 0, and what its items stand for.
  std::size_t items = 0;
  std::string_view meaning;
};

/// One key's value in a file. It is read as the declared type, or else is an InputError that points at it.
struct Entry {
  const Node& node;
  const KeySpec& key;
  /// With the tables above it: "pendulum.masses".
  std::string path;
  Narrowed narrowed;

  template <class T>
  [[nodiscard]] T as() const {
    T value{};
    read(value);
    return value;
  }

  /// `message` follows the key's name: "must be ...".
  [[noreturn]] void fail(const std::string& message, const std::string& remedy = "") const;
  /// The value, for a message.
  [[nodiscard]] std::string described() const;

 private:
  void read(double& number) const;
  void read(int& whole) const { whole = static_cast<int>(as<double>()); }
  void read(bool& flag) const;
  void read(std::string& text) const;
  void read(Color& color) const;
  void read(Colormap& map) const;
  void read(Vec2& point) const;
  void read(Size& size) const;
  void read(Range& range) const;
  void read(Place& place) const;
  void read(Vec3& point) const;
  void read(ExpressionText& expression) const;
  void read(NamedExpressions& table) const;
  void read(UnreadValue& value) const { value.node = &node; }

  template <class Enum>
  requires std::is_enum_v<Enum>
  void read(Enum& choice) const { choice = static_cast<Enum>(word_position()); }

  template <class Item>
  void read(std::vector<Item>& list) const {
    for (const Entry& item : items(narrowed.items, narrowed.meaning)) list.push_back(item.as<Item>());
  }

  [[nodiscard]] std::size_t word_position() const;
  /// `count`, unless it is 0, is the size that the list must have, and `meaning` says what its items stand
  /// for.
  [[nodiscard]] std::vector<Entry> items(std::size_t count, std::string_view meaning) const;
};

}  // namespace pendula
