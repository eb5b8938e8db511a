#include "scene/columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/entry.hpp"

namespace pendula {
namespace {

/// "Latest: Angle (rad)" is also `angle`, `angle_rad` and `latest_angle`.
std::vector<std::string> spellings_of(const std::string& header) {
  std::vector<std::string> all{folded(header)};
  const std::string bare = header.substr(0, header.find_first_of("(["));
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

}  // namespace

std::string ColumnExpressions::column_list() const {
  std::vector<std::string> all;
  for (std::size_t i = 0; i < std::min<std::size_t>(file_.columns(), 40); ++i)
    all.push_back(file_.headers(i).empty() ? fmt::format("col{}", i + 1)
                                           : fmt::format("\"{}\" (col{})", file_.headers(i).front(), i + 1));
  return "its columns are " + listed(all, "and");
}

std::size_t ColumnExpressions::column_named(const std::string& name, const std::string& path,
                                            const Location& where) const {
  const std::string file = file_.where(0, 0).file;
  for (std::size_t i = 0; i < file_.columns(); ++i) {
    if (lower_case(name) == fmt::format("col{}", i + 1)) return i;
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
  throw InputError(where, fmt::format("'{}' names \"{}\", but {} has no such column", path, name, file),
                   column_list());
}

void ColumnExpressions::add(const std::string& text, const std::string& path, const Location& where) {
  // A header with spaces or brackets in it would fall apart into names, so it goes first, the longest before
  // others.
  std::multimap<std::size_t, std::string, std::greater<>> headers;
  for (std::size_t i = 0; i < file_.columns(); ++i) {
    for (const std::string& header : file_.headers(i)) {
      const auto tokens = Expression::tokens_of(header);
      if (tokens.size() > 1 && !evaluate(header)) headers.emplace(header.size(), header);
    }
  }
  std::string plain = text;
  for (const auto& [size, header] : headers) {
    for (std::size_t at = 0; (at = lower_case(plain).find(lower_case(header), at)) != std::string::npos;
         ++at) {
      if (at == 0 || std::isalnum(static_cast<unsigned char>(plain[at - 1])) == 0)
        plain.replace(at, size, fmt::format("col{}", column_named(header, path, where) + 1));
    }
  }
  Compiled compiled{.bare = Expression::tokens_of(plain).size() == 1};
  for (const Expression::Token& token : Expression::tokens_of(plain)) {
    if (token.kind == Expression::Token::Kind::name) static_cast<void>(column_named(token.text, path, where));
  }
  const auto expression = Expression::compile(plain);
  if (!expression)
    throw InputError(where, fmt::format("'{}' is \"{}\", which is not a whole expression", path, text),
                     std::string(expression_rules));
  if (expression->names().empty())
    throw InputError(
        where, fmt::format("'{}' is \"{}\", which uses no column of {}", path, text, file_.where(0, 0).file),
        column_list());
  compiled.expression = *expression;
  for (const Expression::Token& name : expression->names()) {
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

std::string ColumnExpressions::unit_of(std::size_t expression) const {
  if (!expressions_[expression].bare) return "";
  std::string unit;
  for (const std::string& header : file_.headers(column_of(expression))) {
    const std::size_t open = header.find_last_of("([");
    if (open != std::string::npos)
      unit = header.substr(open + 1, header.find_first_of(")]", open) - open - 1);
    else if (&header != file_.headers(column_of(expression)).data())
      unit = header;
  }
  return lower_case(unit);
}

}  // namespace pendula
