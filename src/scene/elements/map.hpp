#pragma once

#include <numbers>
#include <vector>

#include "scene/element_keys.hpp"
#include "scene/facts.hpp"

namespace pendula {

/// A grid of starts, each a cell of colour.
struct Map {
  /// Its position in Scene::grids.
  std::size_t grid = 0;
  Colormap colormap{};
  std::vector<MemberId> marks;
  Text label;
};

struct MapKeys {
  Section section{.name = "map", .header = "`[[map]]`", .example = "cells = [200, 200]"};
  Key<StartGrid::Measure> kind{section,
                               "kind",
                               "Time to the first flip, the current angles, or divergence from a neighbour.",
                               {.fallback = StartGrid::Measure::flip, .words = "flip angles divergence"}};
  Key<Names> of{section,
                "of",
                "The pendulum whose chain, and other starting values, every cell has.",
                {.otherwise = "the first"}};
  Key<std::string> x{section,
                     "x",
                     "The starting value across: an angle or angular velocity, with its unit.",
                     {.fallback = "theta1_deg"}};
  Key<std::string> y{section,
                     "y",
                     "The starting value upward.",
                     {.fallback = "theta2_deg", .otherwise = "`\"omega1_rad\"` for one link"}};
  Key<Range> x_range{section,
                     "x_range",
                     "The values at the left and right edge. Required for a velocity.",
                     {.otherwise = "a whole turn"}};
  Key<Range> y_range{
      section, "y_range", "The values at the bottom and top edge.", {.otherwise = "a whole turn"}};
  Key<Size> cells{
      section, "cells", "Cells across and up.", {.fallback = Size{400, 400}, .bounds = {1, limits::side}}};
  Key<Colormap> colormap{section,
                         "colormap",
                         "The colours of a flip or divergence map.",
                         {.fallback = Colormap::ember, .words = colormap_names}};
  Key<Names> mark{section, "mark", "Pendulums whose starts are ringed on the map, in their colours."};
  TextKeys label{section, "label"};
  ElementKeys element{
      section, {.slot = Slot::chart, .timed = true, .help = "A picture in which each cell is a start."}};

  [[nodiscard]] Map read(const Table& table, Scene& scene) const {
    Map map{.grid = scene.grids.size(), .label = label.read(table)};
    const StartGrid& grid = scene.grids.emplace_back(read_grid(table, scene));
    if (grid.measure != StartGrid::Measure::angles) map.colormap = table[colormap];
    const Names marked = table.given(mark).value_or(Names{});
    for (const std::string& name : marked) {
      map.marks.push_back(find_members(table, mark, name, scene).front());
      if (scene.pendulums[map.marks.back().pendulum].links() != grid.base.theta.size())
        table.fail(mark, "names \"" + name + "\", which has another number of links than the map's pendulum");
    }
    return map;
  }

  void describe(const Map& map, const Scene& scene, Facts& facts) const {
    const StartGrid& grid = scene.grids[map.grid];
    facts.add(kind, grid.measure);
    facts.add(of, grid.of);
    facts.add(x, grid.x.quantity);
    facts.add(y, grid.y.quantity);
    facts.add(x_range, grid.x.range);
    facts.add(y_range, grid.y.range);
    facts.add(cells, grid.cells);
    facts.add(colormap, map.colormap);
    facts.add(mark, map.marks);
    facts.add(label.plain, map.label);
  }

 private:
  [[nodiscard]] StartGrid read_grid(const Table& table, const Scene& scene) const {
    const MemberId member = read_member(table, of, scene);
    const Pendulum& pendulum = scene.pendulums[member.pendulum];
    if (pendulum.method == Method::exact)
      table.fail(of, R"(has method = "exact", which is too slow for a map)", R"(use "rk4")");
    if (pendulum.system) table.fail(of, "has a spring, and a map's cells are starts of one pendulum alone");
    const std::size_t links = pendulum.links();
    StartGrid grid{table[kind],
                   member,
                   scene.member(member).start,
                   read_axis(table, x, table[x], x_range, links, scene),
                   read_axis(table, y, table.given(y).value_or(links > 1 ? y.fallback() : "omega1_rad"),
                             y_range, links, scene),
                   table[cells],
                   table.where(cells)};
    if (grid.x.quantity.kind == grid.y.quantity.kind && grid.x.quantity.link == grid.y.quantity.link)
      table.fail(y, "must be another starting value than 'x'");
    return grid;
  }

  static StartGrid::Axis read_axis(const Table& table, const KeySpec& key, const std::string& name,
                                   const Key<Range>& range, std::size_t links, const Scene& scene) {
    const Quantity quantity = to_quantity(table, key, name, links, scene);
    if (!(quantity.is_angle() || quantity.is_rate()) || split_name(name).unit.empty())
      table.fail(key,
                 "must be a starting value with its unit: theta1_deg, theta1_rad, omega1_deg or omega1_rad, "
                 "for any link");
    if (quantity.is_rate()) table.require(range);
    const double half_turn = quantity.degrees ? 180 : std::numbers::pi;
    return {quantity, table.given(range).value_or(Range{-half_turn, half_turn})};
  }
};

}  // namespace pendula
