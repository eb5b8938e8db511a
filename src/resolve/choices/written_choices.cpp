#include "resolve/choices/written_choices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include <set>
#include "base/error.hpp"
#include "base/text.hpp"
#include "keys/key_hints.hpp"
#include "keys/override.hpp"
#include "reading/format/key_edits.hpp"
#include "reading/tables/root_keys.hpp"

namespace pendula {
namespace {

using ChoiceTarget = WrittenChoice::Target;

KeyPlace place_of_target(Node& document, const ChoiceTarget& target, const Location& where) {
  const RootKeys& keys = keys_of<RootKeys>();
  return target.chapter ? place_of(document.find("chapter")->children[*target.chapter], target.key,
                                   keys.of_chapter.section, where)
                        : place_of(document, target.key, keys.section, where);
}

/// Its first part.
std::string head_of_key(const std::string& key) { return lower_case(key.substr(0, key.find('.'))); }

void read_values(const Table& table, WrittenChoice& written) {
  const auto& keys = keys_of<ChoiceKeys>();
  std::vector<Choice::Value>& values = written.choice.values;
  const auto position_of = [&](const Node& value) {
    return static_cast<std::size_t>(std::ranges::find(values, value_literal(value), &Choice::Value::literal) -
                                    values.begin());
  };
  const std::vector<UnreadValue> given = table[keys.values];
  if (given.size() < 2 || given.size() > limits::versions)
    table.fail(keys.values, fmt::format("must have from 2 to {} values", limits::versions));
  for (const auto [value] : given) {
    if (position_of(*value) < values.size())
      throw InputError(value->where, fmt::format("'choice.values' has {} twice", value_literal(*value)));
    values.push_back({value_literal(*value), "", value->where});
    written.values.push_back(*value);
  }
  if (const auto labels = table.given(keys.labels)) {
    if (labels->size() != values.size())
      table.fail(keys.labels,
                 fmt::format("must have {}, one for each value", counted(std::ssize(values), "text")));
    for (std::size_t i = 0; i < values.size(); ++i) values[i].label = trimmed((*labels)[i]);
  }
  if (const auto first = table.given(keys.first)) {
    const Node& wanted = *first->node;
    const auto is_meant = [&](std::size_t i) {
      return (!wanted.text.empty() && values[i].label == wanted.text) ||
             (number_in(&wanted) && number_in(&wanted) == number_in(&written.values[i]));
    };
    written.choice.first = position_of(wanted);
    for (std::size_t i = 0; written.choice.first == values.size() && i < values.size(); ++i) {
      if (is_meant(i)) written.choice.first = i;
    }
    if (written.choice.first == values.size())
      table.fail(keys.first,
                 fmt::format("is {}, which is not among the 'values'", value_literal(*first->node)));
  }
  const auto is_number = [](const Node& value) {
    return number_in(value.children.size() == 1 ? value.children.data() : &value).has_value();
  };
  const bool suits_slider =
      values.size() >= 4 && !table.has(keys.labels) && std::ranges::all_of(written.values, is_number);
  written.choice.is_slider =
      table.given(keys.control).value_or(suits_slider ? ChoiceControl::slider : ChoiceControl::buttons) ==
      ChoiceControl::slider;
}

/// For a pendulum of one link, `[1, 2]` may stand for `[[1], [2]]`.
void put_in_lists(WrittenChoice& written) {
  for (Node& value : written.values) {
    if (written.key != nullptr && written.key->per_link && value.kind != Node::Kind::list)
      value = {.kind = Node::Kind::list, .where = value.where, .children = {value}};
  }
}

class ChoiceReader {
 public:
  ChoiceReader(Node& document, Reading& reading)
      : document_(document), reading_{reading.folder, reading.inputs} {}

  std::vector<WrittenChoice> all;

