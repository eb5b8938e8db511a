#include "studio/edits/removal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "base/text.hpp"
#include "keys/merge.hpp"
#include "reading/format/key_edits.hpp"
#include "reading/pendulum/pendulum_table.hpp"
#include "studio/edits/chapter_edits.hpp"
#include "studio/edits/element_names.hpp"
#include "studio/edits/pendulum_names.hpp"

namespace pendula {
namespace {

/// No scene that loads has as many things to mend.
constexpr int most_mends = 2000;

bool is_table_at(const LessonTexts& texts, const Target& target) {
  const Node* node = texts.written(target);
  return node != nullptr && node->kind == Node::Kind::table &&
         (target.path.empty() || key_at(target.path).section != nullptr);
}

bool lies_in(const Target& inner, const Target& table) {
  return inner.file == table.file && inner.path.size() >= table.path.size() &&
         std::equal(table.path.begin(), table.path.end(), inner.path.begin());
}

/// The key that a value is, or is a part of.
Target key_around(const LessonTexts& texts, Target value) {
  while (!is_table_at(texts, {value.file, above(value.path)})) value.path.pop_back();
  return value;
}

/// Whether it is a thing in a scene, and neither the scene, a pendulum nor a group of settings.
bool can_go_with_another(const Target& table) {
  return !table.path.empty() && is_position(table.path.back()) && key_at(table.path).name != "chapter" &&
         key_at(table.path).name != "pendulum";
}

void drop_table(LessonTexts& texts, const Target& table, Consequences& consequences) {
  texts.end_step();
  consequences.push_back(table_in_words(texts, table) + " goes too");
  remove_with_dependents(texts, table, consequences);
}

void drop_value(LessonTexts& texts, const Target& value, Consequences& consequences) {
  const Target key = key_around(texts, value);
  const std::string owner = table_in_words(texts, {key.file, above(key.path)});
  consequences.push_back(value == key
                             ? fmt::format("{} loses its setting \"{}\"", owner, key_at(key.path).in_words())
                             : fmt::format("{} no longer has \"{}\"", owner, texts.written(value)->text));
  remove_key(texts.text(value.file), value.path);
  texts.end_step();
}

void fix_time(LessonTexts& texts, const Target& value, double time, Consequences& consequences) {
  const Target table{value.file, above(key_around(texts, value).path)};
  consequences.push_back(table_in_words(texts, table) + " keeps its time, which no longer follows anything");
  texts.text(value.file).set(value.path, fmt::format("{:.7g}", time));
  texts.end_step();
}

/// Every pendulum must be in a panel, so those that only this one shows go to the first of the others.
void empty_panel(LessonTexts& texts, const Target& panel, Consequences& consequences) {
  const std::vector<Node>& all = texts.written({panel.file, above(panel.path)})->children;
  const Node* shown = texts.written({panel.file, below(panel.path, "of")});
  const KeyPath heir = below(below(above(panel.path), panel.path.back() == "0" ? "1" : "0"), "of");
  if (shown == nullptr || texts.written({panel.file, heir}) == nullptr) return;
  const auto names_in = [](const Node* of) {
    return of == nullptr                  ? std::vector<Node>()
           : of->kind == Node::Kind::list ? of->children
                                          : std::vector{*of};
  };
  for (const Node& name : names_in(shown)) {
    const auto has_it = [&](const Node& one) {
      return std::ranges::count(names_in(one.find("of")), name.text, &Node::text) > 0;
    };
    const auto shows_it = [&](const Chapter& chapter) {
      return std::ranges::any_of(chapter.scene->pendulums,
                                 [&](const Pendulum& one) { return one.visible && one.name == name.text; });
    };
    if (std::ranges::count_if(all, has_it) > 1 || std::ranges::none_of(texts.lesson()->chapters, shows_it))
      continue;
    consequences.push_back(fmt::format("Pendulum \"{}\" moves to another panel", name.text));
    texts.text(panel.file).add_item(heir, string_literal(name.text));
  }
  texts.end_step();
}

/// Takes a pendulum from the panels that it shares, but for the one that has this mention of it. It is hidden
/// too, since it may then be in no panel.
void leave_other_panels(LessonTexts& texts, const Target& pendulum, const Target& mention,
                        Consequences& consequences) {
  const std::string name = pendulum_with_table(texts, pendulum).name;
  const KeyPath own = key_around(texts, mention).path;
  const KeyPath panels = above(own, 2);
  for (std::size_t i = 0; own.back() == "of" && i < texts.written({mention.file, panels})->children.size();
       ++i) {
    const KeyPath of = below(below(panels, std::to_string(i)), "of");
    const Node* shown = texts.written({mention.file, of});
    if (of == own || shown == nullptr || shown->children.size() < 2) continue;
    const auto item = std::ranges::find(shown->children, name, &Node::text);
    if (item != shown->children.end())
      drop_value(texts, {mention.file, below(of, std::to_string(item - shown->children.begin()))},
                 consequences);
  }
  texts.text(pendulum.file).set(below(pendulum.path, "visible"), "false");
}

void drop_need(LessonTexts& texts, const Target& needing, Consequences& consequences) {
  if (is_table_at(texts, needing)) return drop_table(texts, needing, consequences);
  const Target key = key_around(texts, needing);
  const Target table{key.file, above(key.path)};
  const KeySpec& spec = key_at(key.path);
  if (const auto time = spec.refers == Refers::moment ? texts.time_at(needing) : std::nullopt) {
    fix_time(texts, needing, *time, consequences);
  } else if (texts.lesson() != nullptr && (spec.name == "like" || spec.name == "start_from")) {
    consequences.push_back(table_in_words(texts, table) + " stays as it is, with values of its own");
    let_stand_alone(texts, key);
  } else if (needing != key && texts.written(key)->children.size() > 1) {
    drop_value(texts, needing, consequences);
  } else {
    const bool is_its_subject = spec.required || spec.refers != Refers::pendulum ||
                                (spec.name == "of" && key_at(table.path).name != "image");
    can_go_with_another(table) && is_its_subject ? drop_table(texts, table, consequences)
                                                 : drop_value(texts, key, consequences);
  }
}

}  // namespace

std::string table_in_words(const LessonTexts& texts, const Target& table) {
  if (table.path.empty()) return "The scene";
  std::string words = key_at(table.path).in_words();
  words[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(words[0])));
  const Node& node = *texts.written(table);
  for (const char* key : {"label", "question", "text", "name", "kind"}) {
    if (const Node* detail = node.find(key);
        detail != nullptr && !detail->text.empty() && detail->text.size() <= 60)
      return fmt::format("{} \"{}\"", words, single_spaced(detail->text));
  }
  return is_position(table.path.back()) ? fmt::format("{} {}", words, std::stoul(table.path.back()) + 1)
                                        : words;
}

