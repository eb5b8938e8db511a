// The motion, as a table.
#include "app/tables/motion_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include <array>
#include <sstream>
#include "analysis/ranges.hpp"
#include "app/tables/sampler.hpp"
#include "app/tables/table_writer.hpp"
#include "base/text.hpp"
#include "keys/quantity_names.hpp"
#include "motion/crowd.hpp"

namespace pendula {
namespace {

constexpr double most_rows = 1e9;

/// The columns that every file has: all the pendulums' coordinates, their rates, the places of their bobs,
/// the energy, and any depths. A pendulum leaves the cells empty that are only the others'.
class StateColumns {
 public:
  explicit StateColumns(const Scene& scene) : scene_(scene) {
    std::size_t bobs = 0;
    std::size_t deep_bobs = 0;
    for (const Variable::Role role : {Variable::Role::coordinate, Variable::Role::rate}) {
      for (const Pendulum& pendulum : scene.pendulums) {
        bobs = std::max(bobs, pendulum.bob_count());
        if (pendulum.structure().has_depth) deep_bobs = std::max(deep_bobs, pendulum.bob_count());
        for (const Variable& one : pendulum.structure().state) {
          if (one.role == role && !one.follows) add({one.name()});
        }
      }
    }
    for (std::size_t i = 0; i < bobs; ++i) {
      add({fmt::format("x{}", i + 1), i, &Vec3::x});
      add({fmt::format("y{}", i + 1), i, &Vec3::y});
    }
    add({"energy"});
    for (std::size_t i = 0; i < deep_bobs; ++i) add({fmt::format("z{}", i + 1), i, &Vec3::z});
  }

  [[nodiscard]] std::vector<std::string> header() const {
    std::vector<std::string> names{"pendulum", "member", "t"};
    for (const Column& column : columns_) names.push_back(column.name);
    return names;
  }

  [[nodiscard]] std::vector<TableCell> cells(std::size_t pendulum, std::size_t member,
                                             const Instant& now) const {
    std::vector<TableCell> row{scene_.pendulums[pendulum].name, static_cast<double>(member), now.time};
    const Snapshot snapshot = snapshot_of(scene_, scene_.pendulums[pendulum], now);
    for (const Column& column : columns_) {
      std::optional<double> value;
      if (const auto index = column.in_state[pendulum]) {
        value = now.state()[*index];
      } else if (column.bob < snapshot.bobs.size()) {
        value = snapshot.bobs[column.bob].*column.axis;
      } else if (column.name == "energy") {
        value = snapshot.energy;
      }
      row.emplace_back(value.value_or(NAN));
    }
    return row;
  }

 private:
  struct Column {
    std::string name;
    std::size_t bob = SIZE_MAX;
    double Vec3::*axis = nullptr;
    /// For each pendulum. A coordinate that is called "x1" wins over the place of the first bob.
    std::vector<std::optional<std::size_t>> in_state;
  };

  void add(Column column) {
    for (const Pendulum& pendulum : scene_.pendulums)
      column.in_state.push_back(pendulum.structure().find_in_state(column.name));
    const auto known = std::ranges::find(columns_, column.name, &Column::name);
    (known != columns_.end() ? *known : columns_.emplace_back()) = std::move(column);
  }

  const Scene& scene_;
  std::vector<Column> columns_;
};

/// A column of --add.
class AddedColumn {
 public:
  AddedColumn(const std::string& text, const Scene& scene) : where_{"--add " + text} {
    Subjects all{.match = Subjects::Match::any};
    for (std::size_t p = 0; p < scene.pendulums.size(); ++p) all.ids.push_back({p});
    quantity_ = parse_quantity(text, {where_, "--add", all}, scene);
    if (quantity_.needs(Quantity::Of::pair) && scene.pairs.empty())
      throw InputError(where_, "a separation needs two pendulums that the scene compares");
  }

  /// It is NaN if the pendulum lacks the quantity.
  [[nodiscard]] double cell(const Scene& scene, const Motion& motion, MemberId id, const Instant& now,
                            const Context& context) {
    const auto [known, is_new] = signals_.try_emplace(id);
    std::optional<Signal>& signal = known->second;
    if (is_new) signal = signal_of_member(quantity_, id, scene, motion);
    if (!signal) return NAN;
    if (const double value = signal->in(now); std::isfinite(value)) return value;
    if (!quantity_.variable.needs_history && !std::exchange(warned_, true))
      context.report(gap_warning(quantity_, where_));
    return NAN;
  }

