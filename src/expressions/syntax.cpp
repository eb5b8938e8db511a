#include "expressions/syntax.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/spirit/home/x3.hpp>
#include <charconv>
#include <functional>
#include <map>
#include <stdexcept>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace pendula {
namespace {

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

  void add_infix(Op op, bool swapped, bool is_denied) {
    const NodeId right = pop();
    const NodeId left = pop();
    const NodeId result = syntax.graph.as_written(op, swapped ? right : left, swapped ? left : right);
    stack.push_back(is_denied ? denied(result) : result);
  }
  void negate() { stack.push_back(syntax.graph.as_written(Op::negate, pop())); }
  void deny() { stack.push_back(denied(pop())); }

  // As choices, so that the first test can guard the second.
  void add_and() {
    const NodeId second = denied(denied(pop()));
    stack.back() = syntax.graph.as_written(Op::select, stack.back(), second, Graph::zero);
  }
  void add_or() {
    const NodeId second = denied(denied(pop()));
    stack.back() = syntax.graph.as_written(Op::select, stack.back(), Graph::one, second);
  }

  void open_call(std::string_view callee) { calls.emplace_back(token(callee), stack.size()); }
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

namespace grammar {

namespace x3 = boost::spirit::x3;
using x3::lit;

/// An action that gives the builder the text that a parser has matched.
template <class Parser, class Take>
auto text_of(const Parser& parser, Take take) {
  return x3::raw[parser][([take](auto& context) {
    std::invoke(take, x3::get<SyntaxBuilder>(context).get(),
                std::string_view(x3::_attr(context).begin(), x3::_attr(context).end()));
  })];
}

template <class Parser, class Act>
auto then(const Parser& parser, Act act) {
  return x3::omit[parser]
                 [([act](auto& context) { std::invoke(act, x3::get<SyntaxBuilder>(context).get()); })];
}

const auto gap = *(lit(' ') | '\t' | '\n');
const auto digit = x3::char_('0', '9');
const auto minus = lit('-') | "−";
const auto beyond_ascii = x3::char_('\xC2', '\xF4') >> +x3::char_('\x80', '\xBF');
const auto letter = x3::omit[x3::char_('a', 'z') | x3::char_('A', 'Z') | '_' | (!minus >> beyond_ascii)];
const auto in_name = x3::omit[letter | digit | '.'];
const auto exponent = x3::omit[(lit('e') | 'E') >> -(lit('+') | '-') >> +digit];
const auto number = x3::omit[((+digit >> -('.' >> *digit)) | ('.' >> +digit)) >> -exponent];
// A pendulum with no name of its own has its number, as in "2.theta1".
const auto word = x3::omit[-(+digit >> '.' >> !exponent) >> letter >> *in_name];
const auto sign = x3::omit[((lit('<') | '>' | '=' | '!') >> '=') | beyond_ascii | x3::char_];

auto keyword(const std::string& letters) {
  return x3::raw[+in_name][([letters](auto& context) {
    x3::_pass(context) =
        lower_case(std::string(x3::_attr(context).begin(), x3::_attr(context).end())) == letters;
  })];
}

/// The operation, or with `swapped` on its operands the other way round, or with `denied` its opposite.
template <class Symbol, class Right>
auto infix(Op op, const Symbol& symbol, const Right& right, bool swapped = false, bool denied = false) {
  return then(symbol > gap > right, [=](SyntaxBuilder& builder) { builder.add_infix(op, swapped, denied); });
}

const x3::rule<class WholeRule> whole;
const x3::rule<class SignedRule> signed_power;
const x3::rule<class ProductRule> product;
const x3::rule<class SumRule> sum;
const x3::rule<class NegationRule> negation;

// Every choice is settled by what comes first, so no action is ever taken back. What follows a > must be
// there.
const auto call = then(&(word >> gap >> '(') > text_of(word, &SyntaxBuilder::open_call) > gap > '(' > whole >
                           *(',' > whole) > ')',
                       &SyntaxBuilder::close_call);
const auto atom = (call | text_of(word, &SyntaxBuilder::add_name) |
                   text_of(number, &SyntaxBuilder::add_number) | ('(' > whole > ')')) >>
                  gap;
const auto signed_power_def = then(minus > gap > signed_power, &SyntaxBuilder::negate) |
                              ('+' > gap > signed_power) | (atom >> -infix(Op::pow, lit('^'), signed_power));
const auto product_def = signed_power >> *(infix(Op::multiply, lit('*'), signed_power) |
                                           infix(Op::divide, lit('/'), signed_power));
const auto sum_def = product >> *(infix(Op::add, lit('+'), product) | infix(Op::subtract, minus, product));
const auto comparison = sum >>
                        -(infix(Op::less_equal, lit("<="), sum) |
                          infix(Op::less_equal, lit(">="), sum, true) | infix(Op::less, lit('<'), sum) |
                          infix(Op::less, lit('>'), sum, true) | infix(Op::equal, lit("=="), sum) |
                          infix(Op::equal, lit("!="), sum, false, true));
const auto negation_def =
    then((keyword("not") >> gap >> &(in_name | '(')) > negation, &SyntaxBuilder::deny) | comparison;
const auto conjunction = negation >> *then(keyword("and") > gap > negation, &SyntaxBuilder::add_and);
const auto whole_def = gap >> conjunction >> *then(keyword("or") > gap > conjunction, &SyntaxBuilder::add_or);

BOOST_SPIRIT_DEFINE(whole, signed_power, product, sum, negation)

}  // namespace grammar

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
  unsigned column = 1;
  for (const char *next = text.data(), *end = next + text.size(); next != end;) {
    const char* start = next;
    const bool is_word = grammar::x3::parse(next, end, grammar::word);
    if (!is_word) grammar::x3::parse(next, end, grammar::number | grammar::sign);
    const std::string piece(start, next);
    tokens.push_back({is_word ? kind_of_word(piece) : Token::Kind::other, piece, column});
    column += column_after(piece) - 1;
  }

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
    namespace x3 = grammar::x3;
    x3::parse(text.data(), text.data() + text.size(),
              x3::with<SyntaxBuilder>(std::ref(builder))[x3::eps > grammar::whole > x3::eoi]);
    syntax.root = builder.pop();
  } catch (const grammar::x3::expectation_failure<const char*>& error) {
    const std::size_t at =
        std::min(text.find_first_not_of(" \t\n", error.where() - text.data()), text.size());
    syntax.fault = {column_after(text.substr(0, at)), remedy_at(text, at)};
  } catch (const Misuse& misuse) {
    syntax.fault = {misuse.column, misuse.what()};
  }
  return syntax;
}

}  // namespace pendula
