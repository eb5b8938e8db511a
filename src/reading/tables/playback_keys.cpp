#include "reading/tables/playback_keys.hpp"

#include <fmt/format.h>

#include <utility>

#include "keys/common_keys.hpp"

namespace pendula {
namespace {

struct PlaybackKeys {
  Section section{.name = "playback", .header = "`[[playback]]`", .example = "speed = 0.5"};
  Key<double> at{
      section, "at", "The video time of the change.", {.required = true, .bounds = any_time, .unit = "s"}};
  Key<double> speed{section,
                    "speed",
                    "Simulated seconds for each video second. 0 pauses, and below 0 rewinds.",
                    {.otherwise = "unchanged", .bounds = {-1e4, 1e4}}};
  Key<double> ease{section,
                   "ease",
                   "How long the speed takes to change.",
                   {.fallback = 0, .bounds = any_time, .unit = "s"}};
  Key<double> sim_from{section,
                       "sim_from",
                       "A simulated time to jump to, for a replay or a skip.",
                       {.bounds = any_time, .unit = "s"}};
};

}  // namespace

const Section& playback_section() { return keys_of<PlaybackKeys>().section; }

Timeline read_playback(const std::vector<Table>& tables, double duration, double sim_start) {
  const auto& keys = keys_of<PlaybackKeys>();
  std::vector<Playback> changes;
  ChangeOrder order(duration);
  for (const Table& table : tables) {
    if (!table.has(keys.sim_from)) table.require(keys.speed);
    const Playback change{table[keys.at],
                          table.given(keys.speed).value_or(changes.empty() ? 1 : changes.back().speed),
                          table[keys.ease], table.given(keys.sim_from), table.where()};
    if (order.admit(table, keys.at, change.at, change.ease)) changes.push_back(change);
  }
  Timeline timeline(changes, duration, sim_start);
  for (std::size_t i = 0; i < changes.size(); ++i) {
    const auto [earliest, latest] = timeline.extent(i + 1 < changes.size() ? changes[i + 1].at : duration);
    if (earliest < -1e-9)
      tables[i].fail(keys.speed, fmt::format("rewinds to {:.3g} s, before the start", earliest),
                     "end the rewind sooner");
    if (latest > limits::seconds)
      tables[i].fail(keys.speed, fmt::format("runs to {:.0f} simulated seconds, past the limit of {}", latest,
                                             limits::seconds));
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
