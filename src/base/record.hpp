#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace pendula {

/// One value of a scene, resolved and in words.
struct Fact {
  std::string value;
  /// Its key's default, if that is a constant. A record that lacks the fact had that value.
  std::optional<std::string> usual;

  bool operator==(const Fact&) const = default;
};

/// All that a viewer could see or hear of one thing.
struct Described {
  /// Empty outside a lesson's chapters.
  std::string chapter;
  /// "caption", and "caption 2".
  std::string kind;
  std::string name;
  /// By the names of their keys.
  std::map<std::string, Fact> facts;

  bool operator==(const Described&) const = default;
};

using Record = std::vector<Described>;

}  // namespace pendula
