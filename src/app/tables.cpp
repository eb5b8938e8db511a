// The motion, and the values of a map, as CSV.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "analysis/diagnosis.hpp"
#include "app/csv.hpp"
#include "base/text.hpp"
#include "motion/carrying.hpp"
#include "motion/grid_motion.hpp"
#include "picture/quantities.hpp"
#include "render/prepared_scene.hpp"
#include "scene/keys/names.hpp"
#include "scene/reading/step.hpp"

namespace pendula {
namespace {

constexpr double most_rows = 1e9;

std::string motion_header(std::size_t links) {
  std::string header = "pendulum,member,t";
  for (const char* name : {"theta", "omega"}) {
    for (std::size_t i = 1; i <= links; ++i) header += fmt::format(",{}{}", name, i);
  }
  for (std::size_t i = 1; i <= links; ++i) header += fmt::format(",x{0},y{0}", i);
  return header + ",energy";
}

/// A chain with fewer than `columns` links leaves the other cells empty.
std::string motion_row(const Scene& scene, const Pendulum& pendulum, std::size_t number, const Chain& chain,
                       const State& state, double time, std::size_t columns) {
  const std::string blanks(columns - chain.links(), ',');
  std::string row = fmt::format("{},{},{},{}{},{}{}", text_cell(pendulum.name), number, time,
                                fmt::join(state.theta, ","), blanks, fmt::join(state.omega, ","), blanks);
  const Snapshot snapshot = snapshot_of(scene, pendulum, chain, state, time);
  for (const Vec2 end : snapshot.ends) row += fmt::format(",{},{}", end.x, end.y);
  return row + fmt::format("{0}{0},{1}", blanks, snapshot.energy);
}

/// The columns of --add.
class AddedColumns {
 public:
  AddedColumns(const std::vector<std::string>& texts, std::size_t links, const Scene& scene) {
    for (const std::string& text : texts) {
      const Location where{"--add " + text};
      columns_.push_back({parse_quantity(text, {where, "--add", links}, scene), where});
      if (columns_.back().quantity.needs(QuantityKind::Of::pair) && scene.pairs.empty())
        throw InputError(where, "a separation needs two pendulums that the scene compares");
      header_ += "," + text_cell(text);
    }
  }

  [[nodiscard]] const std::string& header() const { return header_; }

  /// A cell is empty for a link that the chain lacks, and for a value that is not finite.
  [[nodiscard]] std::string cells(const Scene& scene, const Motion& motion, MemberId id, const Instant& now,
                                  const Context& context) {
    std::string row;
    const auto pair =
        std::ranges::find_if(scene.pairs, [&](const Pair& one) { return one.a == id || one.b == id; });
    const bool paired = pair != scene.pairs.end() && !scene.pendulums[id.pendulum].is_crowd();
    const MemberId other = !paired ? id : pair->a == id ? pair->b : pair->a;
    for (Column& column : columns_) {
      row += ',';
      const auto lacking = [&](const Quantity& term) {
        return !term.owner &&
               (term.link >= now.chain.links() || (term.kind->of == QuantityKind::Of::pair && !paired));
      };
      if (std::ranges::any_of(column.quantity.terms(), lacking)) continue;
      if (const double value = motion.signal(column.quantity, {id, other}).in(now); std::isfinite(value)) {
        row += fmt::format("{}", value);
      } else if (!std::exchange(column.warned, true)) {
        context.report(gap_warning(column.quantity, column.where));
      }
    }
    return row;
  }

 private:
  struct Column {
    Quantity quantity;
    Location where;
    bool warned = false;
  };

  std::vector<Column> columns_;
  std::string header_;
};

}  // namespace

TableResult simulate(const Lesson& lesson, double every, const std::vector<std::string>& added,
                     const TableOutput& output, const Context& context) {
  Scene scene = scene_to_move(lesson, lesson.only_chapter("simulate"), context);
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
  AddedColumns columns(added, links, scene);
  Csv::check_output(scene, output);
  // Every member of a sweep is written, with the time step that was chosen by trying a few of them.
  scene.step = scene_step(scene, context);
  for (Pendulum& pendulum : scene.pendulums) {
    pendulum.sim_to = 0;
    for (Member& member : pendulum.members) member.traced = true;
  }
  const Motion motion(scene, context);
  report_motion_warnings(scene, motion, context);
  std::map<std::size_t, CrowdCursor> crowds;
  for (std::size_t p = 0; p < scene.pendulums.size(); ++p) {
    const Pendulum& pendulum = scene.pendulums[p];
    if (pendulum.is_crowd())
      crowds.try_emplace(p, crowd_of(scene, motion, pendulum, context), pendulum.where);
  }
  // Progress would land among the rows if both went to one terminal.
  const Context reporting = output.file == "-" ? context.quiet() : context;
  Csv csv(output, motion_header(links) + columns.header());
  for (std::int64_t sample = 0; static_cast<double>(sample) < samples; ++sample) {
    const double time = round_decimal(static_cast<double>(sample) * every);
    for (std::size_t p = 0; p < scene.pendulums.size(); ++p) {
      const Pendulum& pendulum = scene.pendulums[p];
      CrowdCursor* crowd = pendulum.is_crowd() ? &crowds.at(p) : nullptr;
      if (crowd != nullptr) crowd->seek(time, context.quiet());
      for (std::size_t m = 0; m < (crowd != nullptr ? crowd->crowd().size() : pendulum.members.size()); ++m) {
        context.check();
        const MemberId id{p, crowd != nullptr ? 0 : m};
        const Instant now =
            crowd != nullptr ? Instant(motion[id].chain(), crowd->state(m), time) : Instant(motion[id], time);
        csv.add_row(motion_row(scene, pendulum, m, now.chain, now.state(), time, links) +
                    columns.cells(scene, motion, id, now, context));
      }
    }
    reporting.progress("writing", static_cast<double>(sample + 1) / samples, 1);
  }
  return csv.commit();
}

TableResult export_map(const Lesson& lesson, int number, std::optional<double> time,
                       const TableOutput& output, const Context& context) {
  Scene scene = scene_to_move(lesson, lesson.only_chapter("map"), context);

  if (number < 1 || number > std::ssize(scene.grids)) {
    throw InputError({scene.file.string()}, fmt::format("there is no map {}: the scene has {}", number,
                                                        counted(std::ssize(scene.grids), "[[map]] table")));
  }
  const StartGrid& moving = scene.grids[number - 1];
  const StartGrid grid =
      moving.showing(moving.view_at(time ? scene.time_of(lesson.frame_for(*time, "--at")) : scene.duration));
  const double sim_time = time ? scene.timeline.sim_time(scene.time_of(lesson.frame_for(*time, "--at")))
                               : scene.timeline.sim_end();
  if (time) scene.drawn_until = scene.time_of(lesson.frame_for(*time, "--at"));
  Csv::check_output(scene, output);
  const Motion motion(scene, context);
  report_motion_warnings(scene, motion, context);
  const GridMotion cells(grid, stepping_of(scene, grid, motion.step()), CrowdDemand(scene, motion), context);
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
