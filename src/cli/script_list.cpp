#include "cli/script_list.hpp"

#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace pendula {
namespace {

constexpr std::array status_words{"recorded", "changed", "missing", "draft"};

const char* word_of(ScriptResult::Status status) { return status_words.at(static_cast<std::size_t>(status)); }

}  // namespace

std::string summary_of(const ScriptResult& script) {
  std::string text;
  std::string chapter;
  std::array<int, status_words.size()> counts{};
  for (const ScriptResult::Line& line : script.lines) {
    if (std::exchange(chapter, line.chapter) != line.chapter)
      text += fmt::format("chapter \"{}\"\n", chapter);
    const std::string file = line.file.empty() ? line.name : line.file.string();
    text += fmt::format("{:>7.2f}  {:<8}  {}\n", line.start, word_of(line.status),
                        file.empty() ? "(no file)" : printable(file));
    text += fmt::format("{:9}{}\n", "", line.text);
    if (line.spoken != line.text) text += fmt::format("{:9}spoken: {}\n", "", line.spoken);
    if (!line.recorded_text.empty()) text += fmt::format("{:9}was: {}\n", "", printable(line.recorded_text));
    ++counts.at(static_cast<std::size_t>(line.status));
  }
  const auto [recorded, changed, missing, drafts] = counts;
  std::vector<std::string> parts{fmt::format("{} recorded", recorded)};
  if (changed > 0) parts.push_back(fmt::format("{} changed since the recording", changed));
  if (missing > 0) parts.push_back(fmt::format("{} missing", missing));
  if (drafts > 0) parts.push_back(fmt::format("{} with no file; name a folder in 'script.folder'", drafts));
  return text + fmt::format("{}: {}\n", counted(std::ssize(script.lines), "line"), fmt::join(parts, ", "));
}

std::string json_of(const ScriptResult& script) {
  using ScriptJson = nlohmann::ordered_json;
  const auto or_null = [](const std::string& text) { return text.empty() ? ScriptJson() : ScriptJson(text); };
  const auto rounded = [](double time) { return std::round(time * 1e6) / 1e6; };
  ScriptJson lines = ScriptJson::array();
  for (const ScriptResult::Line& line : script.lines) {
    lines.push_back({{"chapter", or_null(line.chapter)},
                     {"name", or_null(line.name)},
                     {"text", line.text},
                     {"spoken", line.spoken},
                     {"language", line.language},
                     {"file", or_null(line.file.string())},
                     {"status", word_of(line.status)},
                     {"recorded_text", or_null(line.recorded_text)},
                     {"start", rounded(line.start)},
                     {"end", rounded(line.end)}});
  }
  return ScriptJson{{"lines", lines}}.dump(-1, ' ', false, ScriptJson::error_handler_t::replace) + "\n";
}

}  // namespace pendula
