#include "studio/edits/additions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "base/text.hpp"
#include "expressions/syntax.hpp"
#include "keys/merge.hpp"
#include "reading/format/key_edits.hpp"
#include "reading/pendulum/pendulum_table.hpp"
#include "studio/edits/chapter_edits.hpp"
#include "studio/edits/element_names.hpp"
#include "studio/edits/gestures.hpp"
#include "studio/edits/pendulum_names.hpp"
#include "studio/edits/recipes.hpp"

namespace pendula {
namespace {

using Entries = std::vector<std::string>;

Node table_of_entries(const Entries& entries) {
  return parse_document(fmt::format("{}", fmt::join(entries, "\n")), {});
}

const Scene& scene_in(const LessonTexts& texts, std::size_t chapter) {
  return *texts.lesson()->chapters[chapter].scene;
}

/// The file's top level or the chapter's table that has the list, since a list in another would hide it.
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

/// One step, after which the texts may have an error.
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

/// "a" gives "a2", or the next that no table of the list or pendulum of the scene has.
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

/// Looks for a way to make a change that leaves no error.
class RecipeSearch {
 public:
  /// It is given entries to write, and returns the table.
  using Write = std::function<Target(LessonTexts&, const Entries&)>;

  RecipeSearch(LessonTexts& texts, std::size_t chapter, Write write)
      : texts_(texts), chapter_(chapter), write_(std::move(write)) {}

  /// `example` is tried first, and `makes` are the names of the recipes that can help.
  Target run(const Section& section, std::string_view example, const std::vector<std::string>& makes,
             Consequences& consequences) {
    const std::string with_subject =
        std::string(example) +
        (section.find("of") != nullptr && example.find("of =") == std::string::npos ? "\nof = ONE" : "");
    std::vector<Recipe> all;
    if (section.name != "peg") all = {{"", example}, {"", with_subject}};
    std::ranges::copy_if(recipes, std::back_inserter(all),
                         [&](const Recipe& one) { return std::ranges::count(makes, one.makes) > 0; });
    // Some need two pendulums that are new.
    for (const std::string_view first : {std::string_view(), plain_chain, plain_link}) {
      for (const Recipe& recipe : all) {
        LessonTexts trial = texts_;
        Consequences brought;
        if (!bring(trial, first, brought) || !bring(trial, recipe.brings, brought)) continue;
        const std::optional<Target> made = write_for_some_pendulum(
            trial, recipe, !first.empty() || recipe.brings.starts_with("pendulum"), brought);
        if (!made) continue;
        texts_ = trial;
        consequences.insert(consequences.end(), brought.begin(), brought.end());
        return *made;
      }
    }
    // Last of all, what it breaks elsewhere is mended, such as a time that now falls before its chapter.
    if (const std::optional<Target> made =
            write_for_some_pendulum(texts_, {"", example}, false, consequences, true))
      return *made;
    throw InputError({}, "that cannot be done here: " + fault_.message, fault_.remedy);
  }

 private:
  bool bring(LessonTexts& trial, std::string_view what, Consequences& brought) const {
    if (what.empty()) return true;
    const Entries lines = lines_in(what);
    const Target list = list_in(trial, chapter_, lines[0]);
    const Entries entries(lines.begin() + 1, lines.end());
    Node table = table_of_entries(entries);
    if (Node* name = table.find("name")) name->text = free_name(trial, chapter_, list, name->text, "");
    // Anything else may need a recipe of its own.
    const Target added = lines[0] == "pendulum" ? write_new(trial, chapter_, list, table)
                                                : add_thing(trial, chapter_, list, entries, brought);
    brought.push_back(table_in_words(trial, added) + " was added too, since that needs it");
    return !trial.fault();
  }

  /// Gives a pendulum one entry, unless that leaves an error.
  static bool change(LessonTexts& trial, const Pendulum& pendulum, std::string_view entry,
                     Consequences& done) {
    const std::optional<Target> table = trial.table_at(pendulum.where);
    if (entry.empty() || !table) return entry.empty();
    const Node value = table_of_entries({std::string(entry)}).children.at(0);
    set_key(trial.text(table->file), below(table->path, value.key), value_literal(value));
    done.push_back(
        fmt::format("Pendulum \"{}\" now has a {}, since that needs one", pendulum.name, value.text));
    trial.end_step();
    return !trial.fault();
  }

