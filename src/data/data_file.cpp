#include "data/data_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <sstream>

#include "base/error.hpp"
#include "base/text.hpp"
#include "data/rows.hpp"

namespace pendula {
namespace {

/// The numbers must start within this many rows.
constexpr std::size_t rows_looked_at = 500;

bool is_comment(Cells cells) {
  // A spreadsheet's errors, such as #DIV/0!, start as a comment does.
  const std::string& first = cells[0];
  const bool error = first == "#N/A" ||
                     (first.find(' ') == std::string::npos && (first.ends_with('!') || first.ends_with('?')));
  return (first.starts_with('#') && !error) || cells[0].starts_with('%') || cells[0].starts_with("//");
}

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

/// numpy writes its header as a comment, with whatever separator it was typed with.
std::vector<std::string> names_in(Cells cells) {
  std::vector<std::string> names(cells.begin(), cells.end());
  if (!is_comment(cells)) return names;
  names[0].erase(0, names[0].find_first_not_of("#%/ \t"));
  if (names[0].empty()) names.erase(names.begin());
  if (names.size() != 1) return names;
  std::istringstream words(replaced(replaced(names[0], ",", " "), ";", " "));
  names.clear();
  for (std::string word; words >> word;) names.push_back(word);
  return names;
}

/// Nothing tells a decimal comma from a thousands mark, except that one file does not have both kinds of
/// decimal.
class DecimalMarks {
 public:
  [[nodiscard]] bool agrees(const std::string& cell) {
    const std::size_t at = cell.find_first_of(".,");
    if (at != std::string::npos && first_.empty()) {
      first_ = cell;
      mark_ = cell[at];
    }
    return at == std::string::npos || cell[at] == mark_;
  }
  [[nodiscard]] const std::string& first() const { return first_; }

 private:
  std::string first_;
  char mark_ = 0;
};

std::string shown(const std::string& cell) { return printable(cell.substr(0, 40)); }

}  // namespace

DataFile::DataFile(const InputFile& file) : file_(file) {
  if (std::filesystem::file_size(file.path()) > most_bytes)
    throw InputError(file.where(), fmt::format("{} is larger than the limit of 1 GiB", file.path().string()));
  choose_separator();
  find_headers();
}

/// The right one cuts the rows into the most numbers, and leaves the least else.
void DataFile::choose_separator() {
  long best = std::numeric_limits<long>::min();
  for (const char separator : {'\t', ';', ',', ' '}) {
    long score = 0;
    std::size_t seen = 0;
    bool any = false;
    for_each_row(file_.path(), separator, [&](std::size_t, Cells cells) {
      any = any || holds_data(cells);
      if (const Tally tally(cells); any && !is_comment(cells)) score += tally.numbers - 2 * tally.words;
      return ++seen < rows_looked_at;
    });
    if (any && score > best) separator_ = separator;
    if (any) best = std::max(best, score);
  }
}

void DataFile::find_headers() {
  std::size_t width = 0;
  std::size_t seen = 0;
  std::size_t first_width = 0;
  std::size_t row_above = 0;
  bool has_point = false;
  for_each_row(file_.path(), separator_, [&](std::size_t row, Cells cells) {
    if (first_row_ == 0 && !holds_data(cells)) {
      preamble_.emplace_back(cells.begin(), cells.end());
      row_above = row;
    } else if (holds_data(cells)) {
      if (first_row_ == 0) {
        first_row_ = row;
        first_width = cells.size();
      }
      width = std::max(width, cells.size());
      for (const std::string& cell : cells)
        has_point = has_point || cell.find_first_of(".,") != std::string::npos;
    }
    return ++seen < rows_looked_at;
  });
  if (first_row_ == 0)
    throw InputError(
        file_.where(),
        fmt::format("{} has no row of numbers among its first {}", file_.path().string(), rows_looked_at),
        "save it as text, with commas, semicolons, tabs or spaces between its columns");
  // Between the headers and the numbers, a row that is half numbers is one with a slip in it.
  if (const std::size_t count = preamble_.size(); count > 1 && !is_comment(preamble_.back()) &&
                                                  preamble_.back().size() == width &&
                                                  preamble_[count - 2].size() == width) {
    if (const Tally tally(preamble_.back()); tally.numbers >= tally.words) {
      first_row_ = row_above;
      preamble_.pop_back();
    }
  }
  // A title, or a row that groups the columns, has fewer cells than the headers.
  std::vector<std::vector<std::string>> rows;
  const auto filled = [](const std::vector<std::string>& names) {
    return std::ssize(names) - std::ranges::count(names, "");
  };
  for (const std::vector<std::string>& cells : preamble_) {
    std::vector<std::string> names = names_in(cells);
    // With spaces between the columns, a unit in brackets belongs to the name before it.
    for (std::size_t i = names.size(); (separator_ == ' ' || is_comment(cells)) && i-- > 1;) {
      if (names.size() <= width || names[i].find_first_of("([") != 0) continue;
      names[i - 1] += " " + names[i];
      names.erase(names.begin() + static_cast<std::ptrdiff_t>(i));
    }
    if (separator_ == ' ' && names.size() != width) continue;
    if (filled(names) < 2 || (is_comment(cells) && names.size() != width) ||
        (!rows.empty() && filled(names) < filled(rows[0])))
      continue;
    if (!rows.empty() && filled(names) > filled(rows[0])) rows.clear();
    rows.push_back(std::move(names));
  }
  if (separator_ == ',' && !has_point && !rows.empty() && rows[0].size() < width)
    throw InputError(
        where(first_row_, rows[0].size()),
        fmt::format("row {} has more cells than the {} headers, so its commas may be decimal marks too",
                    first_row_, rows[0].size()),
        "save it with semicolons or tabs between the columns");
  headers_.resize(rows.empty() ? width : first_width);
  for (const std::vector<std::string>& names : rows) {
    headers_.resize(std::max(headers_.size(), names.size()));
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (!names[i].empty()) headers_[i].push_back(printable(names[i]));
    }
  }
}

