#include "data/rows.hpp"

#include <boost/spirit/home/x3.hpp>
#include <string_view>
#include <vector>

#include "files/files.hpp"

namespace pendula {
namespace {

/// Takes one row from the start of a text, with its line end. As in RFC 4180, but blanks round a cell are
/// dropped, and a stray quote is text.
void take_row(std::string_view& text, char separator, std::vector<std::string>& cells) {
  namespace x3 = boost::spirit::x3;
  const auto edge = x3::lit(separator) | '\r' | '\n' | x3::eoi;
  const auto blanks = *((x3::lit(' ') | '\t') - separator);
  const auto closing = '"' >> blanks >> &edge;
  const auto quoted = '"' >> *(('"' >> x3::char_('"')) | (x3::char_ - closing)) >> -closing;
  const char* next = text.data();
  const char* const end = next + text.size();
  cells.clear();
  do {
    std::string& cell = cells.emplace_back();
    x3::parse(next, end, blanks);
    if (!x3::parse(next, end, quoted, cell)) {
      const char* start = next;
      x3::parse(next, end, *(x3::char_ - edge));
      const std::string_view plain(start, next);
      cell = std::string(plain.substr(0, plain.find_last_not_of(" \t") + 1));
    }
    if (separator == ' ' && cell.empty()) cells.pop_back();
  } while (x3::parse(next, end, x3::lit(separator)));
  x3::parse(next, end, x3::eol);
  text = {next, end};
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
}

}  // namespace

void for_each_row(const std::filesystem::path& file, char separator,
                  const std::function<bool(std::size_t, Cells)>& visit) {
  std::string pending;
  std::vector<std::string> cells;
  std::size_t row = 0;
  bool wanted = true;
  // A row that reaches the end of what has been read may go on in the next piece.
  const auto take_rows = [&](bool is_all) {
    std::string_view rest = pending;
    for (std::string_view after = rest; wanted && !rest.empty(); rest = after) {
      take_row(after, separator, cells);
      if (after.empty() && !is_all) break;
      ++row;
      wanted = cells.empty() || visit(row, cells);
    }
    pending.erase(0, pending.size() - rest.size());
  };
  // A row of many pieces is tried again only when it has doubled.
  std::size_t left = 0;
  read_text(file, [&](std::string_view piece) {
    if (pending.append(piece).size() >= 2 * left) {
      take_rows(false);
      left = pending.size();
    }
    return wanted;
  });
  take_rows(true);
}

}  // namespace pendula
