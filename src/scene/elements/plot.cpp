#include "scene/elements/plot.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace pendula {
namespace {

Quantity plotted_quantity(const Table& table, const KeySpec& key, const std::string& name,
                          std::size_t links) {
  const Quantity quantity = to_quantity(table, key, name, links);
  if (quantity.kind->of == QuantityKind::Of::clock || quantity.kind->of == QuantityKind::Of::pair)
    table.fail(key, fmt::format("cannot be \"{}\"", name), fmt::format("use kind = \"{}\"", name));
  return quantity;
}

}  // namespace

void PlotKeys::read_section(const Table& table, const Scene& scene, std::size_t links, Plot& plot) const {
  const bool periodic = std::ranges::all_of(
      plot.of, [&](MemberId id) { return scene.member(id).chain.forces.drive_frequency() > 0; });
  const std::string name = table.given(section_angle).value_or(periodic ? "drive" : "theta1");
  if (lower_case(name) == "drive") {
    if (!periodic)
      table.fail(section_angle, "is \"drive\", but a pendulum here has no periodic torque or shake");
    return;
  }
  plot.section = to_quantity(table, section_angle, name, links);
  if (!plot.section->is_angle())
    table.fail(section_angle, R"(must be an angle such as "theta1", or "drive")");
}

void PlotKeys::read_quantities(const Table& table, const Scene& scene, Plot& plot) const {
  for (const std::string& name : read_names(table, of, scene)) {
    for (const MemberId id : find_members(table, of, name, scene)) plot.of.push_back(id);
  }
  if (plot.of.empty()) table.fail(of, "must name at least one pendulum");
  std::size_t links = limits::links;
  for (const MemberId id : plot.of) links = std::min(links, scene.pendulums[id.pendulum].links());
  if (plot.kind == Plot::Kind::poincare) read_section(table, scene, links, plot);
  // A section holds one angle still, so its own plane is another link's.
  const std::size_t link = plot.section && plot.section->link == 0 && links > 1 ? 2 : 1;
  Names names{fmt::format("omega{}", link)};
  if (plot.against_time()) {
    names.clear();
    for (std::size_t i = plot.of.size() == 1 ? 1 : links; i <= links; ++i)
      names.push_back(fmt::format("theta{}", i));
  } else {
    plot.x = plotted_quantity(table, x, table.given(x).value_or(fmt::format("theta{}", link)), links);
  }
  names = table.given(y).value_or(names);
  if (names.empty() || (names.size() > 1 && !plot.against_time())) table.fail(y, "must name one quantity");
  for (const std::string& name : names) {
    plot.y.push_back(plotted_quantity(table, y, name, links));
    if (plot.y.back().kind->unit != plot.y.front().kind->unit ||
        plot.y.back().degrees != plot.y.front().degrees)
      table.fail(y, fmt::format(R"(has "{}" and "{}", whose units differ)", names.front(), name),
                 "give each its own plot");
  }
  plot.wrap = table.given(wrap).value_or(!plot.against_time());
  table.warn_if_idle(!plot.x.is_angle() && !plot.y.front().is_angle(), {wrap}, "the plot shows no angle");
}

}  // namespace pendula
