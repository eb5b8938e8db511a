#include "reading/tables/page_keys.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/text.hpp"

namespace pendula {
namespace {

std::vector<Stop::Answer> read_answers(const Table& stop) {
  const auto& keys = keys_of<AnswerKeys>();
  std::vector<Stop::Answer> answers;
  for (const Table& table : stop.tables(keys_of<StopKeys>().answer)) {
    if (answers.size() == limits::answers)
      table.fail(fmt::format("can come at most {} times", limits::answers));
    if (trimmed(table[keys.text]).empty()) table.fail(keys.text, "is empty");
    answers.push_back({table[keys.text], table.given(keys.reply).value_or(""), table[keys.right]});
  }
  return answers;
}

}  // namespace

std::vector<Stop> read_stops(const std::vector<Table>& tables, double end) {
  const auto& keys = keys_of<StopKeys>();
  std::vector<Stop> stops;
  for (const Table& table : tables) {
    const Stop& stop =
        stops.emplace_back(Stop{table[keys.at], table.given(keys.loop_from),
                                table.given(keys.question).value_or(""), read_answers(table), table.where()});
    if (!stop.answers.empty() && trimmed(stop.question).empty())
      table.fail(keys.question, "is missing, and the answers need one");
    if (std::isinf(stop.at)) continue;
    if (stop.loop_from && *stop.loop_from >= stop.at)
      table.fail(keys.loop_from, fmt::format("is {:.7g} s, but must be before 'at', which is {:.7g} s",
                                             *stop.loop_from, stop.at));
    if (stop.at > end + 1e-9)
      table.warn(keys.at, fmt::format("is past the end at {:.7g} s, so the page never waits there", end));
  }
  return stops;
}

}  // namespace pendula
