#include "studio/edits/chapter_edits.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "keys/merge.hpp"
#include "reading/tables/root_keys.hpp"
#include "studio/edits/element_names.hpp"
#include "studio/edits/table_mentions.hpp"

namespace pendula {
namespace {

/// With the keys of the file that it includes, and those that it carries on.
Node with_carried_keys(const LessonTexts& texts, std::size_t chapter) {
  const RootKeys& keys = keys_of<RootKeys>();
  const std::vector<Target> hosts = texts.hosts_of(chapter);
  Node node = *texts.written(hosts[0]);
  if (node.find("scene") != nullptr) fill_in(node, *texts.written(hosts[1]), keys.section);
  if (const auto before = texts.lesson()->chapters[chapter].carries_on)
    carry_over(with_carried_keys(texts, *before), {}, node, keys.section);
  return node;
}

void start_afresh(LessonTexts& texts, std::size_t chapter, Consequences& consequences) {
  const Target table = texts.hosts_of(chapter).front();
  const Node whole = with_carried_keys(texts, chapter);
  SceneText& text = texts.text(table.file);
  consequences.push_back("Chapter \"" + texts.lesson()->chapters[chapter].name +
                         "\" keeps its pendulums, but starts them afresh");
  text.erase(below(table.path, "carry_on"));
  for (const Node& entry : whole.children) {
    const Node* own = texts.written({table.file, below(table.path, entry.key)});
    const KeyPath path = below(table.path, entry.key);
    if (own != nullptr ? own->canonical() == entry.canonical() : !entry.inherited) continue;
    text.erase(path);
    if (key_at(path).type != Type::tables) text.set(path, value_literal(entry));
    for (std::size_t i = 0; key_at(path).type == Type::tables && i < entry.children.size(); ++i)
      text.add_copy(path, entry.children[i]);
  }
  texts.end_step();
}

/// For each of the lesson's chapters, the position in this list of the table that it comes from, if it comes
/// from one.
std::vector<std::optional<std::size_t>> positions_in(const LessonTexts& texts, const Target& list) {
  std::vector<std::optional<std::size_t>> positions(texts.lesson()->chapters.size());
  for (std::size_t i = 0; i < positions.size(); ++i) {
    for (const Target& host : texts.hosts_of(i)) {
      if (host.file == list.file && host.path.size() == 2) positions[i] = std::stoul(host.path.back());
    }
  }
  return positions;
}

/// `order` has the chapters that there will be.
void free_those_that_would_change(LessonTexts& texts, const std::vector<std::size_t>& order,
                                  Consequences& consequences) {
  const std::vector<Chapter>& chapters = texts.lesson()->chapters;
  std::optional<std::size_t> last_with_pendulums;
  for (const std::size_t i : order) {
    if (chapters[i].carries_on && chapters[i].carries_on != last_with_pendulums && texts.lesson() != nullptr)
      start_afresh(texts, i, consequences);
    if (!chapters[i].scene->pendulums.empty()) last_with_pendulums = i;
  }
}

}  // namespace

void free_heirs_of(LessonTexts& texts, const Target& chapter, Consequences& consequences) {
  const auto positions = positions_in(texts, chapter);
  std::vector<std::size_t> order(positions.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](std::size_t i) { return positions[i] == std::stoul(chapter.path.back()); });
  free_those_that_would_change(texts, order, consequences);
}

Target move_chapter(LessonTexts& texts, const Target& chapter, std::size_t to, Consequences& consequences) {
  if (texts.lesson() != nullptr) {
    const auto positions = positions_in(texts, chapter);
    std::vector<std::size_t> order(positions.size());
    std::iota(order.begin(), order.end(), 0);
    const auto is_in_list = [&](std::size_t i) { return positions[i].has_value(); };
    const auto first = std::ranges::find_if(order, is_in_list);
    const auto later = [&](std::size_t i) {
      return position_after_move(positions[i].value_or(0), std::stoul(chapter.path.back()), to);
    };
    std::stable_sort(first, std::find_if_not(first, order.end(), is_in_list),
                     [&](std::size_t a, std::size_t b) { return later(a) < later(b); });
    free_those_that_would_change(texts, order, consequences);
  }
  return move_table(texts, chapter, to);
}

}  // namespace pendula
