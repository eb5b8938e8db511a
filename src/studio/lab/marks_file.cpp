#include "studio/lab/marks_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "data/numbers.hpp"
#include "data/rows.hpp"

namespace pendula {

MarksFile::MarksFile(fs::path file) : file_(std::move(file)), saved_(read_file(file_)) {
  for_each_row(file_, ',', [&](std::size_t, Cells cells) {
    cells_.emplace_back(cells.begin(), cells.end());
    return true;
  });
  const auto refuse = [&] {
    throw InputError(
        {},
        fmt::format("{} is not laid out as Pendula's tracking writes it, so its marks cannot be mended here",
                    file_.filename().string()),
        "it needs the columns t, x1, y1 and so on, with commas between them");
  };
  const std::size_t bobs = cells_.empty() ? 0 : cells_[0].size() / 2;
  if (bobs == 0 || cells_.size() < 2 || cells_[0] != header_of_marks(bobs)) refuse();
  for (std::vector<std::string>& cells : std::span(cells_).subspan(1)) {
    const auto number_at = [&](std::size_t column) { return number_in(cells[column]).value_or(NAN); };
    if (cells.size() > cells_[0].size() || std::isnan(number_at(0))) refuse();
    cells.resize(cells_[0].size());
    Tracks::Row& row = rows_.emplace_back(Tracks::Row{.time = number_at(0)});
    for (std::size_t bob = 0; bob < bobs; ++bob) {
      const Point mark{number_at(1 + 2 * bob), number_at(2 + 2 * bob)};
      row.marks.push_back(std::isfinite(mark.x + mark.y) ? std::optional(mark) : std::nullopt);
    }
  }
}

void MarksFile::set(std::size_t row, std::size_t bob, std::optional<Point> mark) {
  if (row >= rows_.size() || bob >= rows_[row].marks.size()) throw InputError("there is no such mark");
  rows_[row].marks[bob] = mark;
  cells_[row + 1][1 + 2 * bob] = mark ? fmt::format("{:.3f}", mark->x) : "";
  cells_[row + 1][2 + 2 * bob] = mark ? fmt::format("{:.3f}", mark->y) : "";
}

void MarksFile::save() {
  if (read_file(file_) != saved_)
    throw InputError(
        {}, fmt::format("{} has been changed by another program meanwhile", file_.filename().string()),
        "close this, and open the marks again");
  const char* line_end = saved_.find("\r\n") != std::string::npos ? "\r\n" : "\n";
  std::string text;
  for (const std::vector<std::string>& cells : cells_)
    text += fmt::format("{}{}", fmt::join(cells, ","), line_end);
  write_file(file_, text);
  saved_ = std::move(text);
}

}  // namespace pendula
