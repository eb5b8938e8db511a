// The edits of a SceneText that add tables and items, or move them.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "base/error.hpp"
#include "toml/scene_text.hpp"

namespace pendula {
namespace {

std::string inline_table(const std::vector<std::string>& entries) {
  return entries.empty() ? "{}" : fmt::format("{{ {} }}", fmt::join(entries, ", "));
}

Node value_of_literal(const std::string& literal) {
  return parse_document("value = " + literal, {}).children.at(0);
}

std::string header_of(SceneText::Path path, bool in_list) {
  std::erase_if(path, [](const std::string& step) { return std::isdigit(step.at(0)) != 0; });
  return fmt::format("{}{}{}", in_list ? "[[" : "[", fmt::join(path, "."), in_list ? "]]" : "]");
}

}  // namespace

/// Past the last thing that is in it.
std::size_t SceneText::end_of(const Node& node) const {
  if (&node == &document_) return text_.size();
  std::size_t end = span_of(node.where).end;
  for (const Node& child : node.children) end = std::max(end, end_of(child));
  return end;
}

void SceneText::add_item(const Path& list, const std::string& literal) {
  const Node* node = find(list);
  if (node == nullptr || node->kind != Node::Kind::list || node->children.empty()) {
    // Where one text may stand for a list, it is the first item.
    const bool single = node != nullptr && node->kind == Node::Kind::text;
    return set(list, fmt::format("[{}{}]", single ? string_literal(node->text) + ", " : "", literal));
  }
  const std::size_t last = node->children.size() - 1;
  const Node wanted = with(list, value_of_literal(literal), last + 1);
  const Span item = span_of(node->children[last].where);
  const std::size_t line = line_at(item.begin).begin;
  if (text_.find_first_not_of(" \t", line) == item.begin) {
    const std::string indent = text_.substr(line, item.begin - line);
    if (adopt(std::string(text_).insert(line_at(item.end).end, indent + literal + "," + newline()), wanted))
      return;
  }
  if (!adopt(std::string(text_).insert(item.end, ", " + literal), wanted))
    throw InputError(node->where, fmt::format("cannot add to '{}' in this text", fmt::join(list, ".")));
}

bool SceneText::adopt_under_header(const Path& path, Path first_choice,
                                   const std::vector<std::string>& entries, bool in_list,
                                   const Node& wanted) {
  std::string block = newline() + header_of(path, in_list) + newline();
  for (const std::string& entry : entries) block += entry + newline();
  for (Path host = std::move(first_choice);; host.pop_back()) {
    if (const Node* node = find(host)) {
      const std::size_t at = text_.empty() ? 0 : line_at(end_of(*node) - 1).end;
      const bool open_line = at > 0 && text_[at - 1] != '\n';
      if (adopt(std::string(text_).insert(at, open_line ? newline() + block : block), wanted)) return true;
    }
    if (host.empty()) return false;
  }
}

void SceneText::add_table(const Path& path, const std::vector<std::string>& entries) {
  if (!adopt_under_header(path, path, entries, false, with(path, value_of_literal(inline_table(entries)))))
    set(path, inline_table(entries));
}

void SceneText::add_to_list(const Path& list, const std::vector<std::string>& entries) {
  const Node* node = find(list);
  if (node == nullptr || !is_inline(*node)) {
    const std::size_t position = node != nullptr ? node->children.size() : 0;
    Path previous = list;
    if (position > 0) previous.push_back(std::to_string(position - 1));
    if (adopt_under_header(list, previous, entries, true,
                           with(list, value_of_literal(inline_table(entries)), position)))
      return;
  }
  add_item(list, inline_table(entries));
}

SceneText::Path SceneText::add_copy(const Path& list, const Node& table) {
  const auto holds_tables = [](const Node& entry) {
    return entry.kind == Node::Kind::list && !entry.children.empty() &&
           entry.children[0].kind == Node::Kind::table;
  };
  std::vector<std::string> entries;
  for (const Node& entry : table.children) {
    if (!holds_tables(entry)) entries.push_back(key_literal(entry.key) + " = " + value_literal(entry));
  }
  add_to_list(list, entries);
  Path path = list;
  path.push_back(std::to_string(find(list)->children.size() - 1));
  for (const Node& entry : table.children) {
    Path inner = path;
    inner.push_back(entry.key);
    for (std::size_t i = 0; holds_tables(entry) && i < entry.children.size(); ++i)
      add_copy(inner, entry.children[i]);
  }
  return path;
}

SceneText::Span SceneText::block_of(const Node& item) const {
  if (is_inline(item)) return span_of(item.where);
  const auto is_comment = [&](Span line) {
    return line.begin < text_.size() &&
           text_[std::min(text_.find_first_not_of(" \t", line.begin), text_.size() - 1)] == '#';
  };
  const std::size_t top = line_at(0).begin;
  Span block{line_at(span_of(item.where).begin).begin, line_at(end_of(item) - 1).end};
  std::size_t first = block.begin;
  while (first > top && is_comment(line_at(first - 1))) first = line_at(first - 1).begin;
  // The comment that a file starts with is about all of it.
  if (first > top) block.begin = first;
  std::size_t last = block.end;
  while (last < text_.size() && is_comment(line_at(last))) last = line_at(last).end;
  // Those that run up to a header are that table's.
  if (last == text_.size() || text_[text_.find_first_not_of(" \t", last)] != '[') block.end = last;
  return block;
}

void SceneText::move_item(const Path& list, std::size_t from, std::size_t to) {
  if (from != to && !text_.ends_with('\n')) adopt(text_ + newline(), Node(document_));
  for (; from != to; from = from < to ? from + 1 : from - 1) {
    const std::size_t first = from < to ? from : from - 1;
    Node swapped = *find(list);
    const Span a = block_of(find(list)->children.at(first));
    const Span b = block_of(find(list)->children.at(first + 1));
    std::swap(swapped.children[first], swapped.children[first + 1]);
    const auto piece = [&](std::size_t begin, std::size_t end) { return text_.substr(begin, end - begin); };
    if (!adopt(piece(0, a.begin) + piece(b.begin, b.end) + piece(a.end, b.begin) + piece(a.begin, a.end) +
                   piece(b.end, text_.size()),
               with(list, swapped)))
      throw InputError(file_, fmt::format("cannot reorder '{}' in this text", fmt::join(list, ".")));
  }
}

void SceneText::erase_with_comments(const Path& item) {
  const Path list(item.begin(), item.end() - 1);
  const Span own = block_of(*find(item));
  const std::size_t begin = is_inline(*find(item)) ? own.begin : with_blank_line(own).begin;
  Node rest = *find(list);
  rest.children.erase(rest.children.begin() + std::stoi(item.back()));
  // Another table may stand among its own.
  if (!adopt(std::string(text_).erase(begin, own.end - begin), with(list, rest))) erase(item);
}

/// Where the names in a node's headers start, and its entries that stand under none.
void SceneText::find_lines(const Node& node, bool under_header, std::set<std::size_t>& headers,
                           std::vector<Span>& entries) const {
  const Span own = span_of(node.where);
  if (is_inline(node)) {
    if (!under_header) entries.push_back({line_at(own.begin).begin, line_at(own.end - 1).end});
    return;
  }
  const bool has_header = text_[own.begin] == '[';
  if (has_header) headers.insert(text_.find_first_not_of("[ \t", own.begin));
  for (const Node& child : node.children) find_lines(child, under_header || has_header, headers, entries);
}

void SceneText::nest(const std::set<std::string>& keys, const std::string& list) {
  if (!text_.ends_with('\n')) adopt(text_ + newline(), Node(document_));
  Node wanted;
  Node table;
  std::set<std::size_t> headers;
  std::set<std::size_t> other_headers;
  std::vector<Span> entries;
  std::vector<Span> staying;
  for (const Node& entry : document_.children) {
    const bool moves = keys.contains(entry.key);
    (moves ? table : wanted).children.push_back(entry);
    find_lines(entry, false, moves ? headers : other_headers, moves ? entries : staying);
  }
  wanted.children.push_back({.kind = Node::Kind::list, .key = list, .children = {table}});

  std::size_t start = headers.empty() ? text_.size() : line_at(*headers.begin()).begin;
  for (const Span entry : entries) start = std::min(start, entry.begin);
  std::string text = text_;
  for (auto header = headers.rbegin(); header != headers.rend(); ++header) text.insert(*header, list + ".");
  // The entries that stay must stand above the new header.
  std::ranges::sort(staying, std::greater(), &Span::begin);
  std::string raised;
  for (const auto [begin, end] : staying) {
    if (begin < start) break;
    raised.insert(0, text, begin, end - begin);
    text.erase(begin, end - begin);
  }
  if (!adopt(text.insert(start, raised + newline() + header_of({list}, true) + newline()), wanted))
    throw InputError(file_, fmt::format("cannot move this text's keys under [[{}]]", list));
}

}  // namespace pendula