void let_stand_alone(LessonTexts& texts, const Target& key) {
  const Target table{key.file, above(key.path)};
  for (const Chapter& chapter : texts.lesson()->chapters) {
    const std::vector<Pendulum>& all = chapter.scene->pendulums;
    const auto own =
        std::ranges::find_if(all, [&](const Pendulum& one) { return texts.table_at(one.where) == table; });
    const auto model = std::ranges::find(all, texts.written(key)->text, &Pendulum::name);
    if (own == all.end()) continue;
    SceneText& text = texts.text(table.file);
    const Node* source = key.path.back() == "like" && model != all.end()
                             ? texts.written(texts.table_at(model->where).value_or(Target{}))
                             : nullptr;
    text.erase(key.path);
    // The two may give one coordinate in different units, so their starts are not merged.
    const bool has_start = text.find(below(table.path, "start")) != nullptr;
    for (const Node& entry : source != nullptr ? source->children : std::vector<Node>()) {
      const KeyPath path = below(table.path, entry.key);
      const KeySpec& spec = key_at(path);
      const auto is_rival = [&](const Node& mine) {
        return pendulum_keys().section.are_rivals(mine.key, entry.key);
      };
      Node merged = *text.find(table.path);
      if (!(entry.key == "like" || pendulum_keys().follows_like(spec)) ||
          std::ranges::any_of(merged.children, is_rival) ||
          (merged.find(entry.key) != nullptr && (!spec.holds_names() || entry.key == "start")))
        continue;
      fill_in(merged, {.children = {entry}}, pendulum_keys().section);
      text.set(path, value_literal(*merged.find(entry.key)));
    }
    const State& start = own->members[0].start;
    const bool moves = std::any_of(start.begin() + std::ssize(start) / 2, start.end(),
                                   [](double rate) { return rate != 0; });
    if (!own->is_measured() && text.find(below(table.path, "mode")) == nullptr &&
        (has_start || source == nullptr || source->find("mode") != nullptr ||
         source->find("start_from") != nullptr || source->find("measured") != nullptr ||
         source->find("nudge_deg") != nullptr || source->find("nudge_rad") != nullptr))
      kind_keys(*own).write_start(text, table.path, own->structure(), start, moves);
    return texts.end_step();
  }
  remove_key(texts.text(key.file), key.path);
  texts.end_step();
}

