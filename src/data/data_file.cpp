#include "data/data_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"
#include "data/encoding.hpp"
#include "data/numbers.hpp"

namespace pendula {
namespace {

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

}  // namespace

DataFile::DataFile(const InputFile& file, const std::optional<std::string>& sheet)
    : file_(file, sheet), head_(read_head(file_)) {}

std::string DataFile::shown(const std::string& cell) const {
  return decoded(cell.substr(0, 40), head_.encoding);
}

std::string DataFile::column_list() const {
  if (head_.headers_unplaced)
    return "it has one header fewer than columns, so there is no telling which is which: give every column a "
           "header, or write col1, col2 and so on";
  std::vector<std::string> all;
  for (std::size_t i = 0; i < std::min<std::size_t>(columns(), 40); ++i)
    all.push_back(headers(i).empty() ? fmt::format("col{}", i + 1)
                                     : fmt::format("\"{}\" (col{})", headers(i).front(), i + 1));
  std::string list = "its columns are " + listed(all, "and");
  if (head_.encoding == "UTF-8") return list;
  return fmt::format("{}, with the file's encoding taken to be {}; if that is wrong, save it as UTF-8", list,
                     head_.encoding.empty() ? "UTF-8" : head_.encoding);
}

std::optional<std::size_t> DataFile::clock() const {
  const auto is_time = [](const TableHead::Column& column) {
    return std::ranges::any_of(column.headers, names_time);
  };
  const TableHead::Column& first = head_.columns[0];
  if (is_time(first) || (first.unit && first.unit->of == ColumnUnit::Of::time)) return 0;
  const bool index = first.whole && (std::ranges::any_of(first.headers, names_count) ||
                                     (first.headers.empty() && columns() > 1 && !headers(1).empty()));
  // Beside a first column that can be the clock, a "T" is more likely a temperature.
  if (first.rises && !first.counts && !index) return 0;
  const auto named = std::ranges::find_if(
      head_.columns, [&](const TableHead::Column& column) { return is_time(column) && column.rises; });
  if (named != head_.columns.end()) return named - head_.columns.begin();
  return first.counts || index ? std::nullopt : std::optional<std::size_t>(0);
}

Location DataFile::where(std::size_t row, std::size_t column) const {
  return {file_.name(), static_cast<unsigned>(row), static_cast<unsigned>(column + 1)};
}

std::string DataFile::cell_name(std::size_t row, std::size_t column) const {
  const bool named = column < columns() && !headers(column).empty();
  return fmt::format("row {}, column {}{}", row, column + 1,
                     named ? fmt::format(" (\"{}\")", headers(column).front()) : "");
}

void DataFile::for_each_data_row(const std::function<bool(std::size_t, Cells)>& visit) const {
  for_each_row(file_.path(), head_.separator, [&](std::size_t row, Cells cells) {
    check_quotes(file_, head_.separator, row, cells);
    const auto is_this = [&](const std::vector<std::string>& above) {
      return std::ranges::equal(above, cells);
    };
    if (row < head_.first_row || is_comment(cells) || std::ranges::any_of(head_.preamble, is_this))
      return true;
    if (row - head_.first_row >= most_rows)
      throw InputError(where(row, 0),
                       fmt::format("{} is past the limit of {} rows", cell_name(row, 0), most_rows));
    return visit(row, cells);
  });
}

/// "2,000" is 2 only if another cell, such as "0,25", shows that the file has that decimal mark, or if its
/// separator does and the column has no whole numbers.
void DataFile::check_thousands(std::span<const std::size_t> wanted) const {
  struct Doubt {
    std::size_t row = 0;
    std::string cell;
    bool among_whole = false;
  };
  std::vector<Doubt> doubts(counter() + 1);
  std::string decimal_marks;
  for_each_data_row([&](std::size_t row, Cells cells) {
    for (std::size_t i = 0; i < std::min(cells.size(), columns()); ++i) {
      if (std::isnan(number_in(cells[i]).value_or(NAN))) continue;
      const std::size_t mark = cells[i].find_first_of(".,");
      if (mark == std::string::npos) {
        doubts[i].among_whole = true;
      } else if (may_have_thousands(cells[i])) {
        if (doubts[i].row == 0) doubts[i] = {row, cells[i], doubts[i].among_whole};
      } else if (decimal_marks.find(cells[i][mark]) == std::string::npos) {
        decimal_marks += cells[i][mark];
        // From here on, read() refuses the other mark in any column that is wanted.
        if (std::ranges::count(wanted, i) > 0) return false;
      }
    }
    return true;
  });
  for (const std::size_t column : wanted) {
    const auto& [row, cell, among_whole] = doubts[column];
    if (row == 0) continue;
    const char mark = cell[cell.find_first_of(".,")];
    const bool semicolons = head_.separator == ';';
    const bool usual =
        mark == ',' ? semicolons && !among_whole : !semicolons && (head_.separator == ',' || !among_whole);
    if (usual || decimal_marks.find(mark) != std::string::npos) continue;
    throw InputError(
        where(row, column),
        fmt::format(
            R"({} is "{}", and nothing shows whether that {} is a decimal mark or sets off thousands)",
            cell_name(row, column), shown(cell), mark == ',' ? "comma" : "point"),
        "save the file without thousands separators, or with another number of decimals than three");
  }
}

std::size_t DataFile::read(std::span<const std::size_t> wanted,
                           const std::function<void(std::size_t, std::span<const double>)>& take,
                           const std::function<bool(std::span<const double>)>& is_left_out) const {
  check_thousands(wanted);
  std::vector<double> values(wanted.size());
  DecimalMarks marks;
  std::size_t count = 0;
  for_each_data_row([&](std::size_t row, Cells cells) {
    const auto fail = [&](std::size_t column, const std::string& fault, const std::string& remedy = "") {
      throw InputError(where(row, column), cell_name(row, column) + " " + fault, remedy);
    };
    ++count;
    std::optional<std::size_t> no_number;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      const std::size_t column = wanted[i];
      const auto value = column < cells.size() && column < columns() ? number_in(cells[column])
                         : column == counter()                       ? static_cast<double>(count - 1)
                                                                     : NAN;
      if (!value && !no_number) no_number = column;
      values[i] = value.value_or(NAN);
    }
    if (is_left_out && is_left_out(values)) return true;
    if (cells.size() > columns())
      fail(columns(), fmt::format("is past the {} of the rows above",
                                  counted(static_cast<long long>(columns()), "column")));
    if (head_.separator == ' ' && cells.size() < columns() && cells.size() > 1)
      fail(cells.size(),
           "is missing, and with spaces between the columns there is no telling which one is blank",
           "write nan there");
    for (const std::size_t column : wanted) {
      if (column == no_number)
        fail(column, fmt::format("is \"{}\", which is not a number", shown(cells[column])),
             cells[column].starts_with('=')
                 ? "a formula has a value only once a spreadsheet program has saved it"
             : count > 2 ? fmt::format(R"(if the data end above it, write where = "row < {}")", count - 1)
                         : "");
      if (column < cells.size() && !marks.agrees(cells[column]))
        fail(column,
             fmt::format(R"(is "{}", but an earlier cell is "{}", so the decimal mark is ambiguous)",
                         shown(cells[column]), shown(marks.first())),
             "save the file without thousands separators");
    }
    take(row, values);
    return true;
  });
  return count;
}

}  // namespace pendula
