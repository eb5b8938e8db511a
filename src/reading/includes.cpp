#include "reading/includes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "files/files.hpp"
#include "keys/merge.hpp"
#include "reading/tables/root_keys.hpp"

namespace pendula {

namespace {

constexpr std::string_view inherited_keys =
    "look theme palette backdrop font language words style trail layout parting video script subtitles";

class Includer {
 public:
  explicit Includer(Reading& reading) : reading_(reading) {}

  std::vector<Node> chapters;
  std::vector<IncludedLesson> lessons;

  void add_lesson(const Node& lesson, const fs::path& file) {
    open_files_.push_back(file);
    const Table table(lesson, keys_.section, reading_);
    if (table.tables(keys_.chapter).empty()) table.fail(keys_.chapter, "must have at least one table");
    for (const Node& chapter : lesson.find("chapter")->children) add_chapter(chapter);
    open_files_.pop_back();
  }

 private:
  void add_chapter(Node chapter) {
    const Table table(chapter, keys_.of_chapter.section, reading_);
    if (table.has(keys_.chapter))
      table.fail(keys_.chapter, "cannot be written inside a chapter",
                 "put those in a file, and name it in 'scene'");
    if (chapters.size() == limits::chapters)
      throw InputError(chapter.where, fmt::format("a lesson can have at most {} chapters", limits::chapters));
    const auto file = table.given(keys_.of_chapter.scene);
    if (!file) return chapters.push_back(std::move(chapter));
    for (const fs::path& open : open_files_) {
      if (std::error_code absent; fs::equivalent(open, file->path(), absent))
        table.fail(keys_.of_chapter.scene,
                   fmt::format("names {}, so that lesson includes itself", file->path().string()));
    }
    if (open_files_.size() > limits::include_depth)
      table.fail(
          keys_.of_chapter.scene,
          fmt::format("goes too far: files can include one another at most {} deep", limits::include_depth));
    const Location start{.file = file->path().string(),
                         .included_from = std::make_shared<Location>(file->where())};
    const auto& source = reading_.inputs.scene_source;
    Node included = parse_document(source ? source(file->path()) : read_scene(start), start);
    check_top_level(Table(included, keys_.section, reading_));
    for (const char* key : {"format", "golden"}) included.erase(key);
    chapter.erase("scene");
    chapter.text = file->path().stem().string();
    fill_in(chapter, included, keys_.of_chapter.section);
    if (included.find("chapter") == nullptr) return chapters.push_back(std::move(chapter));
    add_included_lesson(std::move(chapter), file->path());
  }

  void add_included_lesson(Node lesson, const fs::path& file) {
    const std::string prefix =
        Table(lesson, keys_.of_chapter.section, reading_).given(keys_.of_chapter.name).value_or("");
    Node opening;
    for (const char* key : {"crossfade", "carry_on"}) {
      if (const Node* entry = lesson.find(key)) opening.children.push_back(*entry);
      lesson.erase(key);
    }
    lesson.erase("name");
    for (const Node& entry : lesson.children) {
      if (!is_lesson_key(entry.key) && entry.key_where.file != file.string())
        throw InputError(
            entry.key_where,
            fmt::format("'{}' has no one chapter to go to, since {} is a lesson", entry.key, file.string()),
            "write it in that file");
    }
    check_lesson_keys(lesson);
    const std::size_t first = chapters.size();
    add_lesson(lesson, file);
    for (const Node& entry : opening.children) chapters[first].erase(entry.key);
    fill_in(chapters[first], opening, keys_.of_chapter.section);
    const Node defaults = defaults_of(lesson);
    for (std::size_t i = first; i < chapters.size(); ++i) {
      fill_in(chapters[i], defaults, keys_.section);
      if (Node* name = chapters[i].find("name"); name != nullptr && !prefix.empty())
        name->text = prefix + ": " + name->text;
    }
    lesson.erase("chapter");
    lessons.push_back({std::move(lesson), first, chapters.size()});
  }

  const RootKeys& keys_ = keys_of<RootKeys>();
  Reading& reading_;
  std::vector<fs::path> open_files_;
};

/// A chapter that came from a file has that file's stem as its text.
std::string usual_name(const Node& chapter, std::size_t number) {
  const Node* title = chapter.find("title");
  const Node* text = title != nullptr ? title->find("text") : nullptr;
  for (const std::string& name : {text != nullptr ? text->text : "", chapter.text}) {
    if (!folded(name).empty() && name.size() + 8 < limits::chapter_name_bytes)
      return printable(replaced(replaced(name, "\n", " "), "\t", " "));
  }
  return std::to_string(number);
}

}  // namespace

std::vector<IncludedLesson> include_scenes(Node& lesson, Reading& reading) {
  // Its nodes are moved about, so what it notes as used means nothing afterwards.
  Reading own{reading.folder, reading.inputs};
  Includer includer(own);
  includer.add_lesson(lesson, lesson.where.file);
  reading.asked.merge(own.asked);
  lesson.find("chapter")->children = std::move(includer.chapters);
  return std::move(includer.lessons);
}

std::vector<std::string> name_chapters(Node& lesson) {
  std::vector<Node>& chapters = lesson.find("chapter")->children;
  std::set<std::string> taken;
  for (const Node& chapter : chapters) {
    if (const Node* name = chapter.find("name")) taken.insert(folded(name->text));
  }
  std::vector<std::string> names;
  for (Node& chapter : chapters) {
    if (chapter.find("name") == nullptr) {
      const std::string usual = usual_name(chapter, names.size() + 1);
      std::string name = usual;
      for (int copy = 2; !taken.insert(folded(name)).second; ++copy)
        name = fmt::format("{} ({})", usual, copy);
      chapter.children.push_back({Node::Kind::text, chapter.where, "name", chapter.where, name});
    }
    names.push_back(chapter.find("name")->text);
  }
  return names;
}

bool is_lesson_key(std::string_view key) {
  return std::ranges::count(
             split_words(fmt::format("format chapter audio choice stop golden {}", inherited_keys)), key) > 0;
}

void check_lesson_keys(const Node& lesson) {
  for (const Node& entry : lesson.children) {
    if (is_lesson_key(entry.key)) continue;
    const KeySpec* key = keys_of<RootKeys>().section.find(entry.key);
    const Type type = key != nullptr ? key->type : Type::text;
    const std::string remedy = entry.key_where.line == 0
                                   ? fmt::format("set chapter.NAME.{}, or add --chapter NAME", entry.key)
                               : type == Type::tables ? fmt::format("write [[chapter.{}]]", entry.key)
                               : type == Type::table  ? fmt::format("write [chapter.{}]", entry.key)
                                                      : "move it below a [[chapter]]";
    throw InputError(entry.key_where, fmt::format("'{}' belongs in a chapter, not in a lesson", entry.key),
                     remedy);
  }
}

Node defaults_of(const Node& lesson) {
  Node defaults = inherited_entries(lesson, inherited_keys);
  if (Node* video = defaults.find("video")) video->erase("audio");
  return defaults;
}

}  // namespace pendula
