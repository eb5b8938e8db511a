#include "expressions/syntax.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <tao/pegtl.hpp>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace pendula {
namespace {

namespace grammar {

using namespace tao::pegtl;

struct Gap : star<one<' ', '\t', '\n'>> {};
struct Minus : utf8::one<'-', 0x2212> {};
struct Letter : sor<alpha, one<'_'>, seq<not_at<Minus>, utf8::range<0x80, 0x10FFFF>>> {};
struct InName : sor<Letter, digit, one<'.'>> {};
struct Exponent : seq<one<'e', 'E'>, opt<one<'+', '-'>>, plus<digit>> {};
struct Number
    : seq<sor<seq<plus<digit>, opt<one<'.'>, star<digit>>>, seq<one<'.'>, plus<digit>>>, opt<Exponent>> {};
// A pendulum with no name of its own has its number, as in "2.theta1".
struct Word : seq<opt<plus<digit>, one<'.'>, not_at<Exponent>>, Letter, star<InName>> {};
struct Sign : sor<seq<one<'<', '>', '=', '!'>, one<'='>>, utf8::any, any> {};
struct Tokens : star<sor<Word, Number, Sign>> {};

template <char... Letters>
struct Keyword : seq<istring<Letters...>, not_at<InName>> {};

// Every choice is settled by what comes first, so no action is ever taken back.
struct Whole;
struct Signed;
struct Negation;
struct Name : Word {};
struct Callee : Word {};
struct Call : if_must<at<Word, Gap, one<'('>>, Callee, Gap, one<'('>, list_must<Whole, one<','>>, one<')'>> {
};
struct Atom : seq<sor<Call, Name, Number, if_must<one<'('>, Whole, one<')'>>>, Gap> {};

/// The same operation, or with `Swapped` on its operands the other way round, or with `Denied` its opposite.
template <Op Operation, class Symbol, class Right, bool Swapped = false, bool Denied = false>
struct Infix : if_must<Symbol, Gap, Right> {};

struct Power : seq<Atom, opt<Infix<Op::pow, one<'^'>, Signed>>> {};
struct Negative : if_must<Minus, Gap, Signed> {};
struct Signed : sor<Negative, if_must<one<'+'>, Gap, Signed>, Power> {};
struct Product
    : seq<Signed, star<sor<Infix<Op::multiply, one<'*'>, Signed>, Infix<Op::divide, one<'/'>, Signed>>>> {};
struct Sum : seq<Product, star<sor<Infix<Op::add, one<'+'>, Product>, Infix<Op::subtract, Minus, Product>>>> {
};
struct Comparison
    : seq<Sum, opt<sor<Infix<Op::less_equal, string<'<', '='>, Sum>,
                       Infix<Op::less_equal, string<'>', '='>, Sum, true>, Infix<Op::less, one<'<'>, Sum>,
                       Infix<Op::less, one<'>'>, Sum, true>, Infix<Op::equal, two<'='>, Sum>,
                       Infix<Op::equal, string<'!', '='>, Sum, false, true>>>> {};
struct Not : if_must<seq<Keyword<'n', 'o', 't'>, Gap, at<sor<InName, one<'('>>>>, Negation> {};
struct Negation : sor<Not, Comparison> {};
struct And : if_must<Keyword<'a', 'n', 'd'>, Gap, Negation> {};
struct Conjunction : seq<Negation, star<And>> {};
struct Or : if_must<Keyword<'o', 'r'>, Gap, Conjunction> {};
struct Whole : seq<Gap, Conjunction, star<Or>> {};
struct Text : must<Whole, eof> {};

}  // namespace grammar

struct Function {
  Op op;
  /// 0 for any number of them.
  std::size_t arguments;
};

/// `clamp` is the one with no operation of its own.
const std::map<std::string, Function>& functions() {
  static const std::map<std::string, Function> all{
      {"abs", {Op::abs, 1}},     {"acos", {Op::acos, 1}},    {"asin", {Op::asin, 1}}, {"atan", {Op::atan, 1}},
      {"atan2", {Op::atan2, 2}}, {"clamp", {Op::number, 3}}, {"cos", {Op::cos, 1}},   {"exp", {Op::exp, 1}},
      {"floor", {Op::floor, 1}}, {"if", {Op::select, 3}},    {"log", {Op::log, 1}},   {"max", {Op::max, 0}},
      {"min", {Op::min, 0}},     {"sign", {Op::sign, 1}},    {"sin", {Op::sin, 1}},   {"sqrt", {Op::sqrt, 1}},
      {"tan", {Op::tan, 1}},     {"tanh", {Op::tanh, 1}}};
  return all;
}

unsigned column_after(std::string_view before) {
  return 1 + std::ranges::count_if(before, [](unsigned char byte) { return byte < 0x80 || byte >= 0xC0; });
}

Token::Kind kind_of_word(const std::string& word) {
  return word == "π" || lower_case(word) == "pi" ? Token::Kind::built_in : Token::Kind::name;
}

/// A fault that the grammar alone does not see.
struct Misuse : std::invalid_argument {
  Misuse(unsigned at, const std::string& remedy) : std::invalid_argument(remedy), column(at) {}
  unsigned column;
};

struct SyntaxBuilder {
  std::string_view text;
  Syntax& syntax;
  std::vector<NodeId> stack;
  /// Those whose brackets are open, each with the height of the stack before its arguments.
  std::vector<std::pair<Token, std::size_t>> calls;

