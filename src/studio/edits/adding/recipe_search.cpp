#include "studio/edits/adding/recipe_search.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "reading/format/key_edits.hpp"
#include "studio/edits/adding/additions.hpp"
#include "studio/edits/adding/recipes.hpp"
#include "studio/edits/gestures.hpp"

namespace pendula {
namespace {

class RecipeSearch {
 public:
  RecipeSearch(LessonTexts& texts, std::size_t chapter, WriteEntries write)
      : texts_(texts), chapter_(chapter), write_(std::move(write)) {}

  Target run(const Section& section, std::string_view example, const std::vector<std::string>& makes,
             Consequences& consequences) {
    const std::string with_subject =
        std::string(example) +
        (section.find("of") != nullptr && example.find("of =") == std::string::npos ? "\nof = ONE" : "");
    std::vector<Recipe> all{{"", example}, {"", with_subject}};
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
    Entries lines = lines_in(what);
    const LessonTexts before = trial;
    if (bring_as_it_is(trial, lines, brought)) return true;
    if (lines[0] != "pendulum" || what.find("color_by") != std::string_view::npos) return false;
    trial = before;
    brought.pop_back();
    lines.emplace_back(own_trail_color);
    return bring_as_it_is(trial, lines, brought);
  }

  bool bring_as_it_is(LessonTexts& trial, const Entries& lines, Consequences& brought) const {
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
  static bool change(LessonTexts& trial, const Pendulum& pendulum, const Recipe::Change& wanted,
                     Consequences& done) {
    const std::string_view entry = wanted.entry;
    const std::optional<Target> table = trial.table_at(pendulum.where);
    if (entry.empty() || !table) return entry.empty();
    const Node value = table_of_entries({std::string(entry)}).children.at(0);
    set_key(trial.text(table->file), below(table->path, value.key), value_literal(value));
    done.push_back(
        fmt::format("Pendulum \"{}\" now has {}, since that needs it", pendulum.name, wanted.in_words));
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
  WriteEntries write_;
  /// The first that was met.
  Diagnostic fault_;
};

}  // namespace

Target write_by_recipe(LessonTexts& texts, std::size_t chapter, const Section& section,
                       std::string_view example, const std::vector<std::string>& makes,
                       const WriteEntries& write, Consequences& consequences) {
  return RecipeSearch(texts, chapter, write).run(section, example, makes, consequences);
}

}  // namespace pendula
