#include "data/table_head.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <sstream>

#include "base/error.hpp"
#include "base/text.hpp"
#include "data/encoding.hpp"
#include "data/numbers.hpp"

namespace pendula {
namespace {

using RawRow = std::vector<std::string>;

/// The numbers must start within this many rows.
constexpr std::size_t rows_looked_at = 500;

struct Tally {
  int numbers = 0;
  int words = 0;
  bool leads_with_number = false;

  explicit Tally(Cells cells) {
    for (const std::string& cell : cells) {
      if (cell.empty()) continue;
      if (numbers + words == 0) leads_with_number = number_in(cell).has_value();
      ++(number_in(cell) ? numbers : words);
    }
  }
};

bool holds_data(Cells cells) {
  const Tally tally(cells);
  return !is_comment(cells) && tally.numbers + tally.words > 1 &&
         (tally.leads_with_number || (tally.numbers > 1 && tally.numbers >= tally.words));
}

/// The right one cuts the rows into the most numbers, and leaves the least else.
char separator_of(const TableSource& file) {
  char found = ',';
  long best = std::numeric_limits<long>::min();
  for (const char separator : {'\t', ';', ',', ' '}) {
    long score = 0;
    std::size_t seen = 0;
    bool any = false;
    for_each_row(file.path(), separator, [&](std::size_t, Cells cells) {
      any = any || holds_data(cells);
      if (const Tally tally(cells); any && !is_comment(cells)) score += tally.numbers - 2 * tally.words;
      return ++seen < rows_looked_at;
    });
    if (any && score > best) found = separator;
    if (any) best = std::max(best, score);
  }
  return found;
}

/// numpy writes its header as a comment, with whatever separator it was typed with.
RawRow names_in(Cells cells) {
  RawRow names(cells.begin(), cells.end());
  if (!is_comment(cells)) return names;
  names[0].erase(0, names[0].find_first_not_of("#%/ \t"));
  if (names[0].empty()) names.erase(names.begin());
  if (names.size() != 1) return names;
  std::istringstream words(replaced(replaced(names[0], ",", " "), ";", " "));
  names.clear();
  for (std::string word; words >> word;) names.push_back(word);
  return names;
}

class HeadReader {
 public:
  explicit HeadReader(const TableSource& file) : file_(file), head_{separator_of(file)} {}

  TableHead read() {
    gather_rows();
    take_numbered_header();
    head_.columns.resize(width_);
    for (std::size_t i = 0; i < width_; ++i) look_at_values(i, head_.columns[i]);
    std::vector<RawRow> rows = header_rows();
    if (head_.separator == ',' && !has_point_ && !rows.empty() && rows[0].size() < width_)
      throw InputError(
          {file_.name(), static_cast<unsigned>(head_.first_row), static_cast<unsigned>(rows[0].size() + 1)},
          fmt::format("row {} has more cells than the {} headers, so its commas may be decimal marks too",
                      head_.first_row, rows[0].size()),
          "save it with semicolons or tabs between the columns");
    if (!rows.empty() && rows[0].size() + 1 == width_) place_short_headers(rows);
    head_.columns.resize(rows.empty() ? width_ : data_[0].size());
    name_columns(rows);
    return head_;
  }

 private:
  void gather_rows() {
    std::size_t seen = 0;
    std::size_t row_above = 0;
    for_each_row(file_.path(), head_.separator, [&](std::size_t row, Cells cells) {
      check_quotes(file_, head_.separator, row, cells);
      if (data_.empty() && !holds_data(cells)) {
        head_.preamble.emplace_back(cells.begin(), cells.end());
        row_above = row;
      } else if (holds_data(cells)) {
        if (data_.empty()) head_.first_row = row;
        data_.emplace_back(cells.begin(), cells.end());
        width_ = std::max(width_, cells.size());
        for (const std::string& cell : cells)
          has_point_ = has_point_ || cell.find_first_of(".,") != std::string::npos;
      }
      return ++seen < rows_looked_at;
    });
    if (data_.empty())
      throw InputError(
          file_.where(),
          fmt::format("{} has no row of numbers among its first {}", file_.name(), rows_looked_at),
          "save it as text, with commas, semicolons, tabs or spaces between two columns or more, and with no "
          "label or unit in a number's cell");
    // Between the headers and the numbers, a row that is half numbers is one with a slip in it.
    std::vector<RawRow>& above = head_.preamble;
    if (const std::size_t count = above.size(); count > 1 && !is_comment(above.back()) &&
                                                above.back().size() == width_ &&
                                                above[count - 2].size() == width_) {
      if (const Tally tally(above.back()); tally.numbers >= tally.words) {
        head_.first_row = row_above;
        above.pop_back();
      }
    }
  }

  [[nodiscard]] double value_at(std::size_t row, std::size_t column) const {
    return column < data_[row].size() ? number_in(data_[row][column]).value_or(NAN) : NAN;
  }

  /// pandas heads columns that have no names 0, 1, 2... Such a row is a sample only if the rows below go on
  /// from it.
  void take_numbered_header() {
    const RawRow first = data_[0];
    const std::size_t index = first[0].empty() ? 1 : 0;
    bool goes_on = index == 0;
    for (std::size_t i = index; i < first.size(); ++i) {
      if (first[i] != std::to_string(i - index)) return;
      double usual = 0;
      for (std::size_t row = 2; row < std::min<std::size_t>(data_.size(), 6); ++row)
        usual = std::max(usual, std::abs(value_at(row, i) - value_at(row - 1, i)));
      const double step = data_.size() > 2 ? std::abs(value_at(1, i) - value_at(0, i)) : NAN;
      goes_on = goes_on && !(step > 3 * usual) && !(i == 0 && step == 0);
    }
    if (goes_on || data_.size() < 2 || !header_rows().empty()) return;
    ++head_.first_row;
    data_.erase(data_.begin());
  }