  [[nodiscard]] Token token(std::string_view piece) const {
    return {kind_of_word(std::string(piece)), std::string(piece),
            column_after(text.substr(0, piece.data() - text.data()))};
  }
  NodeId pop() {
    const NodeId top = stack.back();
    stack.pop_back();
    return top;
  }
  [[nodiscard]] NodeId denied(NodeId test) const {
    return syntax.graph.as_written(Op::equal, test, Graph::zero);
  }

  void add_name(std::string_view word) {
    const std::size_t position = std::ranges::find(syntax.names, word, &Token::text) - syntax.names.begin();
    if (position == syntax.names.size()) syntax.names.push_back(token(word));
    stack.push_back(syntax.graph.input(position, 1));
  }

  void add_number(std::string_view digits) {
    double value = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), value).ec != std::errc())
      throw Misuse(token(digits).column, "this number is out of the range of a double");
    stack.push_back(syntax.graph.number(value));
  }

  void close_call() {
    const auto [callee, height] = calls.back();
    calls.pop_back();
    const auto found = functions().find(lower_case(callee.text));
    if (found == functions().end()) throw Misuse(callee.column, expression_rules());
    const auto [op, wanted] = found->second;
    std::vector<NodeId> given(stack.begin() + static_cast<std::ptrdiff_t>(height), stack.end());
    if (wanted != 0 && given.size() != wanted)
      throw Misuse(callee.column, fmt::format("{} takes {}", found->first,
                                              counted(static_cast<long long>(wanted), "value")));
    stack.resize(height);
    Graph& graph = syntax.graph;
    NodeId result = given[0];
    if (wanted == 0) {
      for (std::size_t i = 1; i < given.size(); ++i) result = graph.as_written(op, result, given[i]);
    } else if (op == Op::number) {
      result = graph.as_written(Op::min, graph.as_written(Op::max, given[0], given[1]), given[2]);
    } else {
      given.resize(3);
      result = graph.as_written(op, given[0], given[1], given[2]);
    }
    stack.push_back(result);
  }
};

template <class Rule>
struct BuildAction {
  template <class Input>
  static void apply(const Input& input, SyntaxBuilder& builder) {
    Graph& graph = builder.syntax.graph;
    if constexpr (std::is_same_v<Rule, grammar::Name>) builder.add_name(input.string_view());
    if constexpr (std::is_same_v<Rule, grammar::Number>) builder.add_number(input.string_view());
    if constexpr (std::is_same_v<Rule, grammar::Callee>)
      builder.calls.emplace_back(builder.token(input.string_view()), builder.stack.size());
    if constexpr (std::is_same_v<Rule, grammar::Call>) builder.close_call();
    if constexpr (std::is_same_v<Rule, grammar::Negative>)
      builder.stack.push_back(graph.as_written(Op::negate, builder.pop()));
    if constexpr (std::is_same_v<Rule, grammar::Not>) builder.stack.push_back(builder.denied(builder.pop()));
    if constexpr (std::is_same_v<Rule, grammar::And> || std::is_same_v<Rule, grammar::Or>) {
      // As a choice, so that the first test can guard the second.
      const NodeId second = builder.denied(builder.denied(builder.pop()));
      const NodeId first = builder.pop();
      builder.stack.push_back(std::is_same_v<Rule, grammar::And>
                                  ? graph.as_written(Op::select, first, second, Graph::zero)
                                  : graph.as_written(Op::select, first, Graph::one, second));
    }
  }
};

