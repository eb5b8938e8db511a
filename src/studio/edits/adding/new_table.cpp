#include "studio/edits/adding/new_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "expressions/syntax.hpp"
#include "reading/format/key_edits.hpp"
#include "studio/edits/element_names.hpp"
#include "studio/edits/gestures.hpp"
#include "studio/edits/pendulum_names.hpp"

namespace pendula {
namespace {

/// All of them, unless the key takes only one of them, as a plot of a sweep does.
std::string subjects_for(const LessonTexts& texts, const Target& key, Entries names) {
  names.insert(names.begin(), fmt::format("[{}]", fmt::join(names, ", ")));
  for (const std::string& subjects : names) {
    LessonTexts trial = texts;
    trial.text(key.file).set(key.path, subjects);
    trial.end_step();
    const std::optional<Target> broken = trial.broken();
    if (!broken || (*broken != key && above(broken->path) != key.path)) return subjects;
  }
  return names[0];
}

/// A dotted key may leave out the number of a table, but only while that is alone in its list.
void number_the_only_one(LessonTexts& texts, std::size_t chapter, const Target& list) {
  const Node* tables = texts.written(list);
  if (tables == nullptr || tables->children.size() != 1) return;
  const std::string start = key_at(list.path).name + ".";
  for (const CrossReference& one : texts.references_of(chapter)) {
    if (one.kind != Refers::key || !one.value.text.starts_with(start)) continue;
    const std::string rest = one.value.text.substr(start.size());
    if (section_at(list.path).find(rest.substr(0, rest.find('.'))) == nullptr) continue;
    const Node* name = tables->children[0].find("name");
    texts.rewrite(one, fmt::format("{}{}.{}", start, name != nullptr ? name->text : "1", rest));
  }
}

/// Changes of speed and moves must be in the order of their times.
Target put_in_order(LessonTexts& texts, const Target& added,
                    const std::vector<std::optional<double>>& times) {
  const std::optional<double> own = number_in(texts.written({added.file, below(added.path, "at")}));
  const auto later =
      std::ranges::find_if(times, [&](const std::optional<double>& time) { return own && time > own; });
  return later == times.end() ? added : move_table(texts, added, later - times.begin());
}

}  // namespace

Node table_of_entries(const Entries& entries) {
  return parse_document(fmt::format("{}", fmt::join(entries, "\n")), {});
}

const Scene& scene_in(const LessonTexts& texts, std::size_t chapter) {
  return *texts.lesson()->chapters[chapter].scene;
}

Target list_in(const LessonTexts& texts, std::size_t chapter, const std::string& name) {
  const std::vector<Target> hosts = texts.hosts_of(chapter);
  const bool includes =
      hosts.size() > 1 && texts.written({hosts[0].file, below(hosts[0].path, "scene")}) != nullptr;
  const auto has_it = [&](const Target& host) {
    return texts.written({host.file, below(host.path, name)}) != nullptr;
  };
  const Target& host = hosts[includes && !has_it(hosts[0]) && has_it(hosts[1]) ? 1 : 0];
  return {host.file, below(host.path, name)};
}

void keep_subjects(LessonTexts& texts, const Scene& before) {
  Entries names;
  for (const Pendulum& pendulum : before.pendulums) names.push_back(string_literal(pendulum.name));
  for (std::string last; texts.fault();) {
    const Diagnostic fault = texts.fault().value_or(Diagnostic());
    const std::optional<Target> broken = texts.broken();
    if (!broken || std::exchange(last, fault.text()) == fault.text()) return;
    SceneText& text = texts.text(broken->file);
    const Node& value = *texts.written(*broken);
    if (key_at(broken->path).refers == Refers::moment && !before.pendulums.empty()) {
      const Pair pair = before.pairs.empty() ? Pair{{0}, {before.pendulums.size() - 1}} : before.pairs[0];
      std::string named;
      for (const Token& token : tokens_of(value.text))
        named += token.text == "parting"
                     ? fmt::format("parting.{}.{}", before.name_of(pair.a), before.name_of(pair.b))
                     : token.text;
      text.set(broken->path, string_literal(named));
    }
    for (KeyPath table = broken->path; table.size() > 1; table.pop_back()) {
      if (text.find(table)->kind != Node::Kind::table || key_at(table).section == nullptr ||
          section_at(table).find("of") == nullptr)
        continue;
      if (text.find(below(table, "of")) == nullptr)
        text.set(below(table, "of"), subjects_for(texts, {broken->file, below(table, "of")}, names));
      break;
    }
    texts.end_step();
  }
}

Target write_new(LessonTexts& texts, std::size_t chapter, const Target& list, Node table) {
  const Scene& scene = scene_in(texts, chapter);
  const KeySpec& key = key_at(list.path);
  SceneText& text = texts.text(list.file);
  if (key.type == Type::table) {
    Entries entries;
    for (const Node& entry : table.children) entries.push_back(entry.key + " = " + value_literal(entry));
    if (text.find(list.path) == nullptr) text.add_table(list.path, entries);
    drop_rivals(text, list.path);
    texts.end_step();
    return list;
  }
  std::vector<std::optional<double>> times;
  for (std::size_t i = 0; (key.name == "playback" || key.name == "move") && texts.written(list) != nullptr &&
                          i < texts.written(list)->children.size();
       ++i)
    times.emplace_back(
        texts.time_at({list.file, below(below(list.path, std::to_string(i)), "at")}).value_or(0));
  number_the_only_one(texts, chapter, list);
  std::string name;
  if (key.name == "pendulum") {
    if (const auto free = make_way_for_pendulum(texts, chapter); free && table.find("name") == nullptr)
      table.children.insert(table.children.begin(), {.kind = Node::Kind::text, .key = "name", .text = *free});
    name =
        table.find("name") != nullptr ? table.find("name")->text : std::to_string(scene.pendulums.size() + 1);
  }
  const Target added{list.file, text.add_copy(list.path, table)};
  const Target panels = list_in(texts, chapter, "panel");
  const Node* visible = table.find("visible");
  if (!name.empty() && (visible == nullptr || visible->number != 0))
    add_to_first_panel(texts.text(panels.file), above(panels.path), name);
  texts.end_step(list.file, {{}, added.path});
  if (!name.empty()) keep_subjects(texts, scene);
  return put_in_order(texts, added, times);
}

std::string free_name(const LessonTexts& texts, std::size_t chapter, const Target& list,
                      const std::string& stem, std::string_view joint) {
  for (int number = 1;; ++number) {
    std::string name = number == 1 ? stem : fmt::format("{}{}{}", stem, joint, number);
    const auto is_it = [&](const Node& table) {
      return table.find("name") != nullptr && folded(table.find("name")->text) == folded(name);
    };
    if ((texts.written(list) == nullptr || std::ranges::none_of(texts.written(list)->children, is_it)) &&
        std::ranges::count(scene_in(texts, chapter).pendulums, name, &Pendulum::name) == 0)
      return name;
  }
}

Target write_at_a_free_time(LessonTexts& texts, std::size_t chapter, const Target& list, Node table) {
  const KeySpec* when = section_at(list.path).find("at");
  const std::string& kind = key_at(list.path).name;
  const bool can_overlap = when == nullptr || (kind != "playback" && kind != "move" && kind != "animate");
  const double duration = scene_in(texts, chapter).duration;
  const double wanted = number_in(table.find("at")).value_or(0);
  const auto set = [&](const char* key, double value) {
    table.erase(key);
    table.children.push_back({.kind = Node::Kind::number, .key = key, .number = std::round(10 * value) / 10});
  };
  // It goes round the video once as it is, and once with a short ease. Last, it goes past the end.
  constexpr int places = 16;
  for (int i = 1;; ++i) {
    LessonTexts trial = texts;
    Target added = write_new(trial, chapter, list, table);
    if (can_overlap || i > 3 * places || !trial.fault()) {
      texts = trial;
      return added;
    }
    if (i == places) set("ease", std::floor(10 * duration / (2 * places)) / 10);
    set("at", i < 2 * places ? std::fmod(wanted + i * duration / places, duration)
                             : std::ceil(duration) * (i + 1 - 2 * places));
  }
}

}  // namespace pendula
