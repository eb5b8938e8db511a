#include "golden/changes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <set>

namespace pendula {

namespace {

/// Whether the two are the same but for the levels of colours, which are written #rrggbb.
bool same_words(std::string_view a, std::string_view b, int tolerance) {
  if (a == b) return true;
  if (a.size() != b.size() || !(a.starts_with('#') || a.starts_with("[#"))) return false;
  for (std::size_t at = 0; at < a.size(); ++at) {
    if (std::string_view("[#, ]").find(a[at]) != std::string_view::npos && a[at] == b[at]) continue;
    const auto level = [&](std::string_view words, int otherwise) {
      std::from_chars(&words[at], words.data() + std::min(at + 2, words.size()), otherwise, 16);
      return otherwise;
    };
    if (std::abs(level(a, -1000) - level(b, 1000)) > tolerance) return false;
    ++at;
  }
  return true;
}

/// Each follows the thing's name. A fact that only one of them knows of is from another release.
std::vector<std::string> differences(const Described& old, const Described& now, int tolerance) {
  const std::map<std::string, std::string> verbs{{"from", "starts at"}, {"at", "starts at"},
                                                 {"to", "ends at"},     {"text", "says"},
                                                 {"duration", "lasts"}, {"file", "is a file"}};
  std::vector<std::string> found;
  bool moved = false;
  for (const auto& [key, fact] : now.facts) {
    const auto before = old.facts.contains(key) ? old.facts.at(key).value : fact.usual;
    if (!before || same_words(*before, fact.value, tolerance)) continue;
    if (key == "motion") {
      moved = true;
    } else {
      found.push_back(fmt::format("now {} {}, not {}", verbs.contains(key) ? verbs.at(key) : "has " + key,
                                  fact.value, *before));
    }
  }
  if (moved && found.empty()) found.emplace_back("now ends in another state");
  return found;
}

}  // namespace

std::vector<std::string> changes_between(const Record& old, const Record& now, int tolerance) {
  std::vector<const Described*> partners(now.size());
  std::vector<bool> taken(old.size());
  const auto pair_up = [&](const auto& fits) {
    for (std::size_t i = 0; i < now.size(); ++i) {
      for (std::size_t j = 0; j < old.size() && partners[i] == nullptr; ++j) {
        if (taken[j] || old[j].kind != now[i].kind || old[j].chapter != now[i].chapter ||
            !fits(old[j], now[i]))
          continue;
        partners[i] = &old[j];
        taken[j] = true;
      }
    }
  };
  // One that has only been renamed, or renumbered by another before it, has not changed.
  const auto unchanged = [&](const Described& a, const Described& b) {
    return differences(a, b, tolerance).empty();
  };
  pair_up([&](const Described& a, const Described& b) { return a.name == b.name && unchanged(a, b); });
  pair_up(unchanged);
  pair_up([](const Described& a, const Described& b) { return a.name == b.name; });
  pair_up([](const Described&, const Described&) { return true; });

  std::vector<std::string> changes;
  std::set<std::string> lone_chapters;
  const auto say = [&](const Described& thing, const std::string& what, const Record& others) {
    const std::string chapter = fmt::format("chapter \"{}\"", thing.chapter);
    if (thing.chapter.empty()) return changes.push_back(thing.name + " " + what);
    if (std::ranges::count(others, thing.chapter, &Described::chapter) > 0)
      return changes.push_back(fmt::format("in {}, {} {}", chapter, thing.name, what));
    if (lone_chapters.insert(chapter).second) changes.push_back(chapter + " " + what);
  };
  for (std::size_t i = 0; i < now.size(); ++i) {
    for (const std::string& what : partners[i] != nullptr ? differences(*partners[i], now[i], tolerance)
                                                          : std::vector<std::string>{"is new"})
      say(now[i], what, old);
  }
  for (std::size_t j = 0; j < old.size(); ++j) {
    if (!taken[j]) say(old[j], "is gone", now);
  }
  return changes;
}

Record as_stored(Record record) {
  for (Described& described : record) {
    std::erase_if(described.facts,
                  [](const auto& entry) { return entry.second.value == entry.second.usual; });
    for (auto& entry : described.facts) entry.second.usual.reset();
  }
  return record;
}

}  // namespace pendula