  /// `holder` is the top level of a file, whose chapters are those from `first` up to `end`, or with
  /// `is_chapter` the table of one.
  void add_from(const Node& holder, std::size_t first, std::size_t end, bool is_chapter) {
    const Node* list = holder.find("choice");
    if (list == nullptr) return;
    const Node alone{.where = holder.where, .children = {*list}};
    const Table root(alone, root_keys_.section, reading_);
    root.check_keys();
    for (const Table& table : root.tables(root_keys_.choice)) {
      WrittenChoice& written = all.emplace_back();
      const std::string key = written.choice.key = trimmed(table[keys_.key]);
      if (key.empty()) table.fail(keys_.key, "is empty");
      written.choice.label = trimmed(table.given(keys_.label).value_or(""));
      written.choice.where = table.where();
      written.unit = table.given(keys_.unit);
      read_values(table, written);
      if (is_chapter) {
        written.targets = {{first, key}};
      } else if (document_.find("chapter") != nullptr && head_of_key(key) == "chapter") {
        written.targets = {in_named_chapter(table, first, end)};
      } else if (document_.find("chapter") == nullptr ||
                 (&holder == &document_ && is_lesson_key(head_of_key(key)))) {
        written.targets = {{std::nullopt, key}};
      } else {
        written.targets = in_chapters_that_have(table, first, end);
      }
      for (const ChoiceTarget& target : written.targets) {
        written.key = checked_key(table, target);
        for (std::size_t i = target.chapter.value_or(first); i < (target.chapter ? *target.chapter + 1 : end);
             ++i)
          written.choice.chapters.push_back(i);
      }
      put_in_lists(written);
    }
  }

  [[nodiscard]] std::set<const KeySpec*>& asked() { return reading_.asked; }

 private:
  [[noreturn]] void refuse(const Table& table, const std::string& why, const std::string& remedy = "") const {
    table.fail(keys_.key, fmt::format("is \"{}\", which {}", table[keys_.key], why), remedy);
  }

  /// A name may have dots in it, and in an included lesson has gained that lesson's name in front.
  [[nodiscard]] ChoiceTarget in_named_chapter(const Table& table, std::size_t first, std::size_t end) const {
    const std::string key = trimmed(table[keys_.key]);
    const std::size_t start = key.find('.') + 1;
    std::vector<std::string> names;
    for (std::size_t i = first; i < end; ++i)
      names.push_back(document_.find("chapter")->children[i].find("name")->text);
    for (std::size_t dot = start; (dot = key.find('.', dot + 1)) != std::string::npos;) {
      const std::string wanted = folded(key.substr(start, dot - start));
      auto found = std::ranges::find(names, wanted, folded);
      for (auto name = names.begin(); found == names.end() && name != names.end(); ++name) {
        if (means_chapter(wanted, *name, name - names.begin() + 1)) found = name;
      }
      if (found != names.end()) return {first + (found - names.begin()), key.substr(dot + 1)};
    }
    const std::string near = suggestion(key.substr(start, key.find('.', start) - start), names);
    refuse(table, "names no key of a chapter",
           near.empty()
               ? "write a chapter's name or number and then the key, as in \"chapter.2.physics.gravity\""
               : near);
  }

  [[nodiscard]] std::vector<ChoiceTarget> in_chapters_that_have(const Table& table, std::size_t first,
                                                                std::size_t end) const {
    const std::string key = trimmed(table[keys_.key]);
    const KeySpec* head = root_keys_.of_chapter.section.find(head_of_key(key));
    std::vector<ChoiceTarget> targets;
    for (std::size_t i = first; i < end; ++i) {
      Node chapter = document_.find("chapter")->children[i];
      const bool is_card = chapter.find("pendulum") == nullptr && chapter.find("carry_on") == nullptr;
      if (head != nullptr && (head->type == Type::tables ? chapter.find(head->name) == nullptr
                                                         : is_card && head->role == KeyRole::physics))
        continue;
      try {
        static_cast<void>(place_of(chapter, key, root_keys_.of_chapter.section, {}));
        targets.push_back({i, key});
      } catch (const InputError&) {
        // It has no table of that name.
        continue;
      }
    }
    if (targets.empty())
      refuse(table, "no chapter has", "name the table that it is in, as in pendulum.a.lengths");
    return targets;
  }

