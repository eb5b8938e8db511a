#include "studio/edits/lesson_texts.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "reading/format/key_edits.hpp"
#include "resolve/choices/written_choices.hpp"

namespace pendula {
namespace {

/// The start of a dotted key that names this chapter, or else nothing. A name may have dots in it.
std::string lead_for(const std::string& key, const std::string& name, std::optional<std::size_t> number) {
  const std::string head = "chapter.";
  for (std::size_t dot = head.size();
       key.starts_with(head) && (dot = key.find('.', dot + 1)) != std::string::npos;) {
    if (means_chapter(key.substr(head.size(), dot - head.size()), name, number))
      return key.substr(0, dot + 1);
  }
  return {};
}

}  // namespace

LessonTexts::LessonTexts(Workspace& workspace)
    : workspace_(&workspace), lessons_{workspace.good().lesson}, fault_(workspace.fault()) {
  for (std::size_t file = 0; file < workspace.files().size(); ++file) ids_.push_back(workspace.ids(file));
}

void LessonTexts::load() const {
  if (std::exchange(is_loaded_, true)) return;
  std::map<std::size_t, std::string> texts;
  for (const auto& [file, copy] : before_) texts[file] = copy.text();
  try {
    lessons_.push_back(std::make_shared<const Lesson>(workspace_->try_texts(texts)));
    fault_.reset();
  } catch (const InputError& error) {
    fault_ = error.diagnostic;
  }
}

const Lesson* LessonTexts::lesson() const { return fault() ? nullptr : lessons_.back().get(); }

const std::optional<Diagnostic>& LessonTexts::fault() const {
  load();
  return fault_;
}

const SceneText* LessonTexts::parsed(std::size_t file) const {
  return before_.contains(file) ? &before_.at(file) : workspace_->parsed(file);
}

SceneText& LessonTexts::text(std::size_t file) {
  if (parsed(file) == nullptr) throw InputError({}, "the text is not valid TOML", "mend that first, or undo");
  return copies_.try_emplace(file, *parsed(file)).first->second;
}

std::map<std::size_t, std::string> LessonTexts::changed() const {
  std::map<std::size_t, std::string> texts;
  for (const auto& [file, copy] : copies_) {
    if (copy.text() != workspace_->files()[file].text()) texts[file] = copy.text();
  }
  return texts;
}

void LessonTexts::end_step(std::size_t file, const TableIds::Change& change) {
  for (const auto& [number, copy] : copies_) {
    if (copy.text() == parsed(number)->text() && (number != file || !change.moved_to)) continue;
    ids_[number].follow(copy.document(), number == file ? change : TableIds::Change());
    before_.insert_or_assign(number, copy);
    is_loaded_ = false;
  }
}

void LessonTexts::commit() {
  end_step();
  const std::map<std::size_t, std::string> texts = changed();
  std::map<std::size_t, TableIds> ids;
  for (const auto& [file, text] : texts) {
    workspace_->file(file).set_text(text, workspace_->file(file).version());
    ids[file] = ids_[file];
  }
  if (!texts.empty()) workspace_->load(ids);
}

std::optional<Target> LessonTexts::position_of(const Target& identity) const {
  try {
    const Target found{identity.file, ids_[identity.file].positions(identity.path)};
    return written(found) != nullptr ? std::optional(found) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

const Node* LessonTexts::written(const Target& target) const {
  return parsed(target.file) != nullptr ? parsed(target.file)->find(target.path) : nullptr;
}

std::optional<Target> LessonTexts::broken() const {
  load();
  if (!fault_) return std::nullopt;
  const Location& where = fault_->where;
  const auto file = workspace_->number_of(where.file);
  const KeyPath path = file && parsed(*file) != nullptr ? parsed(*file)->path_at(where) : KeyPath();
  return path.empty() ? std::nullopt : std::optional(Target{file.value_or(0), path});
}

std::optional<double> LessonTexts::time_at(const Target& value) const {
  const Node* node = written(value);
  const auto named = node != nullptr && lesson() != nullptr
                         ? workspace_->named_time(*lesson(), value.file, node->where)
                         : std::nullopt;
  return named ? named : number_in(node);
}

std::optional<double> LessonTexts::first_time_at(const Target& value) const {
  const LessonTexts first(*workspace_);
  const std::optional<Target> own = first.position_of(identity_of(value));
  return own && written(value)->kind == Node::Kind::text ? first.time_at(*own) : std::nullopt;
}

std::optional<double> LessonTexts::last_duration_at(const Target& host) const {
  const Lesson* last = lessons_.back().get();
  const Node* name = written({host.file, below(host.path, "name")});
  const std::size_t position = host.path.empty() ? 0 : std::stoul(host.path.back());
  for (std::size_t i = 0; last != nullptr && i < last->chapters.size(); ++i) {
    if (name != nullptr ? last->chapters[i].name == name->text : host.file == 0 && i == position)
      return last->chapters[i].scene->duration;
  }
  return std::nullopt;
}

std::optional<Target> LessonTexts::table_at(const Location& where) const {
  const auto file = workspace_->number_of(where.file);
  if (!file || parsed(*file) == nullptr) return std::nullopt;
  const KeyPath path = parsed(*file)->table_at(where);
  return path.empty() ? std::nullopt : std::optional(Target{*file, path});
}

std::vector<Target> LessonTexts::hosts_of(std::size_t chapter) const {
  const Location& where = lesson()->chapters.at(chapter).where;
  const auto own = lesson()->has_chapters() ? table_at(where) : std::nullopt;
  if (!own) return {Target{}};
  std::vector<Target> hosts{*own};
  if (const Node* scene = written({own->file, below(own->path, "scene")})) {
    if (const auto included =
            workspace_->number_of(std::filesystem::path(where.file).parent_path() / scene->text))
      hosts.push_back({*included});
  }
  for (const Location* inner = &where; inner != nullptr; inner = inner->included_from.get()) {
    const std::size_t file = workspace_->number_of(inner->file).value_or(0);
    if (inner != &where) hosts.push_back({file, above(parsed(file)->text_at(*inner))});
    hosts.push_back({file});
  }
  return hosts;
}

std::vector<CrossReference> LessonTexts::references_in(const Target& host) const {
  std::vector<CrossReference> found;
  const SceneText* own = parsed(host.file);
  if (own == nullptr) return found;
  for_each_value(*own, host.path, [&](const KeySpec& key, const KeyPath& path) {
    if (key.refers == Refers::nothing) return;
    const Node& value = *own->find(path);
    if (value.kind != Node::Kind::list) return found.push_back({{host.file, path}, key.refers, host, value});
    for (std::size_t i = 0; i < value.children.size(); ++i)
      found.push_back({{host.file, below(path, std::to_string(i))}, key.refers, host, value.children[i]});
  });
  return found;
}

std::vector<CrossReference> LessonTexts::references_of(std::size_t chapter) const {
  std::vector<CrossReference> found;
  for (const Target& host : hosts_of(chapter))
    std::ranges::move(references_in(host), std::back_inserter(found));
  for (CrossReference& reference : found) {
    if (reference.kind != Refers::key || !reference.host.path.empty()) continue;
    reference.lead = lead_for(reference.value.text, lesson()->chapters[chapter].name,
                              reference.file == 0 ? std::optional(chapter + 1) : std::nullopt);
    reference.value.text.erase(0, reference.lead.size());
  }
  return found;
}

void LessonTexts::rewrite(const CrossReference& reference, const std::string& value) {
  text(reference.file).set(reference.path, string_literal(reference.lead + value));
}

std::vector<CrossReference> LessonTexts::all_references() const {
  std::vector<CrossReference> found;
  for (std::size_t file = 0; file < workspace_->files().size(); ++file) {
    if (!workspace_->in_use(file)) continue;
    std::ranges::move(references_in({file}), std::back_inserter(found));
    const Node* chapters = written({file, {"chapter"}});
    for (std::size_t i = 0; chapters != nullptr && i < chapters->children.size(); ++i)
      std::ranges::move(references_in({file, {"chapter", std::to_string(i)}}), std::back_inserter(found));
  }
  return found;
}

std::string LessonTexts::described(const CrossReference& reference) const {
  KeyPath keys = reference.path;
  std::erase_if(keys, is_position);
  return fmt::format("'{}' on line {}{}", fmt::join(keys, "."), reference.value.where.line,
                     reference.file == 0 ? "" : " of " + workspace_->files()[reference.file].name().string());
}

}  // namespace pendula
