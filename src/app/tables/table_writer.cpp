#include "app/tables/table_writer.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cmath>
#include <iterator>
#include <sstream>
#include <system_error>

#include "base/error.hpp"

namespace pendula {
namespace {

/// Text as a cell that stays text.
std::string text_cell(std::string text) {
  // A spreadsheet would run text that starts like this as a formula.
  if (text.find_first_of("=+-@\t") == 0) text.insert(text.begin(), '\'');
  if (text.find_first_of(",\"\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace

std::vector<TableColumn> table_in_memory(const std::function<void(const TableOutput&)>& command) {
  std::vector<TableColumn> columns;
  std::ostringstream unused;
  command({"-", unused, &columns});
  return columns;
}

void TableWriter::check_output(const Scene& scene, const TableOutput& output) {
  if (output.file == "-") return;
  scene.inputs->protect(output.file);
  if (std::error_code unknown; !fs::is_other(output.file, unknown)) check_writable(output.file);
}

TableWriter::TableWriter(const TableOutput& output, const std::vector<std::string>& names)
    : output_(output), words_(names.size()) {
  if (output.columns != nullptr) {
    for (const std::string& name : names) output.columns->push_back({name});
    return;
  }
  // A pipe or device has no earlier contents to keep.
  if (output.file != "-")
    file_.open(fs::is_other(output.file) ? output.file : pending_.emplace(output.file).path(),
               std::ios::binary);
  write({names.begin(), names.end()});
}

void TableWriter::add_row(const std::vector<TableCell>& cells) {
  output_.columns != nullptr ? keep(cells) : write(cells);
  ++rows_;
}

void TableWriter::write(const std::vector<TableCell>& cells) {
  std::string row;
  for (const TableCell& cell : cells) {
    if (const auto* text = std::get_if<std::string_view>(&cell)) {
      row += text_cell(std::string(*text));
    } else if (std::isfinite(std::get<double>(cell))) {
      fmt::format_to(std::back_inserter(row), "{}", std::get<double>(cell));
    }
    row += &cell == &cells.back() ? '\n' : ',';
  }
  stream() << row;
  check();
}

void TableWriter::keep(const std::vector<TableCell>& cells) {
  if (static_cast<std::size_t>(rows_) * cells.size() > most_numbers_in_memory)
    throw InputError({}, fmt::format("a table in memory can have at most {} cells", most_numbers_in_memory),
                     "write it to a file with the command");
  for (std::size_t i = 0; i < cells.size(); ++i) {
    TableColumn& column = (*output_.columns)[i];
    if (const auto* number = std::get_if<double>(&cells[i])) {
      column.numbers.push_back(std::isfinite(*number) ? *number : NAN);
      continue;
    }
    const auto text = std::get<std::string_view>(cells[i]);
    auto known = words_[i].find(text);
    if (known == words_[i].end()) {
      known = words_[i].emplace(text, column.words.size()).first;
      column.words.emplace_back(text);
    }
    column.numbers.push_back(static_cast<double>(known->second));
  }
}

TableResult TableWriter::commit() {
  stream().flush();
  check();
  if (pending_) pending_->commit();
  return {pending_ ? output_.file : "", rows_};
}

void TableWriter::check() {
  if (!stream())
    throw std::system_error(errno, std::generic_category(), "cannot write " + output_.file.string());
}

}  // namespace pendula
