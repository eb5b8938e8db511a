#pragma once

#include "base/record.hpp"
#include "keys/key.hpp"
#include "scene/member_id.hpp"
#include "scene/quantities/quantity.hpp"
#include "shapes/styled_text.hpp"

namespace pendula {

/// Writes resolved values under their keys, so that two ways to say the same thing give the same words.
class Facts {
 public:
  explicit Facts(Described& described) : facts_(described.facts) {}

  template <class T, class Value>
  void add(const Key<T>& key, const Value& value) {
    const KeySpec& spec = key;
    Fact fact{words(value, spec)};
    // A default that depends on other keys is no constant.
    if (!spec.fallback.empty() && spec.otherwise.empty()) {
      if constexpr (std::is_same_v<Value, Quantity> && std::is_same_v<T, std::string>) {
        fact.usual = key.fallback();
      } else {
        fact.usual = words(key.fallback(), spec);
      }
    } else if constexpr (requires { value.has_value(); }) {
      fact.usual = words(Value{}, spec);
    }
    facts_[spec.name] = fact;
  }
  /// For what no one key holds.
  void add(const std::string& name, const std::string& value, const std::optional<std::string>& usual = {}) {
    facts_[name] = {value, usual};
  }

  /// Those of a table inside this one.
  void add_table(const std::string& name, const Described& inner) {
    for (const auto& [key, fact] : inner.facts) facts_[std::string(name).append(".").append(key)] = fact;
  }

  [[nodiscard]] static std::string words(double number, const KeySpec& key = {});
  [[nodiscard]] static std::string words(int number, const KeySpec& key = {}) {
    return words(1.0 * number, key);
  }
  [[nodiscard]] static std::string words(bool flag, const KeySpec& /*key*/ = {}) { return literal_of(flag); }
  [[nodiscard]] static std::string words(const std::string& text, const KeySpec& key = {});
  [[nodiscard]] static std::string words(const Text& text, const KeySpec& key = {});
  [[nodiscard]] static std::string words(const Color& color, const KeySpec& /*key*/ = {}) {
    return hex_of(color);
  }
  [[nodiscard]] static std::string words(const Colormap& map, const KeySpec& key) {
    return map.colors.empty() ? words(map.name, key) : words(map.colors);
  }
  [[nodiscard]] static std::string words(Vec2 v, const KeySpec& key = {}) {
    return words(std::vector{v.x, v.y}, key);
  }
  [[nodiscard]] static std::string words(Range r, const KeySpec& key = {}) {
    return words(std::vector{r.low, r.high}, key);
  }
  [[nodiscard]] static std::string words(Size s, const KeySpec& key = {}) {
    return words(std::vector{s.width, s.height}, key);
  }
  [[nodiscard]] static std::string words(const Place& p, const KeySpec& key = {}) {
    return words(std::vector{p.left, p.top, p.width, p.height}, key);
  }
  /// By number, since a name cannot be seen.
  [[nodiscard]] static std::string words(MemberId id, const KeySpec& key = {});
  [[nodiscard]] static std::string words(const Quantity& quantity, const KeySpec& key = {});
  /// With no spaces, since those change nothing.
  [[nodiscard]] static std::string words(const ExpressionText& expression, const KeySpec& key = {});
  [[nodiscard]] static std::string words(Vec3 v, const KeySpec& key = {}) {
    return words(std::vector{v.x, v.y, v.z}, key);
  }
  /// By its contents.
  [[nodiscard]] static std::string words(const InputFile& file, const KeySpec& key = {});

  template <class Enum>
  requires std::is_enum_v<Enum>
  [[nodiscard]] static std::string words(Enum choice, const KeySpec& key) {
    return key.words.at(static_cast<std::size_t>(choice));
  }
  template <class T>
  [[nodiscard]] static std::string words(const std::optional<T>& value, const KeySpec& key = {}) {
    return value ? words(*value, key) : "none";
  }
  template <class T>
  [[nodiscard]] static std::string words(const std::vector<T>& items, const KeySpec& key = {}) {
    std::string list;
    for (const T& item : items) list += (list.empty() ? "" : ", ") + words(item, {.words = key.words});
    return with_unit("[" + list + "]", key);
  }

 private:
  [[nodiscard]] static std::string with_unit(const std::string& value, const KeySpec& key);

  std::map<std::string, Fact>& facts_;
};

/// Adds one more thing to a record. `number` is 0 for the only one of its kind.
Facts add_to_record(Record& record, const std::string& kind, std::size_t number = 0);

}  // namespace pendula
