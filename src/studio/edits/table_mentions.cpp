#include "studio/edits/table_mentions.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <vector>

#include <fmt/format.h>

#include "base/error.hpp"
#include "expressions/syntax.hpp"

namespace pendula {
namespace {

/// A table as times and animations call it.
struct MentionedTable {
  std::string kind;
  /// From 1.
  std::size_t number = 1;
  std::string name;
  bool is_alone = true;
  Target host;

  MentionedTable(const LessonTexts& texts, const Target& table) : kind(key_at(table.path).name) {
    const bool is_listed = is_position(table.path.back());
    host = {table.file, above(table.path, is_listed ? 2 : 1)};
    if (const Node* own = texts.written({table.file, below(table.path, "name")})) name = own->text;
    if (!is_listed) return;
    number = std::stoul(table.path.back()) + 1;
    is_alone = texts.written({table.file, above(table.path)})->children.size() == 1;
  }
};

/// Is given the name or number by which a value may mean a table of the kind, and whether the kind is written
/// before that. It is empty where only the kind is. Returns what to write in place of both, if anything.
using Rewrite =
    std::function<std::optional<std::string>(const CrossReference&, const std::string& item, bool has_kind)>;

std::string rewritten(const CrossReference& reference, const MentionedTable& table, const Rewrite& rewrite) {
  const std::string prefix = table.kind + ".";
  const auto rewrite_path = [&](const std::string& path, std::size_t end) {
    const std::string owner = path.substr(0, end);
    const bool has_kind = owner == table.kind || owner.starts_with(prefix);
    const auto other =
        rewrite(reference, has_kind ? owner.substr(std::min(prefix.size(), owner.size())) : owner, has_kind);
    return other ? *other + path.substr(end) : path;
  };
  const std::string& text = reference.value.text;
  if (reference.kind == Refers::key) {
    if (!text.starts_with(prefix)) return text;
    const std::size_t dot = text.find('.', prefix.size());
    const bool has_item =
        dot != std::string::npos &&
        section_at({table.kind}).find(text.substr(prefix.size(), dot - prefix.size())) == nullptr;
    return rewrite_path(text, has_item ? dot : table.kind.size());
  }
  std::string result;
  for (const Token& token : tokens_of(text)) {
    const std::size_t dot = token.text.rfind('.');
    const std::string part =
        token.kind == Token::Kind::name && dot != std::string::npos ? token.text.substr(dot + 1) : "";
    const bool is_moment = part == "start" || part == "end" || part.starts_with("step");
    result += is_moment ? rewrite_path(token.text, dot) : token.text;
  }
  return result;
}

void rewrite_mentions(LessonTexts& texts, const MentionedTable& table, const Rewrite& rewrite) {
  // Only the tables directly in a scene or chapter have moments, or start a key.
  if (!table.host.path.empty() && key_at(table.host.path).name != "chapter") return;
  std::vector<CrossReference> references = texts.references_in(table.host);
  for (std::size_t i = 0; texts.lesson() != nullptr && i < texts.lesson()->chapters.size(); ++i) {
    const std::vector<Target> hosts = texts.hosts_of(i);
    const auto owner = std::ranges::find_if(hosts, [&](const Target& host) {
      return texts.written({host.file, below(host.path, table.kind)}) != nullptr;
    });
    if (owner != hosts.end() && *owner == table.host)
      std::ranges::move(texts.references_of(i), std::back_inserter(references));
  }
  for (const CrossReference& reference : references) {
    if ((reference.kind != Refers::moment && reference.kind != Refers::key) ||
        reference.value.kind != Node::Kind::text)
      continue;
    if (const std::string text = rewritten(reference, table, rewrite); text != reference.value.text)
      texts.rewrite(reference, text);
  }
}

}  // namespace

void rename_in_times(LessonTexts& texts, const Target& target, const std::optional<std::string>& name) {
  const MentionedTable table(texts, target);
  rewrite_mentions(texts, table,
                   [&](const CrossReference& reference, const std::string& item, bool has_kind) {
                     if (item.empty() || item != table.name) return std::optional<std::string>();
                     if (!name) return std::optional(fmt::format("{}.{}", table.kind, table.number));
                     if (name->find('.') != std::string::npos ||
                         (reference.kind == Refers::moment && tokens_of(*name + ".start").size() != 1))
                       throw InputError({},
                                        fmt::format("\"{}\" cannot be written in {}, which goes by this name",
                                                    *name, texts.described(reference)),
                                        "start with a letter, and use only letters, digits and _");
                     return std::optional(has_kind ? table.kind + "." + *name : *name);
                   });
}

void renumber_in_times(LessonTexts& texts, const Target& target, std::size_t to) {
  const MentionedTable table(texts, target);
  rewrite_mentions(texts, table, [&](const CrossReference&, const std::string& item, bool has_kind) {
    const std::size_t number = has_kind && is_position(item) ? std::stoul(item) : 0;
    return number == 0 ? std::nullopt
                       : std::optional(fmt::format(
                             "{}.{}", table.kind, position_after_move(number - 1, table.number - 1, to) + 1));
  });
}

void remove_from_times(LessonTexts& texts, const Target& target) {
  const MentionedTable table(texts, target);
  rewrite_mentions(
      texts, table, [&](const CrossReference& reference, const std::string& item, bool has_kind) {
        const std::size_t number = has_kind && is_position(item) ? std::stoul(item) : 0;
        const bool is_inside = reference.file == target.file && reference.path.size() > target.path.size() &&
                               std::equal(target.path.begin(), target.path.end(), reference.path.begin());
        if (!is_inside &&
            (item.empty() ? has_kind && table.is_alone : item == table.name || number == table.number))
          throw StillNeeded(
              reference, fmt::format("that was not done, since {} goes by it", texts.described(reference)));
        return number > table.number ? std::optional(fmt::format("{}.{}", table.kind, number - 1))
                                     : std::nullopt;
      });
}

}  // namespace pendula
