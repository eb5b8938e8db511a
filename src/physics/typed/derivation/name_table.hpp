#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "expressions/expression.hpp"

namespace pendula {

/// What the names in a typed pendulum's expressions stand for. Each is built when it is first used, so they
/// can come in any order. Every fault is an InputError at its place in the scene.
class NameTable {
 public:
  using Make = std::function<Symbol()>;

  explicit NameTable(Graph& graph) : graph_(&graph) {}

  /// One that the scene makes up. It wins over one of Pendula's own.
  void declare_own(const std::string& name, const ExpressionText& source, Make make);
  /// A name with a space in it is for messages, and no expression can use it.
  void declare_built_in(const std::string& name, Make make) { built_in_[name].make = std::move(make); }

  [[nodiscard]] bool is_own(const std::string& name) const { return own_.contains(name); }
  [[nodiscard]] bool is_used(const std::string& name) const { return own_.at(name).value.has_value(); }
  Symbol own(const std::string& name) { return value_of(name, own_.at(name)); }
  Symbol built_in(const std::string& name) { return value_of(name, built_in_.at(name)); }
  Symbol operator()(const ExpressionText& expression);

  /// The expressions that have been built, each after those that it uses.
  [[nodiscard]] const std::vector<std::pair<ExpressionText, NodeId>>& built() const { return built_; }

 private:
  struct Meaning {
    Make make;
    std::optional<NodeId> value;
    /// The key that declares it, if it is the scene's.
    std::string path;
  };

  Symbol value_of(const std::string& name, Meaning& meaning);
  Symbol named(const Token& token, const ExpressionText& expression);

  Graph* graph_;
  std::map<std::string, Meaning> own_;
  std::map<std::string, Meaning> built_in_;
  /// The names, and the expressions, that are being built, innermost last.
  std::vector<std::pair<std::string, const Meaning*>> open_;
  std::vector<const ExpressionText*> reading_;
  std::vector<std::pair<ExpressionText, NodeId>> built_;
};

/// Throws unless an expression could use this name.
void check_made_up_name(const std::string& name, const ExpressionText& source);

/// Throws for a table's entry whose name is none of `known`, which a message calls `what`.
void check_names_in(const NamedExpressions& table, const std::vector<std::string>& known,
                    std::string_view what);

}  // namespace pendula
