// The motion, and the values of a map, as CSV.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <fstream>

#include "app/commands.hpp"
#include "app/prepared_scene.hpp"
#include "base/text.hpp"
#include "motion/diagnosis.hpp"
#include "motion/map_cells.hpp"
#include "physics/energy.hpp"

namespace pendula {
namespace {

constexpr double most_rows = 1e9;

/// A file that appears whole or not at all, or for "-" the standard output.
class Csv {
 public:
  Csv(const fs::path& output, std::ostream& out) : output_(output), out_(out) {
    // A pipe or device has no earlier contents to keep.
    if (output != "-")
      file_.open(fs::is_other(fs::status(output)) ? output : pending_.emplace(output).path(),
                 std::ios::binary);
  }

  void add_row(const std::string& row) {
    stream() << row << '\n';
    check();
    ++rows_;
  }

  void commit() {
    stream().flush();
    check();
    if (!pending_) return;
    pending_->commit();
    out_ << fmt::format("wrote {} ({})\n", output_.string(), counted(rows_ - 1, "row"));
  }

 private:
  std::ostream& stream() { return output_ == "-" ? out_ : file_; }
  void check() {
    if (!stream())
      throw std::system_error(errno, std::generic_category(), "cannot write " + output_.string());
  }

  fs::path output_;
  std::ostream& out_;
  std::optional<PendingFile> pending_;
  std::ofstream file_;
  long long rows_ = 0;
};

void check_output(const fs::path& output) {
  if (std::error_code unknown; output != "-" && !fs::is_other(output, unknown)) check_writable(output);
}

void report_warnings(const Scene& scene, const Motion& motion, const Context& context) {
  for (const auto& warnings : {scene.warnings, step_warnings(scene, motion, context)}) {
    for (const Diagnostic& warning : warnings) context.report(warning);
  }
}

std::string text_cell(std::string text) {
  // A spreadsheet would run text that starts like this as a formula.
  if (text.find_first_of("=+-@\t") == 0) text.insert(text.begin(), '\'');
  if (text.find_first_of(",\"\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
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
  const std::vector<Vec2> places = joints(chain, state.theta, time);
  for (std::size_t i = 1; i < places.size(); ++i)
    row += fmt::format(",{},{}", pendulum.pivot.x + places[i].x, pendulum.pivot.y + places[i].y);
  return row + fmt::format("{0}{0},{1}", blanks, energy(chain, state).total());
}

}  // namespace

void simulate(const Scene& scene, double every, const fs::path& output, std::ostream& out,
              const Context& context) {
  protect_inputs(scene, output);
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
  check_output(output);
  const Motion motion(scene, context);
  report_warnings(scene, motion, context);
  std::map<std::size_t, Crowd> crowds;
  for (std::size_t p = 0; p < scene.pendulums.size(); ++p) {
    if (scene.pendulums[p].crowd) crowds.emplace(p, crowd_of(scene, scene.pendulums[p], motion.step()));
  }
  // Progress would land among the rows if both went to one terminal.
  const Context reporting = output == "-" ? context.quiet() : context;
  Csv csv(output, out);
  csv.add_row(motion_header(links));
  for (std::int64_t sample = 0; static_cast<double>(sample) < samples; ++sample) {
    // Fifteen digits turn 3 × 0.1 into the 0.3 that was meant.
    const std::string digits = fmt::format("{:.15g}", static_cast<double>(sample) * every);
    double time = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), time);
    for (std::size_t p = 0; p < scene.pendulums.size(); ++p) {
      const Pendulum& pendulum = scene.pendulums[p];
      Crowd* crowd = pendulum.crowd ? &crowds.at(p) : nullptr;
      if (crowd != nullptr) crowd->seek(time, context.quiet());
      for (std::size_t m = 0; m < (crowd != nullptr ? crowd->size() : pendulum.members.size()); ++m) {
        context.check();
        csv.add_row(crowd != nullptr
                        ? motion_row(pendulum, m, pendulum.members[0].chain, crowd->state(m), time, links)
                        : motion_row(pendulum, m, pendulum.members[m].chain, motion[{p, m}].state_at(time),
                                     time, links));
      }
    }
    reporting.progress("writing", static_cast<double>(sample + 1) / samples, 1);
  }
  csv.commit();
}

void export_map(const Scene& scene, int number, std::optional<double> time, const fs::path& output,
                std::ostream& out, const Context& context) {
  protect_inputs(scene, output);
  if (number < 1 || number > std::ssize(scene.maps)) {
    throw InputError({scene.file.string()}, fmt::format("there is no map {}: the scene has {}", number,
                                                        counted(std::ssize(scene.maps), "[[map]] table")));
  }
  const Map& map = scene.maps[number - 1];
  const double sim_time = time ? scene.timeline.sim_time(scene.time_of(frame_for(scene, *time, "--at")))
                               : scene.timeline.sim_end();
  check_output(output);
  const Motion motion(scene, context);
  report_warnings(scene, motion, context);
  MapCells cells(scene, map, motion.step());
  const std::vector<double> values = cells.values_at(sim_time, context);
  const auto name_of = [](const Quantity& start) {
    return fmt::format("start_{}{}_{}", start.kind == Quantity::Kind::theta ? "theta" : "omega",
                       start.link + 1, start.degrees ? "deg" : "rad");
  };
  const std::vector<std::string> names = cells.names();
  Csv csv(output, out);
  csv.add_row(
      fmt::format("{},{},{}", name_of(map.x.quantity), name_of(map.y.quantity), fmt::join(names, ",")));
  for (std::size_t cell = 0; cell < map.cells.area(); ++cell) {
    context.check();
    const Vec2 position = cell_position(map, cell);
    std::string row = fmt::format("{},{}", position.x, position.y);
    for (std::size_t i = cell * names.size(); i < (cell + 1) * names.size(); ++i)
      row += std::isinf(values[i]) ? "," : fmt::format(",{}", values[i]);
    csv.add_row(row);
  }
  csv.commit();
}

}  // namespace pendula
