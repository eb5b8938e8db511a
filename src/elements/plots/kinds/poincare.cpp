// A dot in the plane of two quantities, each time that the motion crosses a section.
#include "elements/plots/kinds/poincare.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "elements/plots/plot_reading.hpp"

namespace pendula {
namespace {

bool all_are_driven(const Plot& plot, const Scene& scene) {
  return std::ranges::all_of(plot.of,
                             [&](MemberId id) { return scene.member(id).system->drive().repeats > 0; });
}

std::optional<Quantity> read_section(const Table& table, const Scene& scene, const Plot& plot) {
  const Key<std::string>& key = keys_of<PlotKeys>().section_angle;
  const bool periodic = all_are_driven(plot, scene);
  const std::string name =
      table.given(key).value_or(periodic ? "drive" : simplest_structure(plot.of, scene).state[0].name());
  if (lower_case(name) == "drive") {
    if (!periodic) table.fail(key, "is \"drive\", but a pendulum here has no periodic torque or shake");
    return std::nullopt;
  }
  Quantity angle = to_quantity(table, key, name, {plot.of}, scene);
  if (angle.variable.role != Variable::Role::coordinate)
    table.fail(key, R"(must be an angle such as "theta1", or "drive")");
  return angle;
}

void read_poincare_plot(const Table& table, Scene& scene, Plot& plot) {
  read_plotted(table, scene, plot);
  const std::optional<Quantity> section = read_section(table, scene, plot);
  plot.options = PoincareOptions{section};
  // A section holds one coordinate still, so its own plane is another's.
  const bool has_another = simplest_structure(plot.of, scene).state.size() > 2;
  read_plot_plane(table, section && section->variable.coordinate == 0 && has_another ? 1 : 0, scene, plot);
  read_plot_series(table, scene, plot);
  const KeySpec& series = keys_of<PlotKeys>().series;
  const auto has_section = [&](MemberId id) { return section->suits(scene.member(id).system->structure()); };
  if (section && !std::ranges::all_of(plot.of, has_section))
    table.fail(series, "names a pendulum that lacks the link of the section");
  if (!section && !all_are_driven(plot, scene))
    table.fail(series, "has a pendulum with no periodic drive", "give the plot a 'section'");
  read_plot_wrap(table, plot);
  read_plot_span(table, scene, plot);
  read_plot_contours(table, scene, plot);
}

void describe_poincare_plot(const Plot& plot, Facts& facts) {
  facts.add(keys_of<PlotKeys>().section_angle, std::any_cast<const PoincareOptions&>(plot.options).section);
}

}  // namespace

PlotKind poincare_plot() {
  return {.across = PlotKind::Across::quantity,
          .marks = PlotKind::Marks::dots,
          .read = read_poincare_plot,
          .describe = describe_poincare_plot,
          .dot_size = [](double count) { return count < 300 ? 9 : 4.5; }};
}

}  // namespace pendula
