#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/limits.hpp"
#include "expressions/expression.hpp"
#include "files/input_files.hpp"
#include "physics/vectors.hpp"
#include "pixels/image.hpp"
#include "scene/color/colormap.hpp"
#include "scene/range.hpp"

// One declaration gives all that is known of a key.
namespace pendula {

/// The values that a number may take, both ends included.
struct Bounds {
  double low;
  double high;
  bool operator==(const Bounds&) const = default;
};

constexpr Bounds any_value{-limits::magnitude, limits::magnitude};
constexpr Bounds positive{1 / limits::magnitude, limits::magnitude};
constexpr Bounds not_negative{0, limits::magnitude};
constexpr Bounds any_share{0, 1};
constexpr Bounds any_time{0, limits::seconds};

enum class Type {
  number,
  whole,
  flag,
  text,
  choice,
  color,
  numbers,
  wholes,
  texts,
  text_pairs,
  points,
  choices,
  colors,
  colormap,
  /// A number, or an expression of names.
  expression,
  expressions,
  /// Tables whose keys are names that the scene makes up.
  named_numbers,
  named_expressions,
  /// Whatever another key takes, and a list of those.
  value,
  values,
  table,
  tables
};

/// Each is an expression of no names, in the range of its key.
struct NamedNumbers : NamedExpressions {};

struct Node;
/// A value as it is written. It points into its document.
struct UnreadValue {
  const Node* node = nullptr;
};

template <class T>
constexpr Type type_of() {
  if constexpr (std::is_same_v<T, double>)
    return Type::number;
  else if constexpr (std::is_same_v<T, UnreadValue>)
    return Type::value;
  else if constexpr (std::is_same_v<T, int>)
    return Type::whole;
  else if constexpr (std::is_same_v<T, bool>)
    return Type::flag;
  else if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, InputFile>)
    return Type::text;
  else if constexpr (std::is_enum_v<T>)
    return Type::choice;
  else if constexpr (std::is_same_v<T, Color>)
    return Type::color;
  else if constexpr (std::is_same_v<T, Colormap>)
    return Type::colormap;
  else if constexpr (std::is_same_v<T, Vec2> || std::is_same_v<T, Range> || std::is_same_v<T, Place>)
    return Type::numbers;
  else if constexpr (std::is_same_v<T, ExpressionText>)
    return Type::expression;
  else if constexpr (std::is_same_v<T, NamedNumbers>)
    return Type::named_numbers;
  else if constexpr (std::is_same_v<T, NamedExpressions>)
    return Type::named_expressions;
  else if constexpr (std::is_same_v<T, std::vector<ExpressionText>>)
    return Type::expressions;
  else if constexpr (std::is_same_v<T, std::vector<Vec3>>)
    return Type::points;
  else if constexpr (std::is_same_v<T, Size>)
    return Type::wholes;
  else {
    constexpr Type item = type_of<typename T::value_type>();
    return item == Type::number   ? Type::numbers
           : item == Type::whole  ? Type::wholes
           : item == Type::text   ? Type::texts
           : item == Type::texts  ? Type::text_pairs
           : item == Type::choice ? Type::choices
           : item == Type::value  ? Type::values
                                  : Type::colors;
  }
}

template <class T>
constexpr std::size_t items_of =
    std::is_same_v<T, Place>                                                         ? 4
    : std::is_same_v<T, Vec2> || std::is_same_v<T, Range> || std::is_same_v<T, Size> ? 2
                                                                                     : 0;

/// What a key's value says about other tables, so that an editor can keep it true when those change.
enum class Refers {
  nothing,
  /// Each text is the name of a pendulum, or of a member of one.
  pendulum,
  /// An expression, whose quantities may be a named pendulum's, as in "b.x2".
  quantity,
  /// Its colours may be a named pendulum's.
  markup,
  tex,
  /// By its number.
  plot,
  /// By its name, or by its kind and number.
  element,
  /// By its name or number.
  chapter,
  /// A time, which may be an expression of named moments. It is simulated time if the key starts with "sim_".
  moment,
  /// Another key, as `--set` names it.
  key
};

/// Whether [[animate]] can change a key. A colour is a part of the look even among the physics.
enum class KeyRole { of_its_table, look, physics, fixed };

struct Section;

