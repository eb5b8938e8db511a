#pragma once

#include <functional>
#include <initializer_list>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "keys/entry.hpp"
#include "scene/member_id.hpp"
#include "shapes/styled_text.hpp"

namespace pendula {

/// What the tables of one file have in common as they are read.
struct Reading {
  /// Where the files that the command line names are looked for.
  std::filesystem::path folder;
  InputFiles& inputs;
  std::set<const Node*> used;
  /// The keys whose values were asked for, given or not.
  std::set<const KeySpec*> asked;
  std::vector<Diagnostic> warnings;
  std::vector<Text> texts;
  /// Those whose motion some table asks for.
  std::set<MemberId> traced;
};

/// One table of a file. Every fault is an InputError that points at its cause. A table that the file lacks
/// reads as an empty one.
class Table {
 public:
  /// The top level.
  Table(const Node& root, const Section& section, Reading& reading)
      : node_(&root),
        section_(&section),
        top_(section.base != nullptr ? section.base : &section),
        where_(root.where),
        reading_(&reading) {}

  [[nodiscard]] bool present() const { return node_ != nullptr; }
  [[nodiscard]] bool has(const KeySpec& key) const { return find(key) != nullptr; }
  [[nodiscard]] bool inherits(const KeySpec& key) const { return has(key) && find(key)->inherited; }
  /// Whether its time is given by a moment.
  [[nodiscard]] bool has_moment(const KeySpec& key) const { return has(key) && find(key)->is_settled_time(); }
  [[nodiscard]] Reading& reading() const { return *reading_; }
  [[nodiscard]] const Location& where() const { return where_; }
  /// Of the key's value if there is one, and else of the table.
  [[nodiscard]] const Location& where(const KeySpec& key) const {
    return has(key) ? find(key)->where : where_;
  }
  /// The same for one item, if the value is a list.
  [[nodiscard]] const Location& where(const KeySpec& key, std::size_t item) const {
    return has(key) && item < find(key)->children.size() ? find(key)->children[item].where : where(key);
  }
  /// With the tables above it: "pendulum.masses".
  [[nodiscard]] std::string path_of(std::string_view key) const;

  /// The value, or else the key's default. Without either, it is missing.
  template <class T>
  [[nodiscard]] T operator[](const Key<T>& key) const {
    if (static_cast<const KeySpec&>(key).fallback.empty()) require(key);
    const std::optional<T> value = given(key);
    return value ? *value : key.fallback();
  }
  template <class T>
  [[nodiscard]] std::optional<T> given(const Key<T>& key, const Narrowed& narrowed = {}) const {
    const Node* value = take(key);
    if (value == nullptr) return std::nullopt;
    return Entry{*value, key, path_of(key.name()), narrowed}.template as<T>();
  }
  /// The file is found from the one that names it. It must be readable, and joins the scene's inputs.
  [[nodiscard]] std::optional<InputFile> given(const Key<InputFile>& key) const;
  /// The same for one that need not be there.
  [[nodiscard]] std::optional<InputFile> named_file(const Key<InputFile>& key) const;
  [[nodiscard]] Table table(const KeySpec& key) const { return {*this, key, take(key)}; }
  [[nodiscard]] std::vector<Table> tables(const KeySpec& key) const;
  /// Whether an expression under the key has pi in it.
  [[nodiscard]] bool mentions_pi(const KeySpec& key) const;

  /// A `message` follows the name of the key, or of the table: "must be ...".
  [[noreturn]] void fail(const KeySpec& key, const std::string& message,
                         const std::string& remedy = "") const;
  [[noreturn]] void fail(const std::string& message, const std::string& remedy = "") const;
  void warn(const KeySpec& key, const std::string& message, const std::string& remedy = "") const;
  void require(const KeySpec& key) const;
  /// For keys that the rest of the scene leaves without effect. That is only a warning, so that a part of a
  /// scene can be switched off with one key or --set.
  void warn_if_idle(bool idle, std::initializer_list<std::reference_wrapper<const KeySpec>> keys,
                    const std::string& reason, const std::string& remedy = "") const;

  /// Before reading: throws for a key, at any depth, that is unknown or is given with its rival.
  void check_keys() const;
  /// After reading: throws for a key, at any depth, that nothing has read, since it would silently have no
  /// effect.
  void check_all_read() const;

 private:
  Table(const Table& parent, const KeySpec& key, const Node* node);

  [[nodiscard]] const Node* find(const KeySpec& key) const;
  [[nodiscard]] const Node* take(const KeySpec& key) const;
  [[nodiscard]] std::vector<Table> subtables(const Node& child) const;

  const Node* node_;
  const Section* section_;
  const Section* top_;
  std::string path_;
  Location where_;
  Reading* reading_;
};

}  // namespace pendula
