#include "app/csv.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <system_error>

namespace pendula {

void Csv::check_output(const Scene& scene, const TableOutput& output) {
  scene.inputs->protect(output.file);
  if (std::error_code unknown; output.file != "-" && !fs::is_other(output.file, unknown))
    check_writable(output.file);
}

Csv::Csv(const TableOutput& output, const std::string& header) : output_(output) {
  // A pipe or device has no earlier contents to keep.
  if (output.file != "-")
    file_.open(fs::is_other(output.file) ? output.file : pending_.emplace(output.file).path(),
               std::ios::binary);
  stream() << header << '\n';
}

void Csv::add_row(const std::string& row) {
  stream() << row << '\n';
  check();
  ++rows_;
}

TableResult Csv::commit() {
  stream().flush();
  check();
  if (pending_) pending_->commit();
  return {pending_ ? output_.file : "", rows_};
}

void Csv::check() {
  if (!stream())
    throw std::system_error(errno, std::generic_category(), "cannot write " + output_.file.string());
}

std::string text_cell(std::string text) {
  // A spreadsheet would run text that starts like this as a formula.
  if (text.find_first_of("=+-@\t") == 0) text.insert(text.begin(), '\'');
  if (text.find_first_of(",\"\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace pendula
