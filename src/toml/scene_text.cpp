#include "toml/scene_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"

namespace pendula {
namespace {

template <class Tree>
Tree* child_of(Tree& node, const std::string& step) {
  if (node.kind != Node::Kind::list) return node.find(step);
  std::size_t index = 0;
  const bool whole = std::from_chars(step.data(), step.data() + step.size(), index).ec == std::errc();
  return whole && index < node.children.size() ? &node.children[index] : nullptr;
}

/// A table that only dotted keys make goes with the last of them.
void drop_empty_tables(Node& node) {
  for (Node& child : node.children) drop_empty_tables(child);
  if (node.kind == Node::Kind::table)
    std::erase_if(node.children,
                  [](const Node& child) { return child.kind <= Node::Kind::list && child.children.empty(); });
}

std::string values_of(Node node) {
  drop_empty_tables(node);
  return node.canonical();
}

bool find_node(const Node& node, Node::Kind kind, const Location& where, SceneText::Path& path) {
  if (!path.empty() && node.kind == kind && node.where.line == where.line &&
      node.where.column == where.column)
    return true;
  for (std::size_t i = 0; i < node.children.size(); ++i) {
    path.push_back(node.kind == Node::Kind::list ? std::to_string(i) : node.children[i].key);
    if (find_node(node.children[i], kind, where, path)) return true;
    path.pop_back();
  }
  return false;
}

bool find_within(const Node& node, const Location& where, SceneText::Path& path) {
  const auto holds = [&, place = std::pair(where.line, where.column)](const Location& span) {
    return std::pair(span.line, span.column) <= place && place < std::pair(span.end_line, span.end_column);
  };
  // The name in a table's header is the place of its first key too, if that is dotted.
  if (!path.empty() && node.kind == Node::Kind::table && node.where.line == where.line &&
      node.where.column == where.column)
    return true;
  for (std::size_t i = 0; i < node.children.size(); ++i) {
    path.push_back(node.kind == Node::Kind::list ? std::to_string(i) : node.children[i].key);
    const Node& child = node.children[i];
    const bool is_whole_list = child.kind == Node::Kind::list && child.where.line == where.line &&
                               child.where.column == where.column && !child.children.empty() &&
                               child.children[0].where.column != where.column;
    if (is_whole_list || find_within(child, where, path)) return true;
    path.pop_back();
  }
  return !path.empty() && (holds(node.where) || holds(node.key_where));
}

}  // namespace

std::string value_literal(const Node& value) {
  if (value.kind == Node::Kind::text) return string_literal(value.text);
  if (value.kind == Node::Kind::number) return fmt::format("{}", value.number);
  if (value.kind == Node::Kind::flag) return value.number != 0 ? "true" : "false";
  if (value.kind == Node::Kind::date) return value.text;
  const bool is_table = value.kind == Node::Kind::table;
  std::vector<std::string> items;
  items.reserve(value.children.size());
  for (const Node& item : value.children)
    items.push_back((is_table ? key_literal(item.key) + " = " : "") + value_literal(item));
  return is_table ? fmt::format("{{ {} }}", fmt::join(items, ", "))
                  : fmt::format("[{}]", fmt::join(items, ", "));
}

std::string key_literal(const std::string& key) {
  const auto is_plain = [](unsigned char c) {
    return c < 0x80 && (std::isalnum(c) != 0 || c == '_' || c == '-');
  };
  return !key.empty() && std::ranges::all_of(key, is_plain) ? key : string_literal(key);
}

SceneText::SceneText(std::string text, Location file)
    : text_(std::move(text)), file_(std::move(file)), document_(parse_document(text_, file_)) {}

const Node* SceneText::find(const Path& path) const {
  const Node* node = &document_;
  for (const std::string& step : path) node = node != nullptr ? child_of(*node, step) : nullptr;
  return node;
}

SceneText::Path SceneText::table_at(const Location& where) const {
  Path path;
  find_node(document_, Node::Kind::table, where, path);
  return path;
}

SceneText::Path SceneText::text_at(const Location& where) const {
  Path path;
  find_node(document_, Node::Kind::text, where, path);
  return path;
}

SceneText::Path SceneText::path_at(const Location& where) const {
  Path path;
  find_within(document_, where, path);
  return path;
}

std::size_t SceneText::offset_of(unsigned line, unsigned column) const {
  std::size_t at = text_.starts_with("\uFEFF") ? 3 : 0;
  for (; line > 1; --line) at = line_at(at).end;
  for (; column > 1 && at < text_.size(); --column) {
    do {
      ++at;
    } while ((static_cast<unsigned char>(text_[at]) & 0xC0U) == 0x80);
  }
  return at;
}

SceneText::Span SceneText::span_of(const Location& where) const {
  return {offset_of(where.line, where.column), offset_of(where.end_line, where.end_column)};
}

SceneText::Span SceneText::line_at(std::size_t offset) const {
  return {std::max(offset == 0 ? 0 : text_.rfind('\n', offset - 1) + 1,
                   std::size_t{text_.starts_with("\uFEFF") ? 3U : 0U}),
          std::min(text_.find('\n', offset), text_.size() - 1) + 1};
}

/// Whether it is a value after an equals sign, and not made by headers or dotted keys.
bool SceneText::is_inline(const Node& node) const {
  if (node.kind > Node::Kind::list) return true;
  if (node.kind == Node::Kind::list) return node.children.empty() || is_inline(node.children[0]);
  return &node != &document_ && text_[span_of(node.where).begin] == '{';
}

/// Of those that stand under its own header.
std::size_t SceneText::end_of_entries(const Node& table) const {
  std::size_t end = 0;
  for (const Node& entry : table.children) {
    if (is_inline(entry))
      end = std::max(end, span_of(entry.where).end);
    else if (entry.kind == Node::Kind::table && text_[span_of(entry.where).begin] != '[')
      end = std::max(end, end_of_entries(entry));
  }
  return end;
}

bool SceneText::adopt(const std::string& text, const Node& wanted) {
  try {
    Node parsed = parse_document(text, file_);
    if (values_of(parsed) != values_of(wanted)) return false;
    document_ = std::move(parsed);
    text_ = text;
    return true;
  } catch (const InputError&) {
    return false;
  }
}

Node SceneText::with(const Path& path, Node value, std::optional<std::size_t> position) const {
  Node wanted = document_;
  Node* node = &wanted;
  for (const std::string& step : path) {
    Node* child = child_of(*node, step);
    if (child == nullptr && node->kind != Node::Kind::table)
      throw InputError(node->where, fmt::format("there is no place for '{}'", fmt::join(path, ".")));
    node = child != nullptr ? child : &node->children.emplace_back(Node{.key = step});
  }
  value.key = position ? "" : node->key;
  if (position) {
    node->kind = Node::Kind::list;
    node->children.insert(
        node->children.begin() + std::min<std::ptrdiff_t>(*position, std::ssize(node->children)),
        std::move(value));
  } else {
    *node = std::move(value);
  }
  return wanted;
}

void SceneText::set(const Path& path, const std::string& literal) {
  const Node wanted =
      with(path, parse_document(key_literal(path.back()) + " = " + literal, {}).children.at(0));
  if (const Node* old = find(path); old != nullptr) {
    const auto [begin, end] = span_of(old->where);
    if (is_inline(*old) && adopt(std::string(text_).replace(begin, end - begin, literal), wanted)) return;
    erase(path);
  }

  // The nearest table that can take it, as a dotted key from there.
  for (auto depth = std::ssize(path); depth-- > 0;) {
    const Node* host = find({path.begin(), path.begin() + depth});
    if (host == nullptr || host->kind != Node::Kind::table) continue;
    Path steps(path.begin() + depth, path.end());
    std::ranges::transform(steps, steps.begin(), key_literal);
    const std::string entry = fmt::format("{} = {}", fmt::join(steps, "."), literal);
    const std::size_t last = end_of_entries(*host);
    std::string text = text_;
    if (is_inline(*host)) {
      text.insert(last > 0 ? last : span_of(host->where).begin + 1,
                  last > 0 ? ", " + entry : " " + entry + " ");
    } else {
      const Span line = line_at(last > 0 ? last - 1 : span_of(host->where).begin);
      const std::size_t at = last > 0 || host != &document_ ? line.end : line_at(0).begin;
      const std::string indent =
          text.substr(line.begin, last > 0 ? text.find_first_not_of(" \t", line.begin) - line.begin : 0);
      text.insert(at, fmt::format("{}{}{}{}",
                                  at == text.size() && !text.empty() && text.back() != '\n' ? newline() : "",
                                  indent, entry, newline()));
    }
    if (adopt(text, wanted)) return;
  }
  throw InputError(file_, fmt::format("cannot write '{}' into this text", fmt::join(path, ".")));
}

/// A line, with the one above it if that is blank.
SceneText::Span SceneText::with_blank_line(Span span) const {
  if (span.begin == line_at(0).begin) return span;
  const Span above = line_at(span.begin - 1);
  return text_.find_first_not_of("\r\n", above.begin) >= above.end ? Span{above.begin, span.end} : span;
}

void SceneText::spans_to_erase(const Node& node, bool with_comments, std::vector<Span>& spans) const {
  const Span own = span_of(node.where);
  if (!is_inline(node)) {
    const bool has_header = node.kind == Node::Kind::table && text_[own.begin] == '[';
    if (has_header) spans.push_back(with_blank_line(line_at(own.begin)));
    for (const Node& child : node.children) spans_to_erase(child, with_comments || has_header, spans);
    return;
  }
  // Back over the rest of a dotted key.
  const std::size_t before =
      text_.find_last_of("\n{[,", std::max<std::size_t>(span_of(node.key_where).begin, 1) - 1);
  if (!node.key.empty() && (before == std::string::npos || text_[before] == '\n')) {
    const Span line = line_at(own.end - 1);
    const std::size_t comment = with_comments ? line.end : text_.find('#', own.end);
    return spans.push_back({line_at(span_of(node.key_where).begin).begin, std::min(comment, line.end)});
  }
  const std::size_t begin = node.key.empty() ? own.begin : text_.find_first_not_of(" \t", before + 1);
  const std::size_t next = text_.find_first_not_of(" \t", own.end);
  if (text_[next] == ',') {
    const std::size_t end = text_.find_first_not_of(" \t", next + 1);
    const Span lines{line_at(begin).begin, line_at(end).end};
    const bool alone = text_.find_first_not_of(" \t", lines.begin) == begin &&
                       text_.find_first_not_of("\r\n", end) >= lines.end;
    return spans.push_back(alone ? lines : Span{begin, end});
  }
  spans.push_back({before != std::string::npos && text_[before] == ',' ? before : begin, own.end});
}

void SceneText::erase(const Path& path) {
  const Node* node = find(path);
  if (node == nullptr) return;
  // Dotted keys in one inline table would share their commas.
  if (!is_inline(*node) && node->kind == Node::Kind::table && text_[span_of(node->where).begin] != '[' &&
      node->children.size() > 1) {
    Path inner = path;
    inner.push_back(node->children[0].key);
    erase(inner);
    return erase(path);
  }
  Node wanted = document_;
  Node* parent = &wanted;
  for (std::size_t i = 0; i + 1 < path.size(); ++i) parent = child_of(*parent, path[i]);
  parent->children.erase(parent->children.begin() +
                         (child_of(*parent, path.back()) - parent->children.data()));
  std::vector<Span> spans;
  spans_to_erase(*node, false, spans);
  std::ranges::sort(spans, std::greater(), &Span::begin);
  std::string text = text_;
  for (std::size_t limit = text.size(); const Span span : spans)
    text.erase(span.begin, std::min(span.end, std::exchange(limit, span.begin)) - span.begin);
  if (!adopt(text, wanted))
    throw InputError(node->where, fmt::format("cannot take '{}' out of this text", fmt::join(path, ".")));
}

void SceneText::move_to(const std::filesystem::path& folder, const std::vector<Path>& names) {
  namespace fs = std::filesystem;
  const fs::path from = fs::weakly_canonical(fs::absolute(file_.file).parent_path());
  const fs::path to = fs::weakly_canonical(fs::absolute(folder / "."));
  for (const Path& path : names) {
    const fs::path name = find(path)->text;
    if (name.is_absolute() || from / "" == to / "") continue;
    const fs::path file = fs::weakly_canonical((from / name).parent_path()) / name.filename();
    set(path, string_literal(file.lexically_relative(to).string()));
  }
}

std::string string_literal(const std::string& text) {
  const auto needs_escape = [](unsigned char c) { return c < ' ' || c == 0x7F || c == '\''; };
  if (text.find_first_of("\\\"") != std::string::npos && std::ranges::none_of(text, needs_escape))
    return "'" + text + "'";
  std::string literal = "\"";
  for (const char c : text)
    literal += c == '"' || c == '\\' ? std::string{'\\', c}
               : c == '\n'           ? "\\n"
               : static_cast<unsigned char>(c) < ' ' || c == 0x7F
                   ? fmt::format("\\u{:04X}", static_cast<int>(c))
                   : std::string{c};
  return literal + '"';
}

}  // namespace pendula