  std::optional<Target> write_for_some_pendulum(LessonTexts& texts, const Recipe& recipe, bool only_the_last,
                                                Consequences& consequences, bool may_mend = false) {
    const std::string_view entries = recipe.entries;
    const std::vector<Pendulum>& all = scene_in(texts, chapter_).pendulums;
    Entries names;
    for (const Pendulum& pendulum : all) {
      if (pendulum.visible) names.push_back(string_literal(pendulum.name));
    }
    const auto has = [&](std::string_view word) { return entries.find(word) != std::string::npos; };
    const std::size_t count =
        has("ONE") || has("PAIR") ? std::min<std::size_t>(all.size(), only_the_last ? 1 : 4) : 1;
    for (std::size_t i = 0; i < count; ++i) {
      std::string own = replaced(std::string(entries), "NAMES", fmt::format("[{}]", fmt::join(names, ", ")));
      LessonTexts trial = texts;
      Consequences done;
      if (!all.empty()) {
        const std::size_t position = only_the_last ? all.size() - 1 : i;
        const Pendulum& one = all[position];
        if (!change(trial, one, recipe.changes, done)) continue;
        own = replaced(own, "BELOW",
                       fmt::format("[{:.4g}, {:.4g}]", one.pivot.x, one.pivot.y - one.system().reach() / 2));
        const std::vector<Variable>& state = one.structure().state;
        own = replaced(replaced(own, "COORDINATE", string_literal(state[0].name())), "RATE",
                       string_literal(state[state.size() / 2].name()));
        const Pendulum& other = all[position > 0 ? position - 1 : all.size() > 1 ? 1 : 0];
        own = has("PAIR")
                  ? replaced(own, "PAIR",
                             fmt::format("[{}, {}]", string_literal((position > 0 ? other : one).name),
                                         string_literal((position > 0 ? one : other).name)))
                  : replaced(own, "ONE", string_literal(one.name));
      } else if (has("COORDINATE")) {
        continue;
      }
      Entries lines = lines_in(own);
      std::erase(lines, "");
      const Target written = write_(trial, lines);
      const Target identity = trial.identity_of(written);
      if (const auto& fault = trial.fault(); fault && fault_.message.empty()) fault_ = *fault;
      if (may_mend) drop_what_is_broken(trial, done, identity);
      std::optional<Target> made = trial.position_of(identity);
      if (trial.fault() || !made) continue;
      consequences.insert(consequences.end(), done.begin(), done.end());
      texts = trial;
      return made;
    }
    return std::nullopt;
  }

  LessonTexts& texts_;
  std::size_t chapter_;
  Write write_;
  /// The first that was met.
  Diagnostic fault_;
};

/// If there is an error, the table is tried at some later times, since two changes of one thing cannot
/// overlap. The last try is at the end.
Target write_at_a_free_time(LessonTexts& texts, std::size_t chapter, const Target& list, Node table) {
  const KeySpec* when = section_at(list.path).find("at");
  const std::string& kind = key_at(list.path).name;
  const bool can_overlap = when == nullptr || (kind != "playback" && kind != "move" && kind != "animate");
  const double duration = scene_in(texts, chapter).duration;
  const double wanted = number_in(table.find("at")).value_or(0);
  constexpr int tries = 16;
  for (int i = 0;; ++i) {
    LessonTexts trial = texts;
    Target added = write_new(trial, chapter, list, table);
    if (can_overlap || i == tries || !trial.fault()) {
      texts = trial;
      return added;
    }
    table.erase("at");
    table.children.push_back(
        {.kind = Node::Kind::number,
         .key = "at",
         .number = i + 1 == tries
                       ? duration
                       : std::round(10 * std::fmod(wanted + (i + 1) * duration / tries, duration)) / 10});
  }
}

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
  return RecipeSearch(texts, chapter, write)
      .run(section, section.example, {std::string(section.name)}, consequences);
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
  // No two of these can be about the same thing, so the copy is given another.
  if (kind == "choice") return add_thing(texts, chapter, list, {}, consequences);
  if (kind == "collision") {
    const Node* restitution = copy.find("restitution");
    return add_thing(
        texts, chapter, list,
        restitution != nullptr ? Entries{"restitution = " + value_literal(*restitution)} : Entries(),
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
  // Such as a cursor, which only one plot can have.
  drop_unsuited_keys(texts, added);
  const std::size_t next = std::stoul(table.path.back()) + 1;
  if (kind == "chapter") added = move_chapter(texts, added, next, consequences);
  if (kind == "say") added = move_table(texts, added, next);
  return added;
}

Target add_twin(LessonTexts& texts, std::size_t chapter, const Target& pendulum) {
  const Pendulum& own = pendulum_with_table(texts, pendulum);
  const Target list = list_in(texts, chapter, "pendulum");
  Node twin = table_of_entries({"name = " + string_literal(free_name(texts, chapter, list, "twin", "")),
                                "like = " + string_literal(own.name)});
  const bool can_nudge = key_at(below(pendulum.path, "nudge_deg")).kind == own.kind;
  std::vector<double> nudge(own.system().coordinate_count());
  nudge.back() = 0.01;
  if (can_nudge) set_entry(twin, "nudge_deg", list_literal(nudge));
  Target added = write_new(texts, chapter, list, twin);
  if (!can_nudge) {
    const State& start = own.members[0].start;
    kind_keys(own).write_coordinate(texts.text(added.file), added.path, own.structure(), start, 0,
                                    start[0] + 0.001);
    texts.end_step();
  }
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
  RecipeSearch(texts, chapter, write)
      .run(section, "", {fmt::format("{}:{}", section.name, kind), std::string(section.name)}, consequences);
}

}  // namespace pendula
