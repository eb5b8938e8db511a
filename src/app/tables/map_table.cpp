// The values of a map, as a table.

#include <fmt/format.h>

#include <cmath>

#include "app/tables/table_writer.hpp"
#include "base/text.hpp"
#include "motion/grid_motion.hpp"
#include "render/prepared_scene.hpp"
#include "resolve/steps.hpp"

namespace pendula {

TableResult export_map(const Lesson& lesson, int number, std::optional<double> time,
                       const TableOutput& output, const Context& context) {
  const std::size_t chapter = lesson.only_chapter("map");
  const Scene& scene = *lesson.chapters[chapter].scene;

  if (number < 1 || number > std::ssize(scene.grids)) {
    throw InputError({scene.file.string()}, fmt::format("there is no map {}: the scene has {}", number,
                                                        counted(std::ssize(scene.grids), "[[map]] table")));
  }
  const StartGrid& moving = scene.grids[number - 1];
  const double shown = time ? scene.time_of(lesson.frame_for(*time, "--at")) : scene.duration;
  const StartGrid grid = moving.showing(moving.view_at(shown));
  const double sim_time = time ? scene.timeline.sim_time(shown) : scene.timeline.sim_end();
  TableWriter::check_output(scene, output);
  const Motion motion(scene, resolve_steps(lesson, chapter, context), context,
                      {.drawn_until = time ? shown : INFINITY});
  report_motion_warnings(scene, motion, context);
  const GridMotion cells(grid, stepping_of(motion, grid), CrowdDemand(scene, motion), context);
  const std::vector<double> values = GridCursor(cells).values_at(sim_time, context);
  const std::vector<std::string> names = cells.names();
  std::vector<std::string> header{"start_" + grid.x.quantity.name_with_unit(),
                                  "start_" + grid.y.quantity.name_with_unit()};
  header.insert(header.end(), names.begin(), names.end());
  TableWriter table(output, header);
  for (std::size_t cell = 0; cell < grid.cells.area(); ++cell) {
    context.check();
    const Vec2 position = grid.position_of(cell);
    std::vector<TableCell> row{position.x, position.y};
    for (const double value : std::span(values).subspan(cell * names.size(), names.size()))
      row.emplace_back(value);
    table.add_row(row);
  }
  return table.commit();
}

}  // namespace pendula
