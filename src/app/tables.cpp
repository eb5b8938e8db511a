// The motion, and the values of a map, as CSV.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <map>

#include "app/csv.hpp"
#include "app/prepared_scene.hpp"
#include "base/text.hpp"
#include "motion/carrying.hpp"
#include "motion/diagnosis.hpp"
#include "motion/grid_motion.hpp"

namespace pendula {
namespace {

constexpr double most_rows = 1e9;

void report_motion_warnings(const Scene& scene, const Motion& motion, const Context& context) {
  for (const auto& warnings : {scene.warnings, step_warnings(scene, motion, context)}) {
    for (const Diagnostic& warning : warnings) context.report(warning);
  }
}

std::string motion_header(std::size_t links) {
  std::string header = "pendulum,member,t";
  for (const char* name : {"theta", "omega"}) {
    for (std::size_t i = 1; i <= links; ++i) header += fmt::format(",{}{}", name, i);
  }
  for (std::size_t i = 1; i <= links; ++i) header += fmt::format(",x{0},y{0}", i);
  return header + ",energy";
}

/// A chain with fewer than `columns` links leaves the other cells empty.
std::string motion_row(const Pendulum& pendulum, std::size_t number, const Chain& chain, const State& state,
                       double time, std::size_t columns) {
  const std::string blanks(columns - chain.links(), ',');
  std::string row = fmt::format("{},{},{},{}{},{}{}", text_cell(pendulum.name), number, time,
                                fmt::join(state.theta, ","), blanks, fmt::join(state.omega, ","), blanks);
  const Snapshot snapshot = snapshot_of(pendulum, chain, state, time);
  for (const Vec2 end : snapshot.ends) row += fmt::format(",{},{}", end.x, end.y);
  return row + fmt::format("{0}{0},{1}", blanks, snapshot.energy);
}

}  // namespace

TableResult simulate(const Lesson& lesson, double every, const TableOutput& output, const Context& context) {
  const Scene scene = scene_to_move(lesson, lesson.only_chapter("simulate"), context);
  if (!(every > 0 && std::isfinite(every))) throw InputError("--every must be a positive number of seconds");
  const double samples = std::floor(scene.timeline.sim_end() / every * (1 + 1e-12)) + 1;
  std::size_t links = 0;
  double rows = 0;
  for (const Pendulum& pendulum : scene.pendulums) {
    links = std::max(links, pendulum.links());
    rows += samples * (pendulum.members.back().number + 1);
  }
  if (rows > most_rows)
    throw InputError(
        {}, fmt::format("--every {} gives {:.2g} rows, and the limit is {:.0e}", every, rows, most_rows),
        "make it longer");
  Csv::check_output(scene, output);
  const Motion motion(scene, context);
  report_motion_warnings(scene, motion, context);
  std::map<std::size_t, CrowdCursor> crowds;
  for (std::size_t p = 0; p < scene.pendulums.size(); ++p) {
    const Pendulum& pendulum = scene.pendulums[p];
    if (pendulum.is_crowd())
      crowds.try_emplace(p, crowd_of(scene, pendulum, motion.step(), context), pendulum.where);
  }
  // Progress would land among the rows if both went to one terminal.
  const Context reporting = output.file == "-" ? context.quiet() : context;
  Csv csv(output, motion_header(links));
  for (std::int64_t sample = 0; static_cast<double>(sample) < samples; ++sample) {
    // Fifteen digits turn 3 × 0.1 into the 0.3 that was meant.
    const std::string digits = fmt::format("{:.15g}", static_cast<double>(sample) * every);
    double time = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), time);
    for (std::size_t p = 0; p < scene.pendulums.size(); ++p) {
      const Pendulum& pendulum = scene.pendulums[p];
      CrowdCursor* crowd = pendulum.is_crowd() ? &crowds.at(p) : nullptr;
      if (crowd != nullptr) crowd->seek(time, context.quiet());
      for (std::size_t m = 0; m < (crowd != nullptr ? crowd->crowd().size() : pendulum.members.size()); ++m) {
        context.check();
        csv.add_row(crowd != nullptr
                        ? motion_row(pendulum, m, pendulum.members[0].chain, crowd->state(m), time, links)
                        : motion_row(pendulum, m, pendulum.members[m].chain, motion[{p, m}].state_at(time),
                                     time, links));
      }
    }
    reporting.progress("writing", static_cast<double>(sample + 1) / samples, 1);
  }
  return csv.commit();
}

TableResult export_map(const Lesson& lesson, int number, std::optional<double> time,
                       const TableOutput& output, const Context& context) {
  const Scene scene = scene_to_move(lesson, lesson.only_chapter("map"), context);
  if (number < 1 || number > std::ssize(scene.grids)) {
    throw InputError({scene.file.string()}, fmt::format("there is no map {}: the scene has {}", number,
                                                        counted(std::ssize(scene.grids), "[[map]] table")));
  }
  const StartGrid& grid = scene.grids[number - 1];
  const double sim_time = time ? scene.timeline.sim_time(scene.time_of(lesson.frame_for(*time, "--at")))
                               : scene.timeline.sim_end();
  Csv::check_output(scene, output);
  const Motion motion(scene, context);
  report_motion_warnings(scene, motion, context);
  const GridMotion cells(scene, grid, motion.step(), context);
  const std::vector<double> values = GridCursor(cells).values_at(sim_time, context);
  const auto name_of = [](const Quantity& start) {
    return fmt::format("start_{}{}_{}", start.kind->name, start.link + 1, start.degrees ? "deg" : "rad");
  };
  const std::vector<std::string> names = cells.names();
  Csv csv(output,
          fmt::format("{},{},{}", name_of(grid.x.quantity), name_of(grid.y.quantity), fmt::join(names, ",")));
  for (std::size_t cell = 0; cell < grid.cells.area(); ++cell) {
    context.check();
    const Vec2 position = grid.position_of(cell);
    std::string row = fmt::format("{},{}", position.x, position.y);
    for (std::size_t i = cell * names.size(); i < (cell + 1) * names.size(); ++i)
      row += std::isinf(values[i]) ? "," : fmt::format(",{}", values[i]);
    csv.add_row(row);
  }
  return csv.commit();
}

}  // namespace pendula
