#include "picture/layout.hpp"

#include <algorithm>

namespace pendula {
namespace {

/// Equal cells, row by row, in as many columns as make things of this shape largest. A short last row is
/// centred.
std::vector<Box> grid(const Box& area, std::size_t count, double aspect, double gap,
                      std::optional<int> wanted_columns = {}) {
  const auto cell_size = [&](std::size_t columns) {
    const std::size_t rows = (count + columns - 1) / columns;
    return Point{(area.width() + gap) / static_cast<double>(columns) - gap,
                 (area.height() + gap) / static_cast<double>(rows) - gap};
  };
  const auto fill = [&](std::size_t columns) {
    return std::min(cell_size(columns).x / aspect, cell_size(columns).y);
  };
  std::size_t columns = 1;
  for (std::size_t other = 2; other <= count; ++other) {
    // A full grid is worth a little size.
    const auto worth = [&](std::size_t c) { return fill(c) * (count % c == 0 ? 1.15 : 1); };
    if (worth(other) > worth(columns)) columns = other;
  }
  if (wanted_columns) columns = std::min<std::size_t>(*wanted_columns, count);
  std::vector<Box> cells;
  for (std::size_t i = 0; i < count; ++i) {
    const Point size = cell_size(columns);
    const std::size_t row = i / columns;
    const double indent = static_cast<double>(columns - std::min(columns, count - row * columns)) / 2;
    const Point corner{area.left + (static_cast<double>(i % columns) + indent) * (size.x + gap),
                       area.top + static_cast<double>(row) * (size.y + gap)};
    cells.push_back(Box{0, 0, size.x, size.y}.moved(corner).rounded());
  }
  return cells;
}

struct Arranger {
  const std::vector<LayoutRequest>& requests;
  const Box& frame;
  double unit;
  const Arrangement& arrangement;
  Box room = frame.grown(-frame_margin * unit);
  std::vector<Placement> placements = std::vector<Placement>(requests.size());

  [[nodiscard]] Point point_of(double x, double y) const { return {x * frame.right, y * frame.bottom}; }

  [[nodiscard]] std::vector<std::size_t> unplaced(Slot slot) const {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < requests.size(); ++i) {
      if (requests[i].slot == slot && !requests[i].placed()) found.push_back(i);
    }
    return found;
  }

  /// Text with no position starts in the middle, and its slot then moves it.
  void place_as_asked(const LayoutRequest& request, Placement& placement) const {
    if (request.place) {
      const auto [left, top, width, height] = *request.place;
      const Point corner = point_of(left, top);
      const Point far = point_of(left + width, top + height);
      placement.box = Box{corner.x, corner.y, far.x, far.y}.rounded();
    } else {
      const Vec2 center = request.position.value_or(Vec2{0.5, 0.5});
      placement.origin = point_of(center.x, center.y) - request.extent.center();
      placement.origin = placement.origin + request.ink.moved(placement.origin).way_into(frame);
    }
  }

  void place_heading() {
    constexpr double heading_top = 67.5;
    for (const std::size_t i : unplaced(Slot::heading)) {
      placements[i].origin.y = std::max(heading_top * unit, room.top) - requests[i].ink.top;
      room.top = placements[i].origin.y + requests[i].extent.bottom + 14 * unit;
    }
  }

  void place_rows() {
    const std::vector<std::size_t> entries = unplaced(Slot::row);
    const auto extent_of = [&](std::size_t entry) { return requests[entries[entry]].extent; };
    const double gap = 60 * unit;
    for (std::size_t first = 0, end = 0; first < entries.size(); first = end) {
      double width = -gap;
      Box extent;
      for (; end < entries.size() && (end == first || width + gap + extent_of(end).width() <= room.width());
           ++end) {
        width += gap + extent_of(end).width();
        extent.include(extent_of(end));
      }
      Point pen{room.center().x - width / 2, room.top + 12 * unit - extent.top};
      for (std::size_t i = first; i < end; pen.x += extent_of(i++).width() + gap)
        placements[entries[i]].origin = pen - Point{extent_of(i).left, 0};
      room.top = pen.y + extent.bottom + 8 * unit;
    }
  }