  void look_at_values(std::size_t index, TableHead::Column& column) const {
    std::vector<double> values;
    for (std::size_t row = 0; row < data_.size(); ++row) {
      if (std::isnan(value_at(row, index))) continue;
      values.push_back(value_at(row, index));
      if (has_degree_sign(data_[row][index])) column.unit = degrees_unit();
    }
    if (values.size() < 2) return;
    // A logger may write a row twice, but a temperature stands still for many.
    column.rises = std::ranges::is_sorted(values) &&
                   2 * std::set(values.begin(), values.end()).size() > values.size() + 1;
    column.whole = std::ranges::all_of(values, [](double value) { return value == std::round(value); });
    column.counts = column.whole && std::ranges::adjacent_find(values, [](double a, double b) {
                                      return b != a + 1;
                                    }) == values.end();
  }

  /// A title, or a row that groups the columns, has fewer cells than the headers.
  [[nodiscard]] std::vector<RawRow> header_rows() const {
    std::vector<RawRow> rows;
    const bool spaced = head_.separator == ' ';
    const auto filled = [](const RawRow& names) { return std::ssize(names) - std::ranges::count(names, ""); };
    for (const RawRow& cells : head_.preamble) {
      RawRow names = names_in(cells);
      // With spaces between the columns, a unit in brackets belongs to the name before it.
      for (std::size_t i = names.size(); (spaced || is_comment(cells)) && i-- > 1;) {
        if (names.size() <= width_ || names[i].find_first_of("([") != 0) continue;
        names[i - 1] += " " + names[i];
        names.erase(names.begin() + static_cast<std::ptrdiff_t>(i));
      }
      const bool over_row_names = rows.empty() && &cells == &head_.preamble.back() &&
                                  names.size() + 1 == width_ && !head_.columns.empty() &&
                                  head_.columns[0].counts;
      if (spaced && names.size() != width_ && !over_row_names) continue;
      if (filled(names) < 2 || (is_comment(cells) && names.size() != width_) ||
          (!rows.empty() && filled(names) < filled(rows[0])))
        continue;
      if (!rows.empty() && filled(names) > filled(rows[0])) rows.clear();
      rows.push_back(std::move(names));
    }
    return rows;
  }

  /// With one header too few, either the last column has none, or the first holds R's row names.
  void place_short_headers(std::vector<RawRow>& rows) {
    const TableHead::Column& first = head_.columns[0];
    const TableHead::Column& second = head_.columns[1];
    const bool words = !number_in(data_[0][0]);
    const auto whole_row = [&](const RawRow& cells) { return cells.size() == width_; };
    if (!(words || (first.whole && first.rises)) || !std::ranges::all_of(data_, whole_row)) return;
    const std::string name = printable(rows[0][0]);
    const bool fits_first = (names_time(name) && !first.counts) || names_count(name);
    const bool fits_second = second.rises && (names_time(name) || (names_count(name) && second.whole));
    if (fits_first && !fits_second) return;
    if (fits_second || (first.counts && !names_time(name))) {
      for (RawRow& names : rows) names.insert(names.begin(), "");
    } else {
      head_.headers_unplaced = true;
      rows.clear();
    }
  }

  void name_columns(const std::vector<RawRow>& rows) {
    std::string text;
    for (const RawRow& cells : head_.preamble) {
      for (const std::string& cell : cells) text += cell + ' ';
    }
    head_.encoding = guess_encoding(text);
    for (const RawRow& names : rows) {
      head_.columns.resize(std::max(head_.columns.size(), names.size()));
      for (std::size_t i = 0; i < names.size(); ++i) {
        if (names[i].empty()) continue;
        head_.columns[i].headers.push_back(decoded(names[i], head_.encoding));
        if (!head_.columns[i].unit) head_.columns[i].unit = unit_in(names[i]);
      }
    }
  }

  const TableSource& file_;
  TableHead head_;
  /// The first rows of numbers.
  std::vector<RawRow> data_;
  std::size_t width_ = 0;
  bool has_point_ = false;
};

}  // namespace

TableHead read_head(const TableSource& file) { return HeadReader(file).read(); }

bool is_comment(Cells cells) {
  // A spreadsheet's errors, such as #DIV/0!, start as a comment does.
  const std::string& first = cells[0];
  if (first.starts_with('#'))
    return !number_in(first) &&
           (first.find(' ') != std::string::npos || !(first.ends_with('!') || first.ends_with('?')));
  return first.starts_with('%') || first.starts_with("//");
}

void check_quotes(const TableSource& file, char separator, std::size_t row, Cells cells) {
  for (std::size_t column = 0; column < cells.size(); ++column) {
    const std::string& cell = cells[column];
    // A header or a note may have several lines, but none of them is a row of numbers.
    for (std::size_t at = 0; (at = cell.find_first_of("\r\n", at)) != std::string::npos; ++at) {
      std::istringstream line(cell.substr(at + 1, cell.find_first_of("\r\n", at + 1) - at - 1));
      RawRow parts;
      for (std::string part; std::getline(line, part, separator);) {
        if (!trimmed(part).empty()) parts.push_back(trimmed(part));
      }
      if (parts.empty() || Tally(parts).numbers < 2) continue;
      throw InputError(
          {file.name(), static_cast<unsigned>(row), static_cast<unsigned>(column + 1)},
          fmt::format("row {}, column {} has a quotation mark that is not closed, which would make "
                      "one cell of the rows after it",
                      row, column + 1),
          "remove it, or close it");
    }
  }
}

}  // namespace pendula
