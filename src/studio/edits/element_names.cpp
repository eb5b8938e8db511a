#include "studio/edits/element_names.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "studio/edits/gestures.hpp"
#include "studio/edits/table_mentions.hpp"

namespace pendula {

namespace {

[[noreturn]] void refuse_for(const LessonTexts& texts, const CrossReference& reference) {
  throw StillNeeded(reference,
                    fmt::format("that was not done, since {} goes by it", texts.described(reference)));
}

/// The key of a mask, as it is written.
std::optional<CrossReference> mask_key(const LessonTexts& texts, const Mask& mask, Refers kind) {
  const auto table = texts.table_at(mask.where);
  for (const CrossReference& reference : texts.references_in({})) {
    if (reference.kind == kind && Target{reference.file, above(reference.path)} == table) return reference;
  }
  return std::nullopt;
}

/// The positions of the lesson's chapters that a chapter's table gives.
std::vector<std::size_t> chapters_from(const LessonTexts& texts, const Target& table) {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < texts.lesson()->chapters.size(); ++i) {
    if (std::ranges::count(texts.hosts_of(i), table) > 0) found.push_back(i);
  }
  return found;
}

/// A mask that is for one chapter, with that chapter's position.
struct ChapterMask {
  CrossReference key;
  std::size_t chapter;
  bool by_number;
};

std::vector<ChapterMask> chapter_masks(const LessonTexts& texts) {
  const std::vector<Chapter>& chapters = texts.lesson()->chapters;
  std::vector<ChapterMask> found;
  for (const Mask& mask : texts.lesson()->golden.masks) {
    const auto key = mask_key(texts, mask, Refers::chapter);
    if (!key || !mask.chapter) continue;
    const auto position = std::ranges::find(chapters, *mask.chapter, &Chapter::name) - chapters.begin();
    found.push_back(
        {*key, static_cast<std::size_t>(position), key->value.text == std::to_string(position + 1)});
  }
  return found;
}

/// A mask that means an element of the same list as a table's, or that table's own.
struct ElementMask {
  CrossReference key;
  const Element* element;
  /// The element's position less the table's.
  int offset;
  /// Whether it means an element of another list too, as it may in a lesson.
  bool shared = false;

