#pragma once

#include <functional>
#include <string>
#include <vector>

#include "expressions/syntax.hpp"
#include "keys/key.hpp"
#include "toml/document.hpp"

// The values of a document that are times, and what an expression of moments comes to.
namespace pendula {

/// The value of a key that refers to moments, or one item of it.
struct TimeValue {
  Node* node = nullptr;
  /// The table that has the key.
  const Node* table = nullptr;
  const KeySpec* key = nullptr;
  /// As messages call it: "caption.from".
  std::string path;

  [[nodiscard]] bool is_simulated() const { return key->name.starts_with("sim_"); }
  /// Whether it is an expression with a name in it.
  [[nodiscard]] bool names_moments() const;

  /// Throws an InputError, whose message follows the key's name.
  [[noreturn]] void fail(const std::string& message, const std::string& remedy = "") const;
  [[noreturn]] void fail_at(const Token& name, const std::string& message, const std::string& remedy) const;
  /// `known` are the moments that there are.
  [[noreturn]] void refuse_unknown(const Token& name, std::vector<std::string> known,
                                   const std::string& rule) const;

  /// It is infinite if any of its moments is.
  [[nodiscard]] double evaluate_with(const std::function<double(const Token& name)>& time_of) const;
  /// Makes it a number for the readers.
  void settle(double seconds) const;
};

/// All in a table and in those below it, in order.
[[nodiscard]] std::vector<TimeValue> time_values_in(Node& table, const Section& section);

}  // namespace pendula
