#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostic.hpp"

// What the reader of a page can do. None of it changes a frame.
namespace pendula {

/// A control that gives a key one of some values.
struct Choice {
  struct Value {
    /// As a message quotes it, and as the page shows it.
    std::string literal;
    std::string label;
    Location where;
  };

  std::string label;
  std::string key;
  std::vector<Value> values;
  /// The position of the value that the page opens with.
  std::size_t first = 0;
  bool is_slider = false;
  /// Those that the key is written into.
  std::vector<std::size_t> chapters;
  Location where;
};

/// For each choice, the position of a value, or nothing to leave its key as the scene has it.
using Picks = std::vector<std::optional<std::size_t>>;

/// A moment at which the page waits. Its times count from the start of its chapter.
struct Stop {
  struct Answer {
    std::string text;
    std::string reply;
    bool is_right = false;
  };

  /// It may be past the end, or infinite, and is then never reached.
  double at = 0;
  std::optional<double> loop_from;
  std::string question;
  std::vector<Answer> answers;
  Location where;
};

}  // namespace pendula