template <Op Operation, class Symbol, class Right, bool Swapped, bool Denied>
struct BuildAction<grammar::Infix<Operation, Symbol, Right, Swapped, Denied>> {
  static void apply0(SyntaxBuilder& builder) {
    const NodeId right = builder.pop();
    const NodeId left = builder.pop();
    const NodeId result =
        builder.syntax.graph.as_written(Operation, Swapped ? right : left, Swapped ? left : right);
    builder.stack.push_back(Denied ? builder.denied(result) : result);
  }
};

template <class Rule>
struct TokenAction {
  template <class Input>
  static void apply(const Input& input, std::vector<Token>& tokens) {
    constexpr bool is_word = std::is_same_v<Rule, grammar::Word>;
    if constexpr (is_word || std::is_same_v<Rule, grammar::Number> || std::is_same_v<Rule, grammar::Sign>)
      tokens.push_back({is_word ? kind_of_word(input.string()) : Token::Kind::other, input.string(),
                        tokens.empty() ? 1 : tokens.back().column + column_after(tokens.back().text) - 1});
  }
};

std::string remedy_at(std::string_view text, std::size_t at) {
  const std::string_view rest = text.substr(at);
  if (std::ranges::count(text, '(') != std::ranges::count(text, ')')) return "its brackets do not pair up";
  if (rest.starts_with('*') && text.substr(0, at).ends_with('*')) return "a power is written with ^";
  if (rest.starts_with('<') || rest.starts_with('>')) return "join two comparisons with 'and'";
  if (rest.starts_with('=')) return "a test for equality is written ==";
  return expression_rules();
}

}  // namespace

std::vector<Token> tokens_of(std::string_view text) {
  std::vector<Token> tokens;
  tao::pegtl::parse<grammar::Tokens, TokenAction>(tao::pegtl::memory_input(text.data(), text.size(), ""),
                                                  tokens);

  std::vector<Token*> solid;
  for (Token& token : tokens) {
    if (!trimmed(token.text).empty()) solid.push_back(&token);
  }
  bool after_value = false;
  for (std::size_t i = 0; i < solid.size(); ++i) {
    Token& token = *solid[i];
    const auto is_value = [](const Token& one) {
      return one.kind != Token::Kind::other || one.text.find_first_of("0123456789") != std::string::npos;
    };
    const bool called = i + 1 < solid.size() && solid[i + 1]->text == "(";
    const std::string word = lower_case(token.text);
    const bool is_operator =
        after_value ? word == "and" || word == "or"
                    : word == "not" && (called || (i + 1 < solid.size() && is_value(*solid[i + 1])));
    if (is_operator || (called && functions().contains(word))) token.kind = Token::Kind::built_in;
    after_value = !is_operator && (is_value(token) || word == ")");
  }
  return tokens;
}

std::vector<std::string> built_in_names() {
  std::vector<std::string> names{"pi"};
  for (const auto& entry : functions()) names.push_back(entry.first);
  return names;
}

std::optional<Token> unknown_function_in(std::string_view text) {
  std::vector<Token> tokens = tokens_of(text);
  std::erase_if(tokens, [](const Token& token) { return token.text == " "; });
  const auto call = std::ranges::adjacent_find(tokens, [](const Token& name, const Token& next) {
    return name.kind == Token::Kind::name && next.text == "(";
  });
  return call != tokens.end() ? std::optional(*call) : std::nullopt;
}

std::string expression_rules() {
  std::vector<std::string> names = built_in_names();
  std::erase(names, "pi");
  return fmt::format(
      "an expression may use + - * / ^, brackets, comparisons, pi and the functions {}, as in \"0.5 * pi\"",
      listed(names, "and"));
}

Syntax parse_expression(std::string_view text) {
  Syntax syntax;
  SyntaxBuilder builder{text, syntax};
  try {
    if (text.size() > limits::text_bytes)
      throw Misuse(1, fmt::format("it can be at most {} bytes long", limits::text_bytes));
    for (int depth = 0; const char c : text) {
      if ((depth += c == '(' ? 1 : c == ')' ? -1 : 0) > limits::brackets)
        throw Misuse(1, fmt::format("brackets can be at most {} deep", limits::brackets));
    }
    tao::pegtl::parse<grammar::Text, BuildAction>(tao::pegtl::memory_input(text.data(), text.size(), ""),
                                                  builder);
    syntax.root = builder.pop();
  } catch (const tao::pegtl::parse_error& error) {
    const std::size_t at = error.positions().front().byte;
    syntax.fault = {column_after(text.substr(0, at)), remedy_at(text, at)};
  } catch (const Misuse& misuse) {
    syntax.fault = {misuse.column, misuse.what()};
  }
  return syntax;
}

}  // namespace pendula
