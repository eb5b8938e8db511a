#include "toml/document.hpp"

// Where toml++ is header-only, some of its assertions fail on malformed text that it goes on to refuse.
#define TOML_ASSERT(expression) static_cast<void>(0)

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <fstream>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace pendula {
namespace {

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    lines.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return lines;
}

Location start_of_line(const Location& file, unsigned line) {
  return {file.file, line, 1, line, 1, file.included_from};
}

InputError too_deep(const Location& where) {
  return {where, fmt::format("tables and lists are nested more than {} deep", limits::nesting)};
}

/// The end of the string or comment that starts at `at`.
std::size_t end_of_text(std::string_view text, std::size_t at) {
  if (text[at] == '#') return std::min(text.find('\n', at), text.size()) - 1;
  const char quote = text[at];
  const std::string fence(text.substr(at).starts_with(std::string(3, quote)) ? 3 : 1, quote);
  for (at += fence.size(); at < text.size() && !text.substr(at).starts_with(fence); ++at) {
    if (quote == '"' && text[at] == '\\') ++at;
  }
  // A long string may end in quotes of its own.
  return fence.size() == 1 ? at : std::min(text.find_first_not_of(quote, at), text.size()) - 1;
}

/// toml++ recurses once for each part of a dotted key, so a key of nothing but dots must not reach it.
void refuse_endless_keys(std::string_view text, const Location& file) {
  int dots = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '#' || c == '"' || c == '\'') at = end_of_text(text, at);
    if (c == '.') ++dots;
    if ((c == '=' || c == ']') && dots > limits::nesting)
      throw too_deep(
          start_of_line(file, static_cast<unsigned>(std::ranges::count(text.substr(0, at), '\n')) + 1));
    if (std::string_view("=[]{},\n").find(c) != std::string_view::npos) dots = 0;
  }
}

std::string hint_for(std::string_view line, std::string_view description) {
  const auto has = [](std::string_view text, std::string_view part) { return text.find(part) != text.npos; };
  if (has(description, "utf-8") || has(line, {"\0", 1})) return "save the file as UTF-8";
  if (has(line.substr(0, line.find('=')), "```") || has(line.substr(0, line.find('=')), "~~~"))
    return "this line is a Markdown code fence, so remove it and its partner";
  if (has(description, "after '\\r'"))
    return "its lines end in CR alone, so save it with LF or CRLF line endings";
  if (has(description, "00A0")) return "this is a no-break space, so type an ordinary one";
  if (has(line, "“") || has(line, "”") || has(line, "‘") || has(line, "’"))
    return "text needs straight quotes (\")";
  if (has(description, "redefine") && !has(line, "=")) {
    return "a table that comes more than once, such as [[pendulum]], has double brackets each time";
  }
  if (has(description, "escape")) return "text with backslashes goes in single quotes, as in tex = '\\theta'";
  if (!has(line, "=") || has(description, "redefine")) return "";
  const std::string_view value = line.substr(line.find('=') + 1);
  if (has(value, "°")) return "leave out the degree sign, since the unit is in the key";
  if (has(value, "π") || has(value, "pi") || has(value, "*") || has(value, "/")) {
    return "an expression goes in quotes and spells out its products, as in \"0.5 * pi\"";
  }
  return "a number is written like 0.5, text goes in quotes, and a list is written like [1, 2]";
}

Location location_of(const toml::source_region& region, const Location& file) {
  return {file.file,
          std::max(1U, region.begin.line),
          std::max(1U, region.begin.column),
          std::max(1U, region.end.line),
          std::max(1U, region.end.column),
          file.included_from};
}

