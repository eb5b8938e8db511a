#include "data/rows.hpp"

#include <csv.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <exception>
#include <utility>
#include <vector>

#include "base/files.hpp"
#include "base/handle.hpp"
#include "base/text.hpp"

namespace pendula {
namespace {

/// Gathers what libcsv finds. Nothing is thrown through it.
struct RowGatherer {
  char separator;
  const std::function<bool(std::size_t, Cells)>& visit;
  /// The first `count` are this row's. The others keep their memory.
  std::vector<std::string> cells;
  std::size_t count = 0;
  std::size_t row = 1;
  int last_end = 0;
  bool done = false;
  std::exception_ptr fault;

  static void end_cell(void* text, std::size_t size, void* self) {
    auto& own = *static_cast<RowGatherer*>(self);
    if (own.separator == ' ' && size == 0) return;
    if (own.count == own.cells.size()) own.cells.emplace_back();
    own.cells[own.count++].assign(size > 0 ? static_cast<const char*>(text) : "", size);
  }

  static void end_row(int end, void* self) {
    auto& own = *static_cast<RowGatherer*>(self);
    if (std::exchange(own.last_end, end) == '\r' && end == '\n' && own.count == 0) return;
    while (own.count > 0 && own.cells[own.count - 1].empty()) --own.count;
    try {
      own.done = own.done || (own.count > 0 && !own.visit(own.row, Cells(own.cells).first(own.count)));
    } catch (...) {
      own.fault = std::current_exception();
      own.done = true;
    }
    own.count = 0;
    ++own.row;
  }
};

}  // namespace

void for_each_row(const std::filesystem::path& file, char separator,
                  const std::function<bool(std::size_t, Cells)>& visit) {
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  const Handle<csv_parser, csv_free> owner(&parser);
  csv_set_delim(&parser, separator);
  RowGatherer gatherer{separator, visit};
  read_text(file, [&](std::string_view text) {
    if (csv_parse(&parser, text.data(), text.size(), RowGatherer::end_cell, RowGatherer::end_row, &gatherer) <
        text.size())
      throw std::bad_alloc();
    return !gatherer.done;
  });
  csv_fini(&parser, RowGatherer::end_cell, RowGatherer::end_row, &gatherer);
  if (gatherer.fault) std::rethrow_exception(gatherer.fault);
}

std::optional<double> number_in(std::string_view cell) {
  if (cell.empty() || cell == "#N/A" || cell == "NA" || cell == "N/A") return NAN;
  double value = 0;
  const auto whole = [&](std::string_view text) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() && !std::isinf(value);
  };
  if (whole(cell)) return value;
  std::string plain(cell.substr(cell.starts_with('+') ? 1 : 0));
  for (std::size_t at = 0; (at = plain.find("−", at)) != std::string::npos;)
    plain.replace(at, std::string_view("−").size(), 1, '-');
  for (std::size_t at = 0;
       (at = plain.find("\u00A0", at)) != std::string::npos && (at == 0 || at + 2 == plain.size());)
    plain.erase(at, 2);
  std::ranges::replace(plain, ',', '.');
  return whole(plain) ? std::optional(value) : std::nullopt;
}

}  // namespace pendula
