#include <fmt/format.h>

#include "base/text.hpp"
#include "scene/read.hpp"

namespace pendula {
namespace {

using Kind = Quantity::Kind;

std::vector<MemberId> read_plotted(const Table& table, const Scene& scene) {
  std::vector<std::string> names;
  for (const Pendulum& pendulum : scene.pendulums) names.push_back(pendulum.name);
  names = table.texts("of").value_or(names);
  std::vector<MemberId> members;
  for (const std::string& name : names) {
    const std::vector<MemberId> found = find_members(table, "of", name, scene);
    members.insert(members.end(), found.begin(), found.end());
  }
  if (members.empty()) table.fail("of", "must name at least one pendulum");
  return members;
}

Quantity plotted_quantity(const Table& table, std::string_view key, const std::string& name,
                          std::size_t links) {
  const Quantity quantity = to_quantity(table, key, name, links);
  if (quantity.kind >= Kind::time)
    table.fail(key, fmt::format("cannot be \"{0}\"; use kind = \"{0}\"", name));
  return quantity;
}

bool same_unit(const Quantity& a, const Quantity& b) {
  const auto family = [](Kind kind) {
    return kind >= Kind::energy ? Kind::energy : kind == Kind::y ? Kind::x : kind;
  };
  return family(a.kind) == family(b.kind) && a.degrees == b.degrees;
}

void read_section(const Table& table, const Scene& scene, std::size_t links, Plot& plot) {
  const bool periodic = std::ranges::all_of(plot.of, [&](MemberId id) {
    const Chain& chain = scene.member(id).chain;
    return chain.forces.drive_frequency() > 0;
  });
  const std::string name = table.text("section").value_or(periodic ? "drive" : "theta1");
  if (lower_case(name) == "drive") {
    if (!periodic) table.fail("section", "is \"drive\", but a pendulum here has no periodic torque or shake");
    return;
  }
  plot.section = to_quantity(table, "section", name, links);
  if (plot.section->kind != Kind::theta)
    table.fail("section", R"(must be an angle such as "theta1", or "drive")");
}

void read_axes(const Table& table, const Scene& scene, Plot& plot) {
  std::size_t links = limits::links;
  for (const MemberId id : plot.of) links = std::min(links, scene.pendulums[id.pendulum].links());
  const bool against_time = plot.kind == Plot::Kind::time;
  if (plot.kind == Plot::Kind::poincare) read_section(table, scene, links, plot);
  // A section holds one angle still, so its own plane is another link's.
  const std::size_t link = plot.section && plot.section->link == 0 && links > 1 ? 2 : 1;
  std::vector<std::string> names{fmt::format("omega{}", link)};
  if (against_time) {
    names.clear();
    for (std::size_t i = plot.of.size() == 1 ? 1 : links; i <= links; ++i)
      names.push_back(fmt::format("theta{}", i));
  } else {
    plot.x = plotted_quantity(table, "x", table.text("x").value_or(fmt::format("theta{}", link)), links);
  }
  names = table.texts("y").value_or(names);
  if (names.empty() || (names.size() > 1 && !against_time)) table.fail("y", "must name one quantity");
  for (const std::string& name : names) {
    plot.y.push_back(plotted_quantity(table, "y", name, links));
    if (!same_unit(plot.y.front(), plot.y.back())) {
      table.fail("y", fmt::format(R"(has "{}" and "{}", whose units differ)", names.front(), name),
                 "give each its own plot");
    }
  }
  plot.wrap = table.flag("wrap").value_or(!against_time);
}

Plot read_plot(const Table& table, Scene& scene) {
  table.require("kind");
  Plot plot{.kind = table.choice<Plot::Kind>("kind").value()};
  if (plot.kind == Plot::Kind::separation) {
    const Pair pair = read_pair(table, "of", scene);
    plot.of = {pair.a, pair.b};
  } else if (plot.kind == Plot::Kind::energy) {
    plot.of = {read_member(table, "of", scene)};
  } else {
    plot.of = read_plotted(table, scene);
    read_axes(table, scene, plot);
  }
  if (plot.kind != Plot::Kind::energy) {
    plot.x_range = read_range(table, "x_range");
    plot.sim_from = table.number("sim_from", seconds).value_or(0);
    if (plot.sim_from > 0 && plot.sim_from >= scene.timeline.sim_end()) {
      table.warn("sim_from", "is not before the end of the motion, so the plot stays empty");
    }
  }
  plot.y_range = read_range(table, "y_range");
  if (plot.kind == Plot::Kind::separation && plot.y_range && plot.y_range->low <= 0) {
    table.fail("y_range", "must be positive, since the axis is logarithmic");
  }
  plot.label = read_text(table, "label");
  plot.timing = read_timing(table, scene);
  plot.place = read_place(table);
  return plot;
}

Marker read_marker(const Table& table, Scene& scene) {
  const auto has_time_axis = [](const Plot& plot) {
    return plot.kind == Plot::Kind::time || plot.kind == Plot::Kind::separation;
  };
  if (std::ranges::none_of(scene.plots, has_time_axis)) {
    table.fail("", R"(is drawn on plots of kind "time" or "separation", and the scene has none)");
  }
  Marker marker{.label = read_text(table, "label"),
                .color = table.color("color").value_or(scene.theme.ink),
                .where = table.where()};
  if (table.has("after_parting")) {
    marker.after_parting = read_pair(table, "after_parting", scene);
    marker.sim_at = table.number("sim_at", any_value).value_or(0);
  } else {
    marker.sim_at = table.required_number("sim_at", seconds);
  }
  return marker;
}

Map::Axis read_map_axis(const Table& table, const std::string& key, const std::string& fallback,
                        std::size_t links) {
  const std::string name = table.text(key).value_or(fallback);
  const Quantity quantity = to_quantity(table, key, name, links);
  if (quantity.kind > Kind::omega || split_name(table, key, name, links).unit.empty()) {
    table.fail(key,
               "must be a starting value with its unit: theta1_deg, theta1_rad, omega1_deg or omega1_rad, "
               "for any link");
  }
  if (quantity.kind == Kind::omega) table.require(key + "_range");
  const double half_turn = quantity.degrees ? 180 : std::numbers::pi;
  return {quantity, read_range(table, key + "_range").value_or(Range{-half_turn, half_turn})};
}

Map read_map(const Table& table, const Scene& scene) {
  Map map{.kind = table.choice<Map::Kind>("kind").value_or(Map::Kind::flip),
          .of = read_member(table, "of", scene)};
  const Pendulum& pendulum = scene.pendulums[map.of.pendulum];
  if (pendulum.method == Method::exact)
    table.fail("of", "has method = \"exact\", which is too slow for a map", "use \"rk4\"");
  map.x = read_map_axis(table, "x", "theta1_deg", pendulum.links());
  map.y = read_map_axis(table, "y", pendulum.links() > 1 ? "theta2_deg" : "omega1_rad", pendulum.links());
  if (map.x.quantity.kind == map.y.quantity.kind && map.x.quantity.link == map.y.quantity.link) {
    table.fail("y", "must be another starting value than 'x'");
  }
  map.cells = read_size(table, "cells", {1, limits::side}).value_or(Size{400, 400});
  if (map.kind != Map::Kind::angles)
    map.colormap = table.choice<Colormap>("colormap").value_or(Colormap::ember);
  const auto marked = table.texts("mark").value_or(std::vector<std::string>{});
  for (const std::string& name : marked) {
    map.marks.push_back(find_members(table, "mark", name, scene).front());
    if (scene.pendulums[map.marks.back().pendulum].links() != pendulum.links()) {
      table.fail(
          "mark",
          fmt::format("names \"{}\", which has another number of links than the map's pendulum", name));
    }
  }
  map.label = read_text(table, "label");
  map.where = table.where("cells");
  map.place = read_place(table);
  return map;
}

}  // namespace

void read_charts(const Table& root, Scene& scene) {
  for (const Table& table : root.tables("plot")) scene.plots.push_back(read_plot(table, scene));
  for (const Table& table : root.tables("marker")) scene.markers.push_back(read_marker(table, scene));
  for (const Table& table : root.tables("map")) scene.maps.push_back(read_map(table, scene));
}

}  // namespace pendula