  /// Those that are on screen together get rows of their own, the first to appear being the top one.
  void place_foot() {
    struct Row {
      double free_from = -INFINITY;
      double height = 0;
      std::vector<std::size_t> entries;
    };
    std::vector<Row> rows;
    std::vector<std::size_t> entries = unplaced(Slot::foot);
    if (entries.empty()) return;
    std::ranges::stable_sort(entries, {}, [&](std::size_t i) { return requests[i].from; });
    for (const std::size_t i : entries) {
      const auto free =
          std::ranges::find_if(rows, [&](const Row& row) { return row.free_from <= requests[i].from; });
      Row& row = free != rows.end() ? *free : rows.emplace_back();
      row.free_from = requests[i].to;
      row.height = std::max(row.height, requests[i].extent.height());
      row.entries.push_back(i);
    }
    room.bottom -= 22 * unit;
    for (auto row = rows.rbegin(); row != rows.rend(); ++row) {
      for (const std::size_t i : row->entries)
        placements[i].origin.y = room.bottom - row->height / 2 - requests[i].extent.center().y;
      room.bottom -= row->height + 20 * unit;
    }
    room.bottom -= 14 * unit;
  }

  void place_panels_and_charts() {
    const double gap = 36 * unit;
    const std::vector<std::size_t> panels = unplaced(Slot::panel);
    std::vector<std::size_t> charts = unplaced(Slot::chart);
    std::ranges::stable_sort(charts, {}, [&](std::size_t i) { return requests[i].rank; });
    Box world;
    double chart_aspect = 1;
    for (const LayoutRequest& request : requests) {
      if (request.slot == Slot::panel) world.include(request.extent);
      if (request.slot == Slot::chart)
        chart_aspect = std::max(chart_aspect, request.extent.width() / request.extent.height());
    }
    const double panel_aspect = world.empty() ? 1 : std::clamp(world.width() / world.height(), 0.6, 1.6);

    Box stage = room;
    Box side = room;
    if (!panels.empty() && !charts.empty()) {
      const bool wide = room.width() > 1.3 * room.height();
      if (wide && panels.size() == 1 && world.width() / world.height() < room.width() / room.height()) {
        const double natural = std::clamp(1 - (panel_aspect * room.height() + gap) / room.width(), 0.5,
                                          charts.size() > 2 ? 0.62 : 0.56);
        side.left = room.right - arrangement.plot_share.value_or(natural) * room.width();
        stage.right = side.left - gap / 2;
        side = {side.left, side.top + gap / 2, side.right - gap / 2, side.bottom};
      } else {
        const double natural =
            wide ? 0.42 : std::clamp(1 - room.width() / panel_aspect / room.height(), 0.4, 0.6);
        side.top = room.bottom - arrangement.plot_share.value_or(natural) * room.height();
        stage.bottom = side.top - gap / 2;
      }
    }

    const auto deal = [&](const std::vector<std::size_t>& takers, const std::vector<Box>& cells) {
      for (std::size_t i = 0; i < takers.size(); ++i) placements[takers[i]].box = cells[i];
    };
    deal(charts, grid(side, charts.size(), chart_aspect, gap));
    deal(panels, grid(stage, panels.size(), panel_aspect, gap, arrangement.columns));
  }
};

}  // namespace

Layout lay_out(const std::vector<LayoutRequest>& requests, const Box& frame, double unit,
               const Arrangement& arrangement) {
  Arranger arranger{requests, frame, unit, arrangement};
  for (std::size_t i = 0; i < requests.size(); ++i)
    arranger.place_as_asked(requests[i], arranger.placements[i]);
  arranger.place_heading();
  arranger.place_rows();
  arranger.place_foot();
  arranger.place_panels_and_charts();
  for (std::size_t i = 0; i < requests.size(); ++i) {
    if (is_text(requests[i].slot))
      arranger.placements[i].box = requests[i].ink.moved(arranger.placements[i].origin);
  }
  return {arranger.placements, arranger.room.height() >= 0.15 * frame.height()};
}

}  // namespace pendula