/// A key, as the reader, the schema and the reference page see it.
struct KeySpec {
  std::string name;
  Type type{};
  std::string help;
  /// The default as a literal that is both TOML and JSON, and in words where it is not a constant.
  std::string fallback;
  std::string_view otherwise;
  bool required = false;
  Bounds bounds = any_value;
  std::string_view unit;
  /// Those of a choice, in the order of its enum. For a number, those that stand for infinity and minus
  /// infinity.
  std::vector<std::string> words;
  /// Keys, parted by spaces, that say the same thing another way. Only one can be given, and --set drops the
  /// others.
  std::string rival;
  /// For a table, its keys.
  const Section* section = nullptr;
  bool names_file = false;
  /// For a file, the usual endings of its name, parted by spaces.
  std::string_view suffixes;
  /// For a list: the size that it must have, if that is fixed, or whether it has an item for each link.
  std::size_t items = 0;
  bool per_link = false;
  Refers refers = Refers::nothing;
  KeyRole role = KeyRole::of_its_table;
  /// If only one kind of system has it, that kind's position.
  std::optional<std::size_t> kind;

  [[nodiscard]] std::string default_in_words() const;
  /// What a person calls it: "camera move" for `move`, and "bob radius" for `bob_radius`.
  [[nodiscard]] std::string in_words() const;
  [[nodiscard]] bool is_color() const {
    return type == Type::color || type == Type::colors || type == Type::colormap;
  }
  /// `in_effect` is its own role, or else that of the nearest table round it that has one.
  [[nodiscard]] bool can_be_animated(KeyRole in_effect) const;
  [[nodiscard]] bool holds_names() const {
    return type == Type::named_numbers || type == Type::named_expressions;
  }
};

/// The keys of one kind of table.
struct Section {
  std::string_view name;
  /// How its header is written in a file.
  std::string_view header;
  std::deque<KeySpec> keys;
  /// A section whose keys it takes too.
  const Section* base = nullptr;
  /// The entries that the studio gives a new table, a line each. NAMES stands for a list of the scene's
  /// pendulums.
  std::string_view example;
  /// What a person calls one, if its key does not say.
  std::string_view noun;

  [[nodiscard]] const KeySpec* find(std::string_view key) const;
  [[nodiscard]] bool are_rivals(const std::string& key, const std::string& other) const;
};

/// A section, and then each one that its keys lead to.
[[nodiscard]] std::vector<const Section*> sections_under(const Section& top);

template <class T>
struct KeyOptions {
  std::optional<T> fallback;
  std::string_view otherwise;
  bool required = false;
  Bounds bounds = any_value;
  std::string_view unit;
  /// Parted by spaces.
  std::string_view words;
  std::string rival;
  std::string_view suffixes;
  bool per_link = false;
  Refers refers = Refers::nothing;
  KeyRole role = KeyRole::of_its_table;
};

[[nodiscard]] std::vector<std::string> split_words(std::string_view words);
[[nodiscard]] std::string literal_of(double number);
[[nodiscard]] std::string literal_of(bool flag);
[[nodiscard]] std::string literal_of(const std::string& text);
[[nodiscard]] std::string literal_of(Vec2 point);
[[nodiscard]] std::string literal_of(Size size);
/// Of one that has a name.
[[nodiscard]] std::string literal_of(const Colormap& map);
[[nodiscard]] inline std::string literal_of(int whole) { return std::to_string(whole); }

/// Declares a key of a section, whose value is a T.
template <class T>
class Key {
 public:
  Key(Section& section, std::string name, std::string help, const KeyOptions<T>& options = {})
      : spec_(section.keys.emplace_back(
            KeySpec{std::move(name), type_of<T>(), std::move(help), "", options.otherwise, options.required,
                    options.bounds, options.unit, split_words(options.words), options.rival, nullptr,
                    std::is_same_v<T, InputFile>, options.suffixes, items_of<T>, options.per_link,
                    options.refers, options.role})),
        fallback_(options.fallback) {
    if constexpr (std::is_enum_v<T>) {
      if (fallback_) spec_.fallback = literal_of(spec_.words.at(static_cast<std::size_t>(*fallback_)));
    } else if constexpr (requires { literal_of(*fallback_); }) {
      if (fallback_) spec_.fallback = literal_of(*fallback_);
    }
  }

  operator const KeySpec&() const { return spec_; }
  [[nodiscard]] const std::string& name() const { return spec_.name; }
  [[nodiscard]] const Bounds& bounds() const { return spec_.bounds; }
  /// Only for a key that has one.
  [[nodiscard]] const T& fallback() const { return fallback_.value(); }

 private:
  KeySpec& spec_;
  std::optional<T> fallback_;
};

/// Declares a key whose value is a table, or with Type::tables a list of them.
class TableKey {
 public:
  TableKey(Section& parent, std::string name, const Section& keys, std::string help, Type type = Type::table,
           const KeyOptions<bool>& options = {});
  operator const KeySpec&() const { return spec_; }

 private:
  const KeySpec& spec_;
};

/// The one instance of a struct that holds a section and its keys.
template <class Keys>
[[nodiscard]] const Keys& keys_of() {
  static const Keys keys;
  return keys;
}

}  // namespace pendula
