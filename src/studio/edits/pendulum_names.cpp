#include "studio/edits/pendulum_names.hpp"

#include <algorithm>
#include <any>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "elements/plots/plot.hpp"
#include "elements/readout.hpp"
#include "studio/edits/gestures.hpp"
#include "studio/edits/mentions.hpp"

namespace pendula {

namespace {

/// A pendulum in one chapter: that chapter, and its position there. It keeps its position when it is carried
/// on.
using Appearance = std::pair<std::size_t, std::size_t>;

const Pendulum& pendulum_of(const Lesson& lesson, const Appearance& appearance) {
  return lesson.chapters[appearance.first].scene->pendulums[appearance.second];
}

Target table_of(const LessonTexts& texts, const Appearance& appearance) {
  return texts.table_at(pendulum_of(*texts.lesson(), appearance).where).value_or(Target{});
}

const Node* written_name(const LessonTexts& texts, const Target& table) {
  return texts.written({table.file, below(table.path, "name")});
}

void write_name(LessonTexts& texts, const Target& table, const std::string& name) {
  set_key(texts.text(table.file), below(table.path, "name"), string_literal(name));
}

/// Every appearance of this table's pendulum: in chapters that carry it on, and in those that include the
/// same file.
std::set<Appearance> appearances_of(const LessonTexts& texts, const Target& table) {
  std::set<Appearance> found;
  if (texts.lesson() == nullptr) return found;
  const std::vector<Chapter>& chapters = texts.lesson()->chapters;
  std::map<Appearance, Target> all;
  for (std::size_t chapter = 0; chapter < chapters.size(); ++chapter) {
    for (std::size_t i = 0; i < chapters[chapter].scene->pendulums.size(); ++i)
      all[{chapter, i}] = table_of(texts, {chapter, i});
  }
  std::vector<Target> tables{table};
  for (bool grew = true; std::exchange(grew, false);) {
    for (const auto& [appearance, own] : all) {
      const auto carried = [&, here = appearance](const Appearance& known) {
        return known.second == here.second && (chapters[known.first].carries_on == here.first ||
                                               chapters[here.first].carries_on == known.first);
      };
      if (found.contains(appearance) ||
          (std::ranges::count(tables, own) == 0 && std::ranges::none_of(found, carried)))
        continue;
      found.insert(appearance);
      tables.push_back(own);
      grew = true;
    }
  }
  return found;
}

/// Whether it carries on another chapter's pendulums, or another carries on its own.
bool shares_pendulums(const Lesson& lesson, std::size_t chapter) {
  return lesson.chapters[chapter].carries_on ||
         std::ranges::any_of(lesson.chapters,
                             [&](const Chapter& other) { return other.carries_on == chapter; });
}

/// The chapter, and the chapters that carry on from it.
std::vector<std::size_t> chapter_and_continuations(const Lesson& lesson, std::size_t chapter) {
  std::vector<std::size_t> chapters{chapter};
  for (std::size_t later = chapter + 1; later < lesson.chapters.size(); ++later) {
    if (lesson.chapters[later].carries_on == chapters.back()) chapters.push_back(later);
  }
  return chapters;
}

/// Writes a pendulum's number as its name, so that it is called the same wherever it comes to stand.
void pin_number(LessonTexts& texts, const Appearance& appearance) {
  if (const Target table = table_of(texts, appearance); written_name(texts, table) == nullptr)
    write_name(texts, table, pendulum_of(*texts.lesson(), appearance).name);
}

std::optional<CrossReference> first_mention(const LessonTexts& texts, const Appearance& appearance,
                                            const Target& except = {}) {
  for (const CrossReference& reference : texts.references_of(appearance.first)) {
    const bool goes_too = !except.path.empty() && reference.file == except.file &&
                          reference.path.size() > except.path.size() &&
                          above(reference.path, reference.path.size() - except.path.size()) == except.path;
    if (!goes_too && mentions(reference.value.text, reference.kind,
                              *texts.lesson()->chapters[appearance.first].scene, appearance.second))
      return reference;
  }
  return std::nullopt;
}

/// What the tables of a list are called, going by its text alone.
std::vector<std::string> names_in_list(const LessonTexts& texts, const Target& list) {
  std::vector<std::string> names;
  if (const Node* node = texts.written(list)) {
    for (const Node& table : node->children)
      names.push_back(table.find("name") != nullptr ? table.find("name")->text
                                                    : std::to_string(names.size() + 1));
  }
  return names;
}

/// Without a lesson that has the table, nothing tells which pendulum a name means. So only a name that
/// nothing uses can change, or one that is there twice.
void check_unused(const LessonTexts& texts, const Target& table) {
  const std::vector<std::string> names = names_in_list(texts, {table.file, above(table.path)});
  const std::string& name = names.at(std::stoul(table.path.back()));
  if (std::ranges::count(names, name) > 1) return;
  for (const CrossReference& reference : texts.all_references()) {
    if (may_mention(reference.value.text, reference.kind, name))
      throw InputError(
          {},
          fmt::format("that was not done, since {} names pendulum \"{}\"{}", texts.described(reference), name,
                      texts.lesson() == nullptr ? ", and the scene has an error" : ""),
          texts.lesson() == nullptr ? "mend the error first, or undo" : "change the text itself");
  }
}

void check_name_is_free(const Lesson& lesson, const std::set<Appearance>& appearances,
                        const std::string& name) {
  if (trimmed(name).empty()) throw InputError("a name cannot be blank");
  for (const auto& [chapter, own] : appearances) {
    const Scene& scene = *lesson.chapters[chapter].scene;
    for (std::size_t i = 0; i < scene.pendulums.size(); ++i) {
      // An expression takes no heed of letter case, and "fan.3" is a member of "fan".
      const std::string other = lower_case(scene.pendulums[i].name);
      if (i != own && may_mention(lower_case(name), Refers::pendulum, other))
        throw InputError(
            {},
            fmt::format("there is already a pendulum called \"{}\"{}", scene.pendulums[i].name,
                        lesson.has_chapters() ? " in chapter \"" + lesson.chapters[chapter].name + '"' : ""),
            "choose another name");
    }
  }
}

/// A lesson's defaults, and a file that is included, may serve another pendulum of the same name too.
bool serves_another_of_that_name(const LessonTexts& texts, const Target& host,
                                 const std::set<Appearance>& appearances) {
  const Lesson& lesson = *texts.lesson();
  const std::string& name = pendulum_of(lesson, *appearances.begin()).name;
  for (std::size_t chapter = 0; chapter < lesson.chapters.size(); ++chapter) {
    const std::vector<Pendulum>& pendulums = lesson.chapters[chapter].scene->pendulums;
    const auto other = std::ranges::find(pendulums, name, &Pendulum::name);
    if (other != pendulums.end() && !appearances.contains({chapter, other - pendulums.begin()}) &&
        std::ranges::count(texts.hosts_of(chapter), host) > 0)
      return true;
  }
  const auto is_in_file = [&](const Appearance& one) { return table_of(texts, one).file == host.file; };
  return host.path.empty() && std::ranges::count(names_in_list(texts, {host.file, {"pendulum"}}), name) > 0 &&
         std::ranges::none_of(appearances, is_in_file);
}

void rename_in_references(LessonTexts& texts, const std::set<Appearance>& appearances,
                          const std::string& name) {
  for (const auto& [chapter, position] : appearances) {
    const Scene& scene = *texts.lesson()->chapters[chapter].scene;
    for (const CrossReference& reference : texts.references_of(chapter)) {
      const std::string text = with_new_name(reference.value.text, reference.kind, scene, position, name);
      if (text == reference.value.text) continue;
      if (reference.lead.empty() && serves_another_of_that_name(texts, reference.host, appearances))
        throw InputError(
            {},
            fmt::format("that was not done, since {} also stands for another pendulum called \"{}\"",
                        texts.described(reference), scene.pendulums[position].name),
            "change the names in the text");
      texts.rewrite(reference, text);
    }
  }
}

/// Whether an element is of the scene's first pendulum when it names none.
bool takes_the_first(const Element& element, const Section& section) {
  if (const auto* readout = std::any_cast<Readout>(&element.value)) return readout->quantity.needs_pendulum();
  if (const auto* plot = std::any_cast<Plot>(&element.value)) return plot->has_bars();
  return section.find("of") != nullptr && section.find("of")->otherwise == "the first";
}

const Element* element_of_the_first(const LessonTexts& texts, const Scene& scene) {
  for (const Element& element : scene.elements) {
    const auto table = texts.table_at(element.where);
    if (table && texts.written(*table)->find("of") == nullptr &&
        takes_the_first(element, section_at(table->path)))
      return &element;
  }
  return nullptr;
}

void check_removable(const LessonTexts& texts, const Target& table, const std::set<Appearance>& appearances) {
  const Lesson& lesson = *texts.lesson();
  // A later table only changes a pendulum that is carried on, which outlasts it.
  if (table_of(texts, *appearances.begin()) != table) return;
  for (const Appearance& appearance : appearances) {
    const std::string& name = pendulum_of(lesson, appearance).name;
    if (const auto reference = first_mention(texts, appearance, table))
      throw StillNeeded(*reference, fmt::format("pendulum \"{}\" was not removed, since {} names it", name,
                                                texts.described(*reference)));
    if (const Element* element = element_of_the_first(texts, *lesson.chapters[appearance.first].scene);
        element != nullptr && appearance.second == 0)
      throw StillNeeded(texts.table_at(element->where).value(),
                        fmt::format("pendulum \"{}\" was not removed, since {} {} is of the first pendulum",
                                    name, element->kind, element->number));
    if (table_of(texts, appearance) != table)
      throw StillNeeded(
          table_of(texts, appearance),
          fmt::format(R"(pendulum "{}" was not removed, since chapter "{}" carries it on and changes it)",
                      name, lesson.chapters[appearance.first].name));
  }
}

/// Whether anything goes by the numbers of the pendulums that come after this one.
bool later_numbers_matter(const LessonTexts& texts, const Appearance& appearance) {
  const auto [chapter, position] = appearance;
  if (shares_pendulums(*texts.lesson(), chapter)) return true;
  const std::vector<Pendulum>& pendulums = texts.lesson()->chapters[chapter].scene->pendulums;
  for (std::size_t i = 0; i < pendulums.size(); ++i) {
    const bool named = written_name(texts, table_of(texts, {chapter, i})) != nullptr;
    if (i != position &&
        (named ? is_position(pendulums[i].name) : i > position && first_mention(texts, {chapter, i})))
      return true;
  }
  return false;
}

}  // namespace

const Pendulum& pendulum_with_table(const LessonTexts& texts, const Target& table) {
  if (texts.lesson() == nullptr) throw InputError({}, "the scene has an error", "mend that first, or undo");
  for (const Chapter& chapter : texts.lesson()->chapters) {
    for (const Pendulum& pendulum : chapter.scene->pendulums) {
      if (texts.table_at(pendulum.where) == table) return pendulum;
    }
  }
  throw InputError("there is no pendulum there");
}

void rename_pendulum(LessonTexts& texts, const Target& table, const std::optional<std::string>& name) {
  const std::set<Appearance> appearances = appearances_of(texts, table);
  const KeyPath key = below(table.path, "name");
  if (appearances.empty()) {
    check_unused(texts, table);
    return name ? write_name(texts, table, *name) : remove_key(texts.text(table.file), key);
  }
  const Lesson& lesson = *texts.lesson();
  const std::string wanted = name.value_or(std::to_string(appearances.begin()->second + 1));
  if (wanted != pendulum_of(lesson, *appearances.begin()).name) {
    check_name_is_free(lesson, appearances, wanted);
    rename_in_references(texts, appearances, wanted);
  }
  for (const Appearance& appearance : appearances) write_name(texts, table_of(texts, appearance), wanted);
  // In a chapter that carries on, a table with no name goes by its place in the chapter's own list.
  const auto is_the_only_table = [&](const Appearance& one) { return table_of(texts, one) == table; };
  if (!name && std::ranges::all_of(appearances, is_the_only_table) &&
      !lesson.chapters[appearances.begin()->first].carries_on)
    remove_key(texts.text(table.file), key);
}

void remove_pendulum(LessonTexts& texts, const Target& table) {
  const std::set<Appearance> appearances = appearances_of(texts, table);
  if (appearances.empty()) {
    const std::size_t count = names_in_list(texts, {table.file, above(table.path)}).size();
    for (std::size_t i = std::stoul(table.path.back()); i < count; ++i) {
      const Target affected{table.file, below(above(table.path), std::to_string(i))};
      if (affected == table || written_name(texts, affected) == nullptr) check_unused(texts, affected);
    }
  } else {
    check_removable(texts, table, appearances);
  }
  for (const Appearance& appearance : appearances) {
    if (!later_numbers_matter(texts, appearance)) continue;
    const Chapter& chapter = texts.lesson()->chapters[appearance.first];
    for (std::size_t i = 0; i < chapter.scene->pendulums.size(); ++i) {
      const Target other = table_of(texts, {appearance.first, i});
      const bool moves_up = other.file == table.file && above(other.path) == above(table.path) &&
                            std::stoul(other.path.back()) > std::stoul(table.path.back());
      const bool comes_later = i > appearance.second && table_of(texts, *appearances.begin()) == table;
      if (moves_up || comes_later) pin_number(texts, {appearance.first, i});
    }
  }
  remove_key(texts.text(table.file), table.path);
}

std::optional<std::string> make_way_for_pendulum(LessonTexts& texts, std::size_t chapter) {
  if (texts.lesson() == nullptr) return std::nullopt;
  const Lesson& lesson = *texts.lesson();
  const std::size_t count = lesson.chapters[chapter].scene->pendulums.size();
  std::set<std::string> taken;
  for (const std::size_t heir : chapter_and_continuations(lesson, chapter)) {
    const std::vector<Pendulum>& pendulums = lesson.chapters[heir].scene->pendulums;
    for (std::size_t i = 0; i < pendulums.size(); ++i) {
      taken.insert(pendulums[i].name);
      if (i >= count) pin_number(texts, {heir, i});
    }
  }
  std::size_t number = count + 1;
  while (taken.contains(std::to_string(number))) ++number;
  return number == count + 1 && !lesson.chapters[chapter].carries_on ? std::nullopt
                                                                     : std::optional(std::to_string(number));
}

}  // namespace pendula
