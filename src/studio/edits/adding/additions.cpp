#include "studio/edits/adding/additions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "base/text.hpp"
#include "keys/merge.hpp"
#include "reading/format/key_edits.hpp"
#include "reading/pendulum/pendulum_table.hpp"
#include "studio/edits/adding/new_table.hpp"
#include "studio/edits/adding/recipe_search.hpp"
#include "studio/edits/adding/recipes.hpp"
#include "studio/edits/element_names.hpp"
#include "studio/edits/gestures.hpp"
#include "studio/edits/pendulum_names.hpp"
#include "studio/edits/table_mentions.hpp"

namespace pendula {
namespace {

void set_entry(Node& table, const std::string& key, const std::string& literal) {
  table.erase(key);
  table.children.push_back(table_of_entries({key + " = " + literal}).children.at(0));
}

/// So that a copy does not hide behind its original.
void shift_place(Node& table) {
  for (const char* key : {"place", "position", "start", "end", "center"}) {
    Node* place = table.find(key);
    for (std::size_t i = 0; place != nullptr && place->kind == Node::Kind::list &&
                            i < std::min<std::size_t>(place->children.size(), 2);
         ++i) {
      Node& share = place->children[i];
      const double far = share.number + (place->children.size() == 4 ? place->children[i + 2].number : 0);
      if (share.kind == Node::Kind::number)
        share.number = round_decimal(far <= 0.96 ? share.number + 0.04 : std::max(share.number - 0.04, 0.0));
    }
  }
}

/// A scene or chapter of a fixed length then grows when its script needs more.
void let_length_follow_script(LessonTexts& texts, const Target& host) {
  const Target duration{host.file, below(host.path, "duration")};
  const Node* written = texts.written(duration);
  if (written == nullptr || written->kind != Node::Kind::number) return;
  texts.text(host.file).set(duration.path,
                            string_literal(fmt::format("max({}, narration + 1)", written->number)));
  texts.end_step();
}

/// A pendulum that was brought for a plot of a sweep goes when the plot no longer needs it.
void drop_plotted_pendulum(LessonTexts& texts, std::size_t chapter, const Target& plot) {
  const Node* of = texts.written({plot.file, below(plot.path, "of")});
  if (of == nullptr || !of->text.starts_with(plotted_name)) return;
  const std::vector<Pendulum>& all = scene_in(texts, chapter).pendulums;
  const auto own = std::ranges::find(all, of->text, &Pendulum::name);
  if (own == all.end() || own->visible) return;
  LessonTexts trial = texts;
  const Target pendulum = trial.identity_of(trial.table_at(own->where).value());
  trial.text(plot.file).erase(below(plot.path, "of"));
  // Any pendulum can have this kind, which stands in until the new one is written.
  trial.text(plot.file).set(below(plot.path, "kind"), string_literal("time"));
  trial.end_step();
  drop_unsuited_keys(trial, plot);
  Consequences others;
  if (!trial.fault()) remove_with_dependents(trial, trial.position_of(pendulum).value(), others);
  if (!trial.fault() && others.empty()) texts = trial;
}

}  // namespace

Target add_thing(LessonTexts& texts, std::size_t chapter, const Target& table, const Entries& entries,
                 Consequences& consequences) {
  const Section& section = section_at(table.path);
  const Node given = table_of_entries(entries);
  const Target host = texts.hosts_of(chapter).front();
  const auto write = [&](LessonTexts& trial, const Entries& own) {
    Node made = given;
    fill_in(made, table_of_entries(own), section);
    std::rotate(made.children.begin(), made.children.begin() + std::ssize(given.children),
                made.children.end());
    Target added = write_at_a_free_time(trial, chapter, table, made);
    if (section.name == "say") let_length_follow_script(trial, host);
    return added;
  };
  const auto* own = std::ranges::find(better_examples, section.name, &Recipe::makes);
  return write_by_recipe(texts, chapter, section,
                         own != better_examples.end() ? own->entries : section.example,
                         {std::string(section.name)}, write, consequences);
}

Target add_moved(LessonTexts& texts, std::size_t chapter, const std::string& kind, Node table,
                 const Entries& entries) {
  std::ranges::copy(table_of_entries(entries).children, std::back_inserter(table.children));
  return write_new(texts, chapter, list_in(texts, chapter, kind), table);
}

Target duplicate(LessonTexts& texts, std::size_t chapter, const Target& table, Consequences& consequences) {
  const std::string& kind = key_at(table.path).name;
  const Target list{table.file, above(table.path)};
  Node copy = *texts.written(table);
  if (const auto* only = std::ranges::find(one_to_a_subject, kind, &OneToASubject::section);
      only != one_to_a_subject.end()) {
    const Node* kept = copy.find(only->keeps);
    return add_thing(texts, chapter, list,
                     kept != nullptr ? Entries{kept->key + " = " + value_literal(*kept)} : Entries(),
                     consequences);
  }
  if (const Node* name = copy.find("name"))
    copy.find("name")->text = free_name(texts, chapter, list, name->text, kind == "chapter" ? " " : "_");
  if (kind == "pendulum") {
    const Pendulum& own = pendulum_with_table(texts, table);
    set_entry(
        copy, "pivot",
        fmt::format("[{:.4g}, {:.4g}]", own.pivot.x + std::max(own.system().reach(), 0.1) / 2, own.pivot.y));
  } else if (kind != "chapter") {
    shift_place(copy);
  }
  Target added = write_at_a_free_time(texts, chapter, list, copy);
  // The order of these is that of their times, and a chapter may carry on from the one before it.
  if (kind == "chapter" || kind == "say") added = move_table(texts, added, std::stoul(table.path.back()) + 1);
  // Such as a cursor, which only one plot can have.
  if (kind == "chapter")
    drop_what_is_broken(texts, consequences);
  else
    std::ranges::move(drop_unsuited_keys(texts, added), std::back_inserter(consequences));
  return added;
}

void change_kind(LessonTexts& texts, std::size_t chapter, const Target& table, const std::string& kind,
                 Consequences& consequences) {
  const Section& section = section_at(table.path);
  const Target identity = texts.identity_of(table);
  if (section.name == "plot") drop_plotted_pendulum(texts, chapter, table);
  const auto write = [&](LessonTexts& trial, const Entries& entries) {
    Target own = trial.position_of(identity).value();
    set_key(trial.text(own.file), below(own.path, "kind"), string_literal(kind));
    for (const Node& entry : table_of_entries(entries).children) {
      if (entry.key != "kind")
        set_key(trial.text(own.file), below(own.path, entry.key), value_literal(entry));
    }
    trial.end_step();
    drop_unsuited_keys(trial, own);
    // A marker needs its plot to be one against time.
    Consequences dropped;
    drop_what_is_broken(trial, dropped, identity);
    own = trial.position_of(identity).value_or(own);
    drop_unsuited_keys(trial, own);
    if (!trial.fault()) consequences.insert(consequences.end(), dropped.begin(), dropped.end());
    return own;
  };
  write_by_recipe(texts, chapter, section, "",
                  {fmt::format("{}:{}", section.name, kind), std::string(section.name)}, write, consequences);
}

}  // namespace pendula