 private:
  Location where_;
  Quantity quantity_;
  std::map<MemberId, std::optional<Signal>> signals_;
  bool warned_ = false;
};

double sample_count(const Scene& scene, double every) {
  return std::floor(scene.timeline.sim_end() / every * (1 + 1e-12)) + 1;
}

/// Spread evenly over those that are traced, from the first to the last.
std::vector<MemberId> few_members(const Scene& scene) {
  constexpr std::size_t most = 5;
  std::map<std::size_t, std::vector<MemberId>> by_pendulum;
  for (const MemberId id : scene.traced_members()) by_pendulum[id.pendulum].push_back(id);
  std::vector<MemberId> few;
  for (const auto& [pendulum, all] : by_pendulum) {
    for (std::size_t i = 0; i < std::min(all.size(), most); ++i)
      few.push_back(all[all.size() <= most ? i : i * (all.size() - 1) / (most - 1)]);
  }
  return few;
}

}  // namespace

std::string brief_motion_csv(const Scene& scene, const Motion& motion) {
  constexpr double most_cells = 20'000;
  const StateColumns columns(scene);
  const std::vector<MemberId> members = few_members(scene);
  const auto cells_in_sample = static_cast<double>(members.size() * columns.header().size());
  double every = 0.02;
  for (std::size_t i = 0; sample_count(scene, every) > std::max(most_cells / cells_in_sample, 20.0); ++i)
    every = round_decimal(every * std::array{2.5, 2.0, 2.0}[i % 3]);
  std::ostringstream csv;
  TableWriter table({"-", csv}, columns.header());
  for (int sample = 0; sample < sample_count(scene, every); ++sample) {
    const double time = round_decimal(sample * every);
    for (const MemberId id : members)
      table.add_row(columns.cells(id.pendulum, scene.member(id).number, Instant(motion[id], time)));
  }
  table.commit();
  return csv.str();
}

TableResult simulate(const Lesson& lesson, double every, const std::vector<std::string>& added,
                     const TableOutput& output, const Context& context) {
  const std::size_t chapter = lesson.only_chapter("simulate");
  const Scene& scene = *lesson.chapters[chapter].scene;
  if (!(every > 0 && std::isfinite(every))) throw InputError("--every must be a positive number of seconds");
  const double samples = sample_count(scene, every);
  double rows = 0;
  for (const Pendulum& pendulum : scene.pendulums) rows += samples * pendulum.member_count();
  const StateColumns columns(scene);
  std::vector<std::string> header = columns.header();
  std::vector<AddedColumn> added_columns;
  for (const std::string& text : added) {
    added_columns.emplace_back(text, scene);
    header.push_back(text);
  }
  const double most =
      output.columns != nullptr ? most_numbers_in_memory / static_cast<double>(header.size()) : most_rows;
  if (rows > most)
    throw InputError({},
                     fmt::format("--every {} gives {:.2g} rows, and the limit is {:.3g}", every, rows, most),
                     "make it longer");
  TableWriter::check_output(scene, output);
  const Sampler sampler(lesson, chapter);
  const Motion& motion = sampler.motion_of_all(context);
  std::map<std::size_t, CrowdCursor> crowds;
  for (std::size_t p = 0; p < scene.pendulums.size(); ++p) {
    const Pendulum& pendulum = scene.pendulums[p];
    if (pendulum.is_crowd()) crowds.try_emplace(p, crowd_of(scene, motion, p, context), pendulum.where);
  }
  // Progress would land among the rows if both went to one terminal.
  const Context reporting = output.file == "-" && output.columns == nullptr ? context.quiet() : context;
  TableWriter table(output, header);
  for (std::int64_t sample = 0; static_cast<double>(sample) < samples; ++sample) {
    const double time = round_decimal(static_cast<double>(sample) * every);
    for (std::size_t p = 0; p < scene.pendulums.size(); ++p) {
      const Pendulum& pendulum = scene.pendulums[p];
      CrowdCursor* crowd = pendulum.is_crowd() ? &crowds.at(p) : nullptr;
      if (crowd != nullptr) crowd->seek(time, context.quiet());
      for (std::size_t m = 0; m < (crowd != nullptr ? crowd->crowd().size() : pendulum.members.size()); ++m) {
        context.check();
        const MemberId id{p, crowd != nullptr ? 0 : m};
        const Instant now = crowd != nullptr ? Instant(motion[id].system(), crowd->state(m), time)
                                             : Instant(motion[id], time);
        std::vector<TableCell> row = columns.cells(p, m, now);
        for (AddedColumn& column : added_columns)
          row.emplace_back(column.cell(scene, motion, id, now, context));
        table.add_row(row);
      }
    }
    reporting.progress("writing", static_cast<double>(sample + 1) / samples, 1);
  }
  return table.commit();
}

}  // namespace pendula
