#include "resolve/measured/columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "keys/entry.hpp"

namespace pendula {
namespace {

std::string without_unit(const std::string& header) {
  return trimmed(header.substr(0, header.find_first_of("([")));
}

/// "Latest: Angle (rad)" is also `angle`, `angle_rad` and `latest_angle`.
std::vector<std::string> spellings_of(const std::string& header) {
  const std::string bare = without_unit(header);
  std::vector<std::string> all{folded(header), folded(bare)};
  for (const std::string& text :
       {header, bare, bare.substr(bare.rfind(':') + 1), header.substr(header.rfind(':') + 1)}) {
    std::string name;
    for (const char c : folded(text)) {
      const bool letter =
          std::isalnum(static_cast<unsigned char>(c)) != 0 || static_cast<unsigned char>(c) >= 0x80;
      if (letter || (!name.empty() && name.back() != '_')) name += letter ? c : '_';
    }
    all.push_back(name.substr(0, name.find_last_not_of('_') + 1));
  }
  return all;
}

/// A header can be any text, so each column goes into an expression under a name of this form.
std::string name_within(std::size_t column) { return fmt::format("_column_{}", column + 1); }

}  // namespace

std::size_t ColumnExpressions::column_named(const std::string& name, const std::string& path,
                                            const Location& where) const {
  const std::string file = file_.where(0, 0).file;
  if (name == name_within(file_.counter())) return file_.counter();
  for (std::size_t i = 0; i < file_.columns(); ++i) {
    if (name == name_within(i)) return i;
    if (lower_case(name) != fmt::format("col{}", i + 1)) continue;
    for (std::size_t other = 0; other < file_.columns(); ++other) {
      if (other != i && std::ranges::count(file_.headers(other), name) > 0)
        throw InputError(
            where,
            fmt::format("'{}' names \"{}\", which is column {} of {}, but also the header of column {}", path,
                        name, i + 1, file, other + 1),
            "give the columns other headers");
    }
    return i;
  }
  // A header as it is written comes before any looser spelling.
  for (const bool exact : {true, false}) {
    std::vector<std::string> found;
    std::size_t column = 0;
    for (std::size_t i = 0; i < file_.columns(); ++i) {
      if (std::ranges::none_of(file_.headers(i), [&](const std::string& header) {
            return exact ? header == name : std::ranges::count(spellings_of(header), folded(name)) > 0;
          }))
        continue;
      found.push_back(fmt::format("col{}", (column = i) + 1));
    }
    if (found.size() == 1) return column;
    if (found.size() > 1)
      throw InputError(where,
                       fmt::format("'{}' names \"{}\", but {} has {} columns of that name", path, name, file,
                                   found.size()),
                       "write " + listed(found));
  }
  if (lower_case(name) == "row") return file_.counter();
  throw InputError(where, fmt::format("'{}' names \"{}\", but {} has no such column", path, name, file),
                   file_.column_list());
}

void ColumnExpressions::add(const std::string& text, const std::string& path, const Location& where) {
  // A header with spaces or brackets in it would fall apart into names, so it goes first, the longest before
  // others.
  std::multimap<std::size_t, std::string, std::greater<>> headers;
  for (std::size_t i = 0; i < file_.columns(); ++i) {
    for (const std::string& header : file_.headers(i)) {
      const auto tokens = tokens_of(header);
      if (tokens.size() > 1 && !evaluate(header)) headers.emplace(header.size(), header);
      // "Gyroscope z" can only mean "Gyroscope z (rad/s)", but "a - b" may be a difference.
      if (const std::string bare = without_unit(header);
          bare.find(' ') != std::string::npos && !Expression::compile(bare) &&
          std::isalnum(static_cast<unsigned char>(bare.back())) != 0)
        headers.emplace(bare.size(), bare);
    }
  }
  std::string marked = text;
  for (const bool exact : {true, false}) {
    for (const auto& [size, header] : headers) {
      const auto find_from = [&, &wanted = header](std::size_t at) {
        return exact ? marked.find(wanted, at) : lower_case(marked).find(lower_case(wanted), at);
      };
      for (std::size_t at = 0; (at = find_from(at)) != std::string::npos; ++at) {
        const auto is_in_word = [&](std::size_t i) {
          return std::isalnum(static_cast<unsigned char>(marked[i])) != 0;
        };
        if ((at == 0 || !is_in_word(at - 1)) && !(is_in_word(at + size - 1) && is_in_word(at + size)))
          marked.replace(at, size, name_within(column_named(marked.substr(at, size), path, where)));
      }
    }
  }
  if (const auto call = unknown_function_in(marked); call && !call->text.starts_with('_'))
    throw InputError(
        where,
        fmt::format("'{}' has \"{}\" with brackets after it, which is no function and no header of {}", path,
                    call->text, file_.where(0, 0).file),
        fmt::format("{}, and {}", file_.column_list(), expression_rules()));
  const std::vector<Token> tokens = tokens_of(marked);
  Compiled compiled{.bare = tokens.size() == 1};
  std::string plain;
  for (const Token& token : tokens) {
    const bool is_word = token.text == "and" || token.text == "or" || token.text == "not";
    plain += token.kind == Token::Kind::name ? name_within(column_named(token.text, path, where))
             : is_word                       ? " " + token.text + " "
                                             : token.text;
  }
  const auto expression = Expression::compile(plain);
  if (!expression)
    throw InputError(where, fmt::format("'{}' is \"{}\", which is not a whole expression", path, text),
                     expression_rules());
  if (expression->names().empty())
    throw InputError(
        where, fmt::format("'{}' is \"{}\", which uses no column of {}", path, text, file_.where(0, 0).file),
        file_.column_list());
  compiled.expression = *expression;
  for (const Token& name : expression->names()) {
    const std::size_t column = column_named(name.text, path, where);
    if (std::ranges::count(columns_, column) == 0) columns_.push_back(column);
    compiled.inputs.push_back(std::ranges::find(columns_, column) - columns_.begin());
  }
  expressions_.push_back(compiled);
}

double ColumnExpressions::value(std::size_t expression, std::span<const double> row) const {
  const Compiled& compiled = expressions_[expression];
  inputs_.clear();
  for (const std::size_t input : compiled.inputs) {
    if (std::isnan(inputs_.emplace_back(row[input]))) return NAN;
  }
  const double result = compiled.bare ? inputs_[0] : compiled.expression(inputs_);
  return std::isnan(result) ? INFINITY : result;
}

std::size_t ColumnExpressions::read(
    std::optional<std::size_t> condition,
    const std::function<void(std::size_t, std::span<const double>)>& take) const {
  if (!condition) return file_.read(columns_, take);
  double test = 0;
  const auto is_false = [&](std::span<const double> cells) {
    test = value(condition.value(), cells);
    return test == 0;
  };
  // A row whose test is NaN is still checked, so that a word in a cell that the test uses is an error.
  const auto if_true = [&](std::size_t row, std::span<const double> cells) {
    if (!std::isnan(test)) take(row, cells);
  };
  return file_.read(columns_, if_true, is_false);
}

void ColumnExpressions::add_column(std::size_t column) { add(name_within(column), "", {}); }

std::optional<ColumnUnit> ColumnExpressions::unit_of(std::size_t expression) const {
  const Compiled& compiled = expressions_[expression];
  // It keeps a column's unit if it moves by about as much as that column does, as "90 - 1.01 * angle" does.
  std::vector<double> inputs(compiled.inputs.size(), 1);
  const double before = compiled.expression(inputs);
  for (std::size_t i = 0; i < inputs.size(); inputs[i++] = 1) {
    const auto follows = [&](double change) {
      inputs[i] = 1 + change;
      const double factor = std::abs(compiled.expression(inputs) - before) / change;
      return factor > 0.3 && factor < 3;
    };
    if (const auto unit = file_.unit(columns_[compiled.inputs[i]]); unit && follows(16) && follows(1024))
      return unit;
  }
  return std::nullopt;
}

}  // namespace pendula
