#include "picture/layout.hpp"

#include <algorithm>
#include <utility>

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
  Box safe = box_of(arrangement.safe_area, frame);
  Box room = safe.grown(-frame_margin * unit);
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
      placement.box = box_of(*request.place, frame);
    } else {
      const double side = share_of(request.alignment) - 0.5;
      const Point anchor = request.position
                               ? point_of(request.position->x, request.position->y)
                               : safe.center() + Point{side * (safe.width() - 2 * text_margin * unit), 0};
      placement.origin = anchor - request.extent.center() - Point{side * request.extent.width(), 0};
      placement.origin = placement.origin + request.ink.moved(placement.origin).way_into(frame);
    }
  }

  /// What text keeps off: placed text, and placed charts and images that are no mere background.
  [[nodiscard]] Box obstacle(std::size_t i) const {
    if (!requests[i].placed() || requests[i].slot == Slot::panel) return {};
    if (is_text(requests[i].slot)) return requests[i].ink.moved(placements[i].origin);
    const Box& box = placements[i].box;
    return arrangement.card && box.width() * box.height() < frame.width() * frame.height() / 2 ? box : Box{};
  }

  /// How far some text must move down, or with a `way` of -1 up, to keep off what is placed. It is 0 where
  /// that would take it more than `most` pixels, or out of the safe area.
  [[nodiscard]] double way_clear(const std::vector<std::size_t>& entries, double way, double most) const {
    double shift = 0;
    for (bool moved = true; std::exchange(moved, false);) {
      for (const std::size_t i : entries) {
        for (std::size_t other = 0; other < requests.size(); ++other) {
          const Box ink = requests[i].ink.moved(placements[i].origin + Point{0, shift});
          const Box under = obstacle(other);
          if (!requests[i].lingers_with(requests[other]) || ink.within(under).empty()) continue;
          shift += way * 36 * unit + (way > 0 ? under.bottom - ink.top : under.top - ink.bottom);
          moved = true;
        }
      }
    }
    const auto stays_in = [&](std::size_t i) {
      const Box ink = requests[i].ink.moved(placements[i].origin + Point{0, shift});
      return ink.empty() || (ink.top >= safe.top && ink.bottom <= safe.bottom);
    };
    return std::abs(shift) <= most && std::ranges::all_of(entries, stays_in) ? shift : 0;
  }

  /// Moves text towards the middle as far as way_clear() says, if that leaves the picture most of its room.
  double keep_clear(const std::vector<std::size_t>& entries, double way) {
    const double shift = is_only_text() ? 0 : way_clear(entries, way, 0.2 * frame.height());
    for (const std::size_t i : entries) placements[i].origin.y += shift;
    return shift;
  }

  [[nodiscard]] bool is_only_text() const { return arrangement.card && unplaced(Slot::chart).empty(); }

  void place_heading() {
    constexpr double heading_top = 67.5;
    for (const std::size_t i : unplaced(Slot::heading)) {
      placements[i].origin.y = std::max(safe.top + heading_top * unit, room.top) - requests[i].ink.top;
      keep_clear({i}, 1);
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
      const double shift = keep_clear({&entries[first], &entries[first] + (end - first)}, 1);
      room.top = pen.y + shift + extent.bottom + 8 * unit;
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
    std::ranges::stable_sort(entries, {},
                             [&](std::size_t i) { return std::pair(requests[i].rank, requests[i].from); });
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
      room.bottom += keep_clear(row->entries, -1) - (row->height + 20 * unit);
    }
    room.bottom -= 14 * unit;
  }

  /// Text that has the frame to itself closes up in the middle.
  void center_text() {
    std::vector<std::size_t> upper = unplaced(Slot::heading);
    for (const std::size_t i : unplaced(Slot::row)) upper.push_back(i);
    const std::vector<std::size_t> lower = unplaced(Slot::foot);
    const auto extent_of = [&](const std::vector<std::size_t>& entries) {
      Box extent;
      for (const std::size_t i : entries) extent.include(requests[i].extent.moved(placements[i].origin));
      return extent;
    };
    const double gap = upper.empty() || lower.empty() ? 0 : std::min(48 * unit, room.height());
    double top = safe.center().y - (extent_of(upper).height() + gap + extent_of(lower).height()) / 2;
    for (const std::vector<std::size_t>& entries : {upper, lower}) {
      const Box extent = extent_of(entries);
      for (const std::size_t i : entries) placements[i].origin.y += top - extent.top;
      top += extent.height() + gap;
    }
    // Round what is placed, the two part again. Where one has no room on its own side, both go to the other.
    const auto move = [&](const std::vector<std::size_t>& entries, double way) {
      const double shift = way_clear(entries, way, INFINITY);
      for (const std::size_t i : entries) placements[i].origin.y += shift;
    };
    move(upper, -1);
    move(lower, 1);
    upper.insert(upper.end(), lower.begin(), lower.end());
    move(upper, -1);
    move(upper, 1);
  }

  using Cells = std::vector<std::vector<std::size_t>>;

  /// The requests that each cell of a grid goes to.
  [[nodiscard]] Cells cells_for(Slot slot, bool with_those_away) const {
    std::vector<std::size_t> takers = unplaced(slot);
    std::ranges::stable_sort(takers, {}, [&](std::size_t i) { return requests[i].rank; });
    Cells cells;
    for (const std::size_t i : takers) {
      const auto meets = [&](std::size_t other) {
        return requests[i].from < requests[other].to && requests[other].from < requests[i].to;
      };
      const auto free = std::ranges::find_if(cells, [&](const auto& cell) {
        return arrangement.share_slots && std::ranges::none_of(cell, meets);
      });
      (free != cells.end() ? *free : cells.emplace_back()).push_back(i);
    }
    std::erase_if(cells, [&](const auto& cell) {
      return !with_those_away &&
             std::ranges::all_of(cell, [&](std::size_t i) { return requests[i].is_away; });
    });
    return cells;
  }

  void place_panels_and_charts(bool with_those_away) {
    const double gap = 36 * unit;
    const Cells panels = cells_for(Slot::panel, with_those_away);
    const Cells charts = cells_for(Slot::chart, with_those_away);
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

    const auto deal = [&](const Cells& cells, const std::vector<Box>& boxes) {
      for (std::size_t i = 0; i < cells.size(); ++i) {
        for (const std::size_t taker : cells[i]) placements[taker].box = boxes[i];
      }
    };
    deal(charts, grid(side, charts.size(), chart_aspect, gap));
    deal(panels, grid(stage, panels.size(), panel_aspect, gap, arrangement.columns));
  }
};

}  // namespace

