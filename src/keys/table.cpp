#include "keys/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <stdexcept>

#include "base/text.hpp"
#include "files/files.hpp"
#include "keys/key_hints.hpp"

namespace pendula {

Table::Table(const Table& parent, const KeySpec& key, const Node* node)
    : node_(node),
      section_(key.section),
      top_(parent.top_),
      path_(parent.path_of(key.name)),
      where_(node != nullptr ? node->where : parent.where_),
      reading_(parent.reading_) {}

std::string Table::path_of(std::string_view key) const {
  return path_.empty() ? std::string(key) : fmt::format("{}.{}", path_, key);
}

const Node* Table::find(const KeySpec& key) const {
  if (section_->find(key.name) != &key) throw std::logic_error(path_of(key.name) + " is another table's key");
  return present() ? node_->find(key.name) : nullptr;
}

const Node* Table::take(const KeySpec& key) const {
  reading_->asked.insert(&key);
  return *reading_->used.insert(find(key)).first;
}

std::optional<InputFile> Table::named_file(const Key<InputFile>& key) const {
  const Node* name = take(key);
  if (name == nullptr) return std::nullopt;
  const std::filesystem::path folder =
      name->where.line > 0 ? std::filesystem::path(name->where.file).parent_path() : reading_->folder;
  return reading_->inputs.add(folder / Entry{*name, key, path_of(key.name())}.as<std::string>(), name->where);
}

std::optional<InputFile> Table::given(const Key<InputFile>& key) const {
  const std::optional<InputFile> named = named_file(key);
  if (!named) return std::nullopt;
  const InputFile& file = *named;
  if (std::error_code unreadable; !std::filesystem::is_regular_file(file.path(), unreadable))
    fail(key, fmt::format("names {}, which is not a file", file.path().string()),
         "the path starts from the scene's folder");
  if (!std::ifstream(file.path()))
    fail(key, fmt::format("names {}, which cannot be read: {}", file.path().string(), std::strerror(errno)));
  if (is_lfs_pointer(file.path()))
    fail(key, fmt::format("names {}, which is a Git LFS pointer", file.path().string()),
         std::string(lfs_remedy));
  return file;
}

std::vector<Table> Table::tables(const KeySpec& key) const {
  const Node* list = take(key);
  return list != nullptr ? subtables(*list) : std::vector<Table>{};
}

std::vector<Table> Table::subtables(const Node& child) const {
  const KeySpec& key = *section_->find(child.key);
  const Entry entry{child, key, path_of(child.key)};
  if (key.type == Type::table) {
    if (child.kind == Node::Kind::table) return {Table(*this, key, &child)};
    entry.fail(
        fmt::format("must be one table, not {}: write [{}] in single brackets, and '{} = ...' below it",
                    entry.described(), entry.path, key.section->keys.front().name));
  }
  std::vector<Table> found;
  if (key.type != Type::tables) return found;
  const auto is_table = [](const Node& item) { return item.kind == Node::Kind::table; };
  if (child.kind != Node::Kind::list || !std::ranges::all_of(child.children, is_table))
    entry.fail(fmt::format("can come more than once, so it has double brackets: write [[{}]]", entry.path),
               child.kind == Node::Kind::list
                   ? fmt::format("or put each item in braces, as in [{{ {} = ... }}]",
                                 key.section->keys.front().name)
                   : "");
  if (child.children.size() > limits::elements)
    Entry{child.children[limits::elements], key, entry.path}.fail(
        fmt::format("can come at most {} times", limits::elements));
  for (const Node& item : child.children) found.push_back(Table(*this, key, &item));
  return found;
}

bool Table::mentions_pi(const KeySpec& key) const {
  return has(key) && std::ranges::any_of(find(key)->children, [](const Node& item) {
           return lower_case(item.text).find("pi") != std::string::npos ||
                  item.text.find("π") != std::string::npos;
         });
}

void Table::fail(const KeySpec& key, const std::string& message, const std::string& remedy) const {
  throw InputError(where(key), fmt::format("'{}' {}", path_of(key.name), message), remedy);
}

void Table::fail(const std::string& message, const std::string& remedy) const {
  throw InputError(where_, fmt::format("'{}' {}", path_, message), remedy);
}

void Table::warn(const KeySpec& key, const std::string& message, const std::string& remedy) const {
  if (inherits(key)) return;
  reading_->warnings.push_back(
      warning(where(key), fmt::format("'{}' {}", path_of(key.name), message), remedy));
}

void Table::require(const KeySpec& key) const {
  if (has(key)) return;
  fail(key, fmt::format("is missing. {}{}", key.help,
                        key.type == Type::choice ? " It is one of " + listed(key.words) + "." : ""));
}

void Table::warn_if_idle(bool idle, std::initializer_list<std::reference_wrapper<const KeySpec>> keys,
                         const std::string& reason, const std::string& remedy) const {
  for (const KeySpec& key : keys) {
    if (idle && has(key)) warn(key, "has no effect, since " + reason, remedy);
  }
}

void Table::check_keys() const {
  for (const Node& child : node_->children) {
    const KeySpec* key = section_->find(child.key);
    if (key == nullptr)
      throw InputError(child.key_where, fmt::format("unknown key '{}'", path_of(child.key)),
                       hint_for_unknown(child.key, *section_, *top_));
    for (const std::string& rival : split_words(key->rival)) {
      if (node_->find(rival) != nullptr)
        fail(*key, fmt::format("cannot be given with '{}'", rival), "keep one of them");
    }
    for (const Table& inner : subtables(child)) inner.check_keys();
  }
}

void Table::check_all_read() const {
  for (const Node& child : node_->children) {
    if (child.inherited) continue;
    if (!reading_->used.contains(&child))
      throw InputError(child.key_where,
                       fmt::format("'{}' has no effect with the other keys here", path_of(child.key)),
                       "remove it");
    for (const Table& inner : subtables(child)) inner.check_all_read();
  }
}

}  // namespace pendula