  [[nodiscard]] bool by_name() const { return key.value.text == element->name; }
};

std::vector<ElementMask> element_masks(const LessonTexts& texts, const Target& table) {
  const auto list_of = [](const Target& one) {
    return Target{one.file, is_position(one.path.back()) ? above(one.path) : one.path};
  };
  const auto position_of = [](const Target& one) {
    return is_position(one.path.back()) ? std::stoi(one.path.back()) : 0;
  };
  std::vector<ElementMask> found;
  for (const Mask& mask : texts.lesson()->golden.masks) {
    const auto key = mask_key(texts, mask, Refers::element);
    if (!key) continue;
    std::vector<ElementMask> own;
    std::vector<Target> meant;
    for (const Chapter& chapter : texts.lesson()->chapters) {
      for (const Element& element : chapter.scene->elements) {
        const auto its =
            mask.is_for(chapter.name) && mask.names(element) ? texts.table_at(element.where) : std::nullopt;
        if (!its || std::ranges::count(meant, *its) > 0) continue;
        meant.push_back(*its);
        if (list_of(*its) == list_of(table))
          own.push_back({*key, &element, position_of(*its) - position_of(table)});
      }
    }
    for (ElementMask& one : own) one.shared = meant.size() > 1;
    found.insert(found.end(), own.begin(), own.end());
  }
  return found;
}

void remove_from_markers(LessonTexts& texts, const Target& plot) {
  const Target host{plot.file, above(plot.path, 2)};
  std::vector<CrossReference> references = texts.references_in(host);
  // A chapter may have its markers from one file, and its plots from another.
  for (std::size_t i = 0; texts.lesson() != nullptr && i < texts.lesson()->chapters.size(); ++i) {
    const auto is_it = [&](const Element& element) {
      return element.kind == "plot" && texts.table_at(element.where) == plot;
    };
    if (std::ranges::none_of(texts.lesson()->chapters[i].scene->elements, is_it)) continue;
    for (const CrossReference& reference : texts.references_of(i)) {
      if (texts.written({reference.host.file, below(reference.host.path, "plot")}) == nullptr)
        references.push_back(reference);
    }
  }
  const double number = std::stod(plot.path.back()) + 1;
  for (const CrossReference& reference : references) {
    if (reference.kind != Refers::plot) continue;
    const double meant = number_in(&reference.value).value_or(0);
    if (meant == number) refuse_for(texts, reference);
    if (meant > number) texts.text(reference.file).set(reference.path, literal_of(meant - 1));
  }
}

void remove_from_masks(LessonTexts& texts, const Target& table) {
  for (const ElementMask& mask : element_masks(texts, table)) {
    if (mask.offset < 0 || (mask.by_name() && (mask.offset > 0 || mask.shared))) continue;
    if (mask.offset == 0 || mask.shared) refuse_for(texts, mask.key);
    texts.rewrite(mask.key, fmt::format("{} {}", mask.element->kind, mask.element->number - 1));
  }
  const std::vector<std::size_t> gone = chapters_from(texts, table);
  for (const ChapterMask& mask : chapter_masks(texts)) {
    if (std::ranges::count(gone, mask.chapter) > 0) refuse_for(texts, mask.key);
    const auto earlier = std::ranges::count_if(gone, [&](std::size_t one) { return one < mask.chapter; });
    if (mask.by_number && earlier > 0) texts.rewrite(mask.key, std::to_string(mask.chapter + 1 - earlier));
  }
}

void rename_in_masks(LessonTexts& texts, const Target& table, const std::optional<std::string>& name) {
  for (const ElementMask& mask : element_masks(texts, table)) {
    if (mask.offset != 0 || !mask.by_name()) continue;
    if (mask.shared) refuse_for(texts, mask.key);
    texts.rewrite(mask.key, name.value_or(fmt::format("{} {}", mask.element->kind, mask.element->number)));
  }
  const std::vector<std::size_t> renamed = chapters_from(texts, table);
  for (const ChapterMask& mask : chapter_masks(texts)) {
    if (mask.by_number || std::ranges::count(renamed, mask.chapter) == 0) continue;
    // The chapters of an included lesson get their names from more than one table.
    const bool whole = name && table.file == 0 && texts.hosts_of(mask.chapter).front() == table;
    texts.rewrite(mask.key, whole ? *name : std::to_string(mask.chapter + 1));
  }
}

}  // namespace

void rename_table(LessonTexts& texts, const Target& table, const std::optional<std::string>& name) {
  if (texts.lesson() != nullptr) rename_in_masks(texts, table, name);
  rename_in_times(texts, table, name);
  if (name)
    set_key(texts.text(table.file), below(table.path, "name"), string_literal(*name));
  else
    remove_key(texts.text(table.file), below(table.path, "name"));
}

void remove_table(LessonTexts& texts, const Target& table) {
  if (is_position(table.path.back()) && key_at(table.path).name == "plot") remove_from_markers(texts, table);
  if (texts.lesson() != nullptr) remove_from_masks(texts, table);
  remove_from_times(texts, table);
  SceneText& text = texts.text(table.file);
  table.path.size() == 2 && table.path[0] == "chapter" ? text.erase_with_comments(table.path)
                                                       : remove_key(text, table.path);
}

Target move_table(LessonTexts& texts, const Target& table, std::size_t to) {
  const std::size_t from = std::stoul(table.path.back());
  for (const ChapterMask& mask :
       texts.lesson() != nullptr && table.path == KeyPath{"chapter", table.path.back()}
           ? chapter_masks(texts)
           : std::vector<ChapterMask>()) {
    if (mask.by_number)
      texts.rewrite(mask.key, std::to_string(position_after_move(mask.chapter, from, to) + 1));
  }
  renumber_in_times(texts, table, to);
  texts.text(table.file).move_item(above(table.path), from, to);
  texts.end_step(table.file, {table.path, {}, to});
  return {table.file, below(above(table.path), std::to_string(to))};
}

}  // namespace pendula