Box box_of(const Place& place, const Box& frame) {
  const auto [left, top, width, height] = place;
  return Box{left * frame.right, top * frame.bottom, (left + width) * frame.right,
             (top + height) * frame.bottom}
      .rounded();
}

Layout lay_out(const std::vector<LayoutRequest>& requests, const Box& frame, double unit,
               const Arrangement& arrangement) {
  Arranger arranger{requests, frame, unit, arrangement};
  for (std::size_t i = 0; i < requests.size(); ++i)
    arranger.place_as_asked(requests[i], arranger.placements[i]);
  arranger.place_heading();
  arranger.place_rows();
  arranger.place_foot();
  // One that is away is not seen, but is still prepared in a box of its own.
  arranger.place_panels_and_charts(true);
  if (std::ranges::any_of(requests, &LayoutRequest::is_away)) arranger.place_panels_and_charts(false);
  const bool only_text = arranger.is_only_text();
  if (only_text) arranger.center_text();
  for (std::size_t i = 0; i < requests.size(); ++i) {
    if (is_text(requests[i].slot))
      arranger.placements[i].box = requests[i].ink.moved(arranger.placements[i].origin);
  }
  return {arranger.placements,
          only_text ? !arranger.room.empty() : arranger.room.height() >= 0.15 * frame.height()};
}

}  // namespace pendula