void remove_with_dependents(LessonTexts& texts, const Target& table, Consequences& consequences) {
  const bool was_sound = texts.lesson() != nullptr;
  const Target identity = texts.identity_of(table);
  const std::string& kind = key_at(table.path).name;
  if (kind == "chapter" && was_sound) free_heirs_of(texts, table, consequences);
  if (kind == "panel" && was_sound) empty_panel(texts, table, consequences);
  for (int mends = 0; const std::optional<Target> own = texts.position_of(identity); ++mends) {
    LessonTexts trial = texts;
    try {
      (kind == "pendulum" ? remove_pendulum : remove_table)(trial, *own);
      trial.end_step(own->file, {own->path});
      texts = trial;
    } catch (const StillNeeded& needed) {
      if (mends == most_mends) throw;
      if (kind == "pendulum" && std::ranges::count(needed.by.path, "panel") > 0)
        leave_other_panels(texts, *own, needed.by, consequences);
      drop_need(texts, needed.by, consequences);
    }
    if (was_sound) drop_what_is_broken(texts, consequences);
  }
}

void drop_what_is_broken(LessonTexts& texts, Consequences& consequences,
                         const std::optional<Target>& spared) {
  for (int mends = 0; mends < most_mends; ++mends) {
    const std::optional<Target> broken = texts.broken();
    if (!broken || (spared && lies_in(texts.identity_of(*broken), *spared))) return;
    const bool is_table = is_table_at(texts, *broken);
    const Target key = is_table ? *broken : key_around(texts, *broken);
    const Target table = is_table ? *broken : Target{key.file, above(key.path)};
    const KeySpec& spec = key_at(key.path);
    if (const auto kept = spec.refers == Refers::moment ? texts.first_time_at(*broken) : std::nullopt;
        kept && std::isfinite(*kept)) {
      fix_time(texts, *broken, *kept, consequences);
    } else if (!is_table && *broken != key && spec.type == Type::texts &&
               texts.written(key)->children.size() > 1) {
      drop_value(texts, *broken, consequences);
    } else if (const Target sweep{table.file, below(table.path, "sweep")};
               is_table && texts.written(sweep) != nullptr) {
      // One that only a plot could take.
      drop_value(texts, sweep, consequences);
    } else if (can_go_with_another(table) ||
               (!table.path.empty() && !is_position(table.path.back()) && (is_table || spec.required))) {
      drop_table(texts, table, consequences);
    } else if (!is_table && !spec.required) {
      drop_value(texts, key, consequences);
    } else if (const std::optional<double> time =
                   spec.name == "duration" ? texts.last_duration_at(table) : std::nullopt;
               time && texts.written(key)->kind == Node::Kind::text) {
      consequences.push_back(table_in_words(texts, table) +
                             " keeps its length, which no longer follows anything");
      texts.text(key.file).set(key.path, fmt::format("{:.7g}", *time));
      texts.end_step();
    } else {
      return;
    }
  }
}

Consequences drop_unsuited_keys(LessonTexts& texts, const Target& table) {
  Consequences consequences;
  for (int mends = 0; mends < most_mends; ++mends) {
    const std::optional<Target> broken = texts.broken();
    if (!broken || *broken == table || !lies_in(*broken, table)) break;
    const KeyPath key = below(table.path, broken->path[table.path.size()]);
    if (key.back() == "kind") break;
    drop_value(texts, {table.file, key}, consequences);
  }
  return consequences;
}

}  // namespace pendula