  [[nodiscard]] std::string hint_for(const KeyPlace& unknown) const {
    const std::string& name = unknown.node->key;
    const Section& top = root_keys_.section;
    std::vector<std::string> paths;
    for (const KeySpec& outer : top.keys) {
      if (unknown.path == "." + name && outer.section != nullptr && outer.section->base == nullptr &&
          outer.section->find(name) != nullptr)
        paths.push_back(fmt::format("\"{}.{}\"", outer.name, name));
    }
    return paths.empty() || paths.size() > 3 ? hint_for_unknown(name, *unknown.unknown_in, top)
                                             : "start with its table: write " + listed(paths);
  }

  const KeySpec* checked_key(const Table& table, const ChoiceTarget& target) {
    const std::string head = head_of_key(target.key);
    if (std::ranges::count(split_words("format chapter choice golden scene name"), head) > 0)
      refuse(table, "a page cannot change");
    Node probed = document_;
    const KeyPlace place = place_of_target(probed, target, table.where(keys_.key));
    if (place.unknown_in != nullptr) refuse(table, "is no key", hint_for(place));
    const auto [known, is_new] =
        taken_.emplace(std::pair(target.chapter, place.path + "." + place.node->key), table.where().line);
    if (!is_new)
      refuse(table, fmt::format("the choice on line {} changes too", known->second), "keep one of them");
    return place.key;
  }

  Node& document_;
  /// It notes nodes that do not last, so it is not the document's.
  Reading reading_;
  const RootKeys& root_keys_ = keys_of<RootKeys>();
  const ChoiceKeys& keys_ = keys_of<ChoiceKeys>();
  /// The line of the choice that has each key.
  std::map<std::pair<std::optional<std::size_t>, std::string>, unsigned> taken_;
};

}  // namespace

bool means_chapter(const std::string& step, const std::string& name, std::optional<std::size_t> number) {
  return folded(step) == folded(name) || folded(name).ends_with(": " + folded(step)) ||
         (number && step == std::to_string(*number));
}

std::vector<WrittenChoice> take_choices(Node& document, const std::vector<IncludedLesson>& included,
                                        Reading& reading) {
  ChoiceReader reader(document, reading);
  Node* chapters = document.find("chapter");
  const std::size_t count = chapters != nullptr ? chapters->children.size() : 1;
  reader.add_from(document, 0, count, false);
  for (const IncludedLesson& inner : included)
    reader.add_from(inner.lesson, inner.first_chapter, inner.end_chapter, false);
  for (std::size_t i = 0; chapters != nullptr && i < count; ++i) {
    reader.add_from(chapters->children[i], i, i + 1, true);
    chapters->children[i].erase("choice");
  }
  document.erase("choice");
  reading.asked.merge(reader.asked());
  return std::move(reader.all);
}

void write_picks(Node& document, const std::vector<WrittenChoice>& choices, const Picks& picks) {
  // A whole table goes in before the keys that are in it.
  std::multimap<std::size_t, std::pair<const ChoiceTarget*, Node>> writes;
  for (std::size_t i = 0; i < picks.size(); ++i) {
    const std::optional<std::size_t> pick = picks[i];
    if (!pick) continue;
    for (const ChoiceTarget& target : choices[i].targets)
      writes.emplace(std::ranges::count(target.key, '.'), std::pair(&target, choices[i].values[*pick]));
  }
  for (auto& [depth, write] : writes) {
    auto& [target, value] = write;
    Node& node = *place_of_target(document, *target, value.where).node;
    value.key = node.key;
    value.key_where = value.where;
    node = std::move(value);
  }
}

}  // namespace pendula
