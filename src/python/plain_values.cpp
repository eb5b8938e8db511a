#include "python/plain_values.hpp"

#include <algorithm>
#include <cmath>

#include "python/waiting.hpp"
#include "reading/format/format.hpp"

namespace pendula::python {
namespace {

template <class Item>
void declare_block(py::module_& module, const char* name) {
  py::class_<Block<Item>>(module, name, py::buffer_protocol()).def_buffer([](Block<Item>& block) {
    return py::buffer_info(block.items.data(), std::ssize(block.items));
  });
}

/// In the names of pendula.kinds.
std::string annotation_of(const KeySpec& key) {
  std::string words;
  for (const std::string& word : key.words) words += (words.empty() ? "Literal[\"" : ", \"") + word + '"';
  words += ']';
  switch (key.type) {
    case Type::number:
    case Type::expression:
    case Type::whole: return "Number";
    case Type::numbers:
    case Type::expressions:
    case Type::wholes: return "Numbers";
    case Type::named_numbers:
    case Type::named_expressions: return "Named";
    case Type::points: return "Points";
    case Type::value: return "Value";
    case Type::values: return "Values";
    case Type::flag: return "bool";
    case Type::text: return key.names_file ? "File" : "Text";
    case Type::texts: return "Texts";
    case Type::text_pairs: return "Sequence[Texts]";
    case Type::choice: return words;
    case Type::choices: return "Union[" + words + ", Sequence[" + words + "]]";
    case Type::color: return "str";
    case Type::colors: return "Sequence[str]";
    case Type::colormap: return "Union[" + words + ", Sequence[str]]";
    case Type::table: return "{}";
    case Type::tables: break;
  }
  return "Sequence[{}]";
}

}  // namespace

void declare_blocks(py::module_& module) {
  declare_block<double>(module, "Doubles");
  declare_block<std::uint8_t>(module, "Bytes");
}

py::list to_texts(const std::vector<std::string>& texts) {
  py::list list;
  for (const std::string& text : texts) list.append(to_text(text));
  return list;
}

py::list to_columns(std::vector<TableColumn> columns) {
  py::list list;
  for (TableColumn& column : columns)
    list.append(
        py::make_tuple(to_text(column.name), to_block(std::move(column.numbers)), to_texts(column.words)));
  return list;
}

py::object to_plain(const Node& node) {
  if (node.kind == Node::Kind::table) {
    py::dict table;
    for (const Node& child : node.children) table[to_text(child.key)] = to_plain(child);
    return {std::move(table)};
  }
  if (node.kind == Node::Kind::list) {
    py::list list;
    for (const Node& child : node.children) list.append(to_plain(child));
    return {std::move(list)};
  }
  if (node.kind == Node::Kind::text) return to_text(node.text);
  if (node.kind == Node::Kind::flag) return py::bool_(node.number != 0);
  const bool is_whole = std::abs(node.number) < 1e15 && node.number == std::round(node.number) &&
                        (node.number != 0 || !std::signbit(node.number));
  return is_whole ? py::object(py::int_(std::llround(node.number))) : py::float_(node.number);
}

py::list key_declarations() {
  py::list tables;
  for (const Section* section : sections()) {
    py::list keys;
    const auto add = [&](const KeySpec& key) {
      keys.append(py::make_tuple(key.name, annotation_of(key),
                                 key.section != nullptr ? key.section->name : "", key.help, key.unit,
                                 key.default_in_words()));
    };
    for (const KeySpec& key : section->keys) add(key);
    for (std::size_t i = 0; section->base != nullptr && i < section->base->keys.size(); ++i) {
      const KeySpec& key = section->base->keys[i];
      if (key.section != section && std::ranges::count(section->keys, key.name, &KeySpec::name) == 0)
        add(key);
    }
    tables.append(py::make_tuple(section->name, section->header, keys));
  }
  return tables;
}

}  // namespace pendula::python