Node convert(const toml::node& value, const Location& file, int depth, bool keeps_case = false) {
  Node node;
  node.key_where = node.where = location_of(value.source(), file);
  if (depth > limits::nesting) throw too_deep(node.where);
  if (const toml::table* table = value.as_table()) {
    for (const auto& [key, entry] : *table) {
      Node child = convert(entry, file, depth + 1, holds_made_up_names(lower_case(key.str())));
      child.key = keeps_case ? std::string(key.str()) : lower_case(key.str());
      child.key_where = location_of(key.source(), file);
      node.children.push_back(std::move(child));
    }
    std::ranges::stable_sort(node.children, {}, &Node::key);
    if (const auto twin = std::ranges::adjacent_find(node.children, {}, &Node::key);
        twin != node.children.end()) {
      throw InputError(twin->key_where,
                       fmt::format("'{}' is given twice, in different letter case", twin->key));
    }
  } else if (const toml::array* list = value.as_array()) {
    node.kind = Node::Kind::list;
    for (const toml::node& item : *list) node.children.push_back(convert(item, file, depth + 1));
  } else if (const auto* text = value.as_string()) {
    node.kind = Node::Kind::text;
    node.text = text->get();
  } else if (const auto* whole = value.as_integer()) {
    node.kind = Node::Kind::number;
    node.number = static_cast<double>(whole->get());
  } else if (const auto* real = value.as_floating_point()) {
    node.kind = Node::Kind::number;
    node.number = real->get();
  } else if (const auto* flag = value.as_boolean()) {
    node.kind = Node::Kind::flag;
    node.number = flag->get() ? 1 : 0;
  } else {
    node.kind = Node::Kind::date;
  }
  return node;
}

}  // namespace

bool holds_made_up_names(std::string_view key) {
  constexpr std::array<std::string_view, 11> keys{"set",    "parameters", "start", "define",
                                                  "forces", "rates",      "units", "spread",
                                                  "about",  "weights",    "values"};
  return std::ranges::count(keys, key) > 0;
}

const Node* Node::find(std::string_view child) const {
  const auto found = std::ranges::find(children, child, &Node::key);
  return found == children.end() ? nullptr : &*found;
}

Node* Node::find(std::string_view child) { return const_cast<Node*>(std::as_const(*this).find(child)); }

void Node::relocate(const Location& place) {
  key_where = where = place;
  for (Node& child : children) child.relocate(place);
}

void Node::erase(std::string_view child) {
  std::erase_if(children, [&](const Node& entry) { return entry.key == child; });
}

std::string Node::canonical() const {
  std::vector<std::string> parts;
  for (const Node& child : children) parts.push_back(child.canonical());
  if (kind == Kind::table) std::ranges::sort(parts);
  std::string all = fmt::format("{}=({}:{} {}", key, text.size(), text, number);
  for (const std::string& part : parts) all += part;
  return all + ")";
}

Node parse_document(std::string_view text, const Location& file) {
  if (text.size() > limits::file_bytes) {
    throw InputError(start_of_line(file, 1),
                     fmt::format("a scene file can be at most {} MiB", limits::file_bytes >> 20U));
  }
  const std::vector<std::string_view> lines = lines_of(text);
  refuse_endless_keys(text, file);
  try {
    return convert(toml::parse(text), file, 0);
  } catch (const toml::parse_error& error) {
    const Location where = location_of(error.source(), file);
    const std::string_view line = lines[std::min<std::size_t>(where.line, lines.size()) - 1];
    const std::size_t equals = line.find('=');
    const std::size_t start = line.find_first_not_of(" \t");
    const std::string key =
        equals != line.npos && equals > start && equals < 60
            ? fmt::format(" at '{}'", line.substr(start, line.find_first_of(" \t=", start) - start))
            : "";
    throw InputError(where, fmt::format("not valid TOML{} ({})", key, error.description()),
                     hint_for(line, error.description()));
  }
}

std::string read_scene(const Location& file) {
  std::ifstream in(file.file, std::ios::binary);
  std::string text(limits::file_bytes + 1, '\0');
  if (in) in.read(text.data(), static_cast<std::streamsize>(text.size()));
  if (!in && !in.eof())
    throw InputError(file, fmt::format("cannot read the scene: {}", std::strerror(errno)));
  text.resize(in.gcount());
  return text;
}

}  // namespace pendula