Location DataFile::where(std::size_t row, std::size_t column) const {
  return {file_.path().string(), static_cast<unsigned>(row), static_cast<unsigned>(column + 1)};
}

std::string DataFile::cell_name(std::size_t row, std::size_t column) const {
  const bool named = column < columns() && !headers_[column].empty();
  return fmt::format("row {}, column {}{}", row, column + 1,
                     named ? fmt::format(" (\"{}\")", headers_[column].front()) : "");
}

void DataFile::read(std::span<const std::size_t> wanted,
                    const std::function<void(std::size_t, std::span<const double>)>& take) const {
  std::vector<double> values(wanted.size());
  DecimalMarks marks;
  for_each_row(file_.path(), separator_, [&](std::size_t row, Cells cells) {
    const auto fail = [&](std::size_t column, const std::string& fault, const std::string& remedy = "") {
      throw InputError(where(row, column), cell_name(row, column) + " " + fault, remedy);
    };
    if (row < first_row_ || is_comment(cells)) return true;
    if (row - first_row_ >= most_rows) fail(0, fmt::format("is past the limit of {} rows", most_rows));
    const auto is_this = [&](const std::vector<std::string>& above) {
      return std::ranges::equal(above, cells);
    };
    if (std::ranges::any_of(preamble_, is_this)) return true;
    if (cells.size() > columns())
      fail(columns(), fmt::format("is past the {} of the rows above",
                                  counted(static_cast<long long>(columns()), "column")));
    if (separator_ == ' ' && cells.size() < columns() && cells.size() > 1)
      fail(cells.size(),
           "is missing, and with spaces between the columns there is no telling which one is blank",
           "write nan there");
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      const std::size_t column = wanted[i];
      const auto value = column < cells.size() ? number_in(cells[column]) : NAN;
      if (!value) fail(column, fmt::format("is \"{}\", which is not a number", shown(cells[column])));
      if (column < cells.size() && !marks.agrees(cells[column]))
        fail(column,
             fmt::format(R"(is "{}", but an earlier cell is "{}", so the decimal mark is ambiguous)",
                         shown(cells[column]), shown(marks.first())),
             "save the file without thousands separators");
      values[i] = value.value();
    }
    take(row, values);
    return true;
  });
}

}  // namespace pendula
