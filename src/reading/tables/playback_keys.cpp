#include "reading/tables/playback_keys.hpp"

#include <fmt/format.h>

#include <cmath>
#include <string>
#include <utility>

#include "keys/common_keys.hpp"

namespace pendula {
namespace {

struct PlaybackKeys {
  Section section{.name = "playback", .header = "`[[playback]]`", .example = "speed = 0.5"};
  Key<double> at{section,
                 "at",
                 "The video time of the change.",
                 {.required = true, .bounds = any_time, .unit = "s", .refers = Refers::moment}};
  Key<double> speed{section,
                    "speed",
                    "Simulated seconds for each video second. 0 pauses, and below 0 rewinds.",
                    {.otherwise = "unchanged", .bounds = {-1e4, 1e4}}};
  Key<double> ease{section,
                   "ease",
                   "How long the speed takes to change.",
                   {.fallback = 0, .bounds = any_time, .unit = "s", .refers = Refers::moment}};
  Key<double> sim_from{section,
                       "sim_from",
                       "A simulated time to jump to, for a replay or a skip.",
                       {.bounds = any_time, .unit = "s", .refers = Refers::moment}};
  Key<double> sim_to{section,
                     "sim_to",
                     "A simulated time to reach, such as `\"parting\"`, in place of `speed`. The speed is "
                     "chosen so that it comes at `to`.",
                     {.bounds = any_time, .unit = "s", .rival = "speed", .refers = Refers::moment}};
  Key<double> to{section,
                 "to",
                 "The video time at which `sim_to` is reached. The speed stays the same afterwards.",
                 {.bounds = any_time, .unit = "s", .refers = Refers::moment}};

  /// The speed that takes the motion to `sim_to` at `to`, after these changes.
  [[nodiscard]] double fitted_speed(const Table& table, const Playback& change,
                                    const std::vector<Playback>& before, double sim_start) const {
    const double seconds = table[to] - change.at;
    if (seconds <= 0 || seconds < change.ease)
      table.fail(
          to, fmt::format("must be later than {:.7g} s, when this change is over", change.at + change.ease));
    const double start =
        change.sim_from.value_or(Timeline(before, limits::seconds, sim_start).sim_time(change.at));
    const double old_speed = before.empty() ? 1 : before.back().speed;
    // During the ease, the mean speed is half way between the two.
    const double fitted = (table[sim_to] - start - change.ease * old_speed / 2) / (seconds - change.ease / 2);
    if (std::abs(fitted) > speed.bounds().high)
      table.fail(sim_to,
                 fmt::format("needs a speed of {:.3g}, and the limit is {:g}", fitted, speed.bounds().high));
    return fitted;
  }
};

}  // namespace

const Section& playback_section() { return keys_of<PlaybackKeys>().section; }

std::vector<Playback> read_playback_changes(const std::vector<Table>& tables, double duration,
                                            double sim_start) {
  const auto& keys = keys_of<PlaybackKeys>();
  std::vector<Playback> changes;
  ChangeOrder order(duration);
  for (const Table& table : tables) {
    if (!table.has(keys.sim_from) && !table.has(keys.sim_to)) table.require(keys.speed);
    Playback change{table[keys.at],
                    table.given(keys.speed).value_or(changes.empty() ? 1 : changes.back().speed),
                    table[keys.ease], table.given(keys.sim_from), table.where()};
    const bool is_shown = order.admit(table, keys.at, change.at, change.ease);
    if (table.has(keys.sim_to)) change.speed = keys.fitted_speed(table, change, changes, sim_start);
    if (is_shown) changes.push_back(change);
  }
  return changes;
}

Timeline read_playback(const std::vector<Table>& tables, double duration, double sim_start) {
  const auto& keys = keys_of<PlaybackKeys>();
  const std::vector<Playback> changes = read_playback_changes(tables, duration, sim_start);
  Timeline timeline(changes, duration, sim_start);
  for (std::size_t i = 0; i < changes.size(); ++i) {
    const auto [earliest, latest] = timeline.extent(i + 1 < changes.size() ? changes[i + 1].at : duration);
    const bool is_fitted = tables[i].has(keys.sim_to);
    const auto refuse = [&](const std::string& what, const std::string& remedy) {
      if (!is_fitted) tables[i].fail(keys.speed, what, remedy);
      tables[i].fail(keys.sim_to,
                     fmt::format("needs a speed of {:.3g}, which then {}", changes[i].speed, what),
                     "add a change of speed at its 'to'");
    };
    if (earliest < -1e-9)
      refuse(fmt::format("rewinds to {:.3g} s, before the start", earliest), "end the rewind sooner");
    if (latest > limits::seconds)
      refuse(fmt::format("runs to {:.0f} simulated seconds, past the limit of {}", latest, limits::seconds),
             "");
  }
  return timeline;
}

void describe_playback(const Timeline& timeline, Record& record) {
  const auto& keys = keys_of<PlaybackKeys>();
  double speed = 1;
  for (std::size_t number = 1; const Playback& change : timeline.changes()) {
    if (std::exchange(speed, change.speed) != change.speed || change.sim_from) {
      Facts facts = add_to_record(record, "playback", number);
      facts.add(keys.at, change.at);
      facts.add(keys.speed, change.speed);
      facts.add(keys.ease, change.ease);
      facts.add(keys.sim_from, change.sim_from);
    }
    ++number;
  }
}

}  // namespace pendula
