#include "app/fit/report_chart.hpp"

#include <algorithm>

#include "picture/axes.hpp"
#include "picture/plots/error_bars.hpp"
#include "picture/writing.hpp"

namespace pendula {

void ReportChart::draw(const Box& box, Typesetter& typesetter, DisplayList& list) const {
  Box extent;
  for (const Dot& dot : dots)
    extent.include(Box{dot.at.x, dot.at.y - dot.error, dot.at.x, dot.at.y + dot.error});
  for (const std::vector<Point>& line : lines) {
    for (const Point point : line) extent.include(point);
  }
  const bool is_sparse = dots.size() < 60;
  const Range across{extent.left, extent.right};
  const Ruling ruling{{box.left + 80, box.top + 38, box.right - 10, box.bottom - 58},
                      is_sparse ? padded(across) : across,
                      padded({extent.top, extent.bottom})};
  const Box& area = ruling.area;
  const auto label = [&](const std::string& words, Point at, Point anchor) {
    const Lettering text = typesetter.set({words}, {21, area.width()});
    write(list, text, aligned(text, at, anchor), Color{});
  };
  Path grid;
  for (const Tick& tick : ticks(ruling.x, Scale::linear, area.width() / 110)) {
    const double x = ruling.at(tick.value, 0).x;
    grid.segment({x, area.top}, {x, area.bottom});
    label(tick.label, {x, area.bottom + 16}, middle);
  }
  for (const Tick& tick : ticks(ruling.y, Scale::linear, area.height() / 32)) {
    const double y = ruling.at(0, tick.value).y;
    grid.segment({area.left, y}, {area.right, y});
    label(tick.label, {area.left - 8, y}, {1, 0.5});
  }
  label(x_name, {area.center().x, area.bottom + 42}, middle);
  label(y_name, {area.left, area.top - 18}, {0, 0.5});
  list.push_back(stroked(grid, 1, Color::from_hex(0xDDDDDD)));
  list.push_back(stroked(Path().rectangle(area), 1.2, Color::from_hex(0x555555)));

  for (const std::vector<Point>& line : lines) {
    Path path;
    for (const Point point : line)
      path.empty() ? path.move_to(ruling.at(point.x, point.y)) : path.line_to(ruling.at(point.x, point.y));
    list.push_back(stroked(path, dots.size() > 1000 ? 1 : 2, report_line_color));
  }
  Path many;
  for (const auto& [place, error] : dots) {
    const Point at = ruling.at(place.x, place.y);
    if (is_sparse) {
      add_error_bars(list, at, {at.x, ruling.at(0, place.y + error).y, at.x, ruling.at(0, place.y - error).y},
                     0.9, report_dot_color);
    } else {
      many.circle(at, dots.size() > 1000 ? 1.1 : dots.size() > 300 ? 1.8 : 2.6);
    }
  }
  if (!many.empty()) list.push_back(filled(many, report_dot_color));
}

}  // namespace pendula
