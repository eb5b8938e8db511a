#include "resolve/chapters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include <cmath>
#include "base/error.hpp"
#include "base/text.hpp"
#include "elements/sonification.hpp"
#include "keys/merge.hpp"
#include "reading/tables/root_keys.hpp"
#include "resolve/animations.hpp"
#include "resolve/steps.hpp"
#include "resolve/times/lesson_times.hpp"

namespace pendula {

namespace {

struct LessonReader {
  const Node& document;
  const Surroundings& outside;
  Reading& reading;
  Lesson& lesson;
  const RootKeys& keys = keys_of<RootKeys>();

  /// A look is put under a copy, so that a chapter which carries on can have another.
  void add_scene(const Node& node, const Section& section, Surroundings surroundings,
                 Chapter& chapter) const {
    surroundings.read_others = [&, others = surroundings.read_others](const Table& settled,
                                                                      const Scene& scene) {
      others(settled, scene);
      chapter.stops = read_stops(settled.tables(keys.stop), scene.duration + scene.hold);
    };
    chapter.fingerprint = digest(
        node.canonical() + (chapter.carries_on ? lesson.chapters[*chapter.carries_on].fingerprint : ""));
    chapter.scene = std::make_shared<const Scene>(resolve_scene(
        with_look(node, section, reading), section, reading, surroundings, lesson.file, lesson.inputs));
    lesson.is_sonified = lesson.is_sonified || !chapter.scene->all<Sonification>().empty();
    for (const Sound& sound : chapter.scene->sounds)
      lesson.sounds.push_back({sound, lesson.chapters.size(), lesson.chapters.size() + 1});
    lesson.chapters.push_back(chapter);
  }

  /// Its times count from the start of chapter `first`. One that falls between two chapters ends the earlier.
  void place_stop(Stop stop, std::size_t first, std::size_t end) const {
    const auto start_of = [&](std::size_t chapter) {
      return lesson.start_of(chapter) - lesson.start_of(first);
    };
    std::size_t own = first;
    while (own + 1 < end && start_of(own + 1) < stop.at - 1e-9) ++own;
    stop.at -= start_of(own);
    if (stop.loop_from && (*stop.loop_from -= start_of(own)) < -1e-9)
      throw InputError(
          stop.where,
          fmt::format("'stop.loop_from' is before the start of \"{}\", the chapter that the stop is in",
                      lesson.chapters[own].name),
          "the times of a [[stop]] count from the start of the lesson, and those of a [[chapter.stop]] from "
          "its chapter's");
    lesson.chapters[own].stops.push_back(std::move(stop));
  }

  /// What a lesson has beside its chapters, which are those from `first` up to `end`.
  void add_outer_keys(const Node& from, std::size_t first, std::size_t end) const {
    const Node settled = with_lesson_times(from, first, end, lesson);
    const Table table(settled, keys.section, reading);
    if (&from == &document) lesson.golden = read_golden(table.table(keys.golden));
    for (const Sound& sound : read_sounds(given_audio(table.table(keys.video)), table.tables(keys.audio)))
      lesson.sounds.push_back({sound, first, end});
    for (const Stop& stop : read_stops(table.tables(keys.stop), INFINITY)) place_stop(stop, first, end);
  }

  void check_recordings_differ() const {
    std::map<std::filesystem::path, const ScriptLine*> by_file;
    for (const Chapter& chapter : lesson.chapters) {
      for (const ScriptLine& line : chapter.scene->script) {
        if (!line.is_filed_by_name) continue;
        if (const ScriptLine& first = *by_file.emplace(line.file, &line).first->second;
            first.text != line.text)
          throw InputError(line.where,
                           fmt::format("this line and the one on line {} would both be recorded as {}",
                                       first.where.line, line.file.string()),
                           "give one of them another 'name'");
      }
    }
  }

  void resolve_masks() const {
    std::vector<std::string> names;
    for (const Chapter& chapter : lesson.chapters) names.push_back(chapter.name);
    for (Mask& mask : lesson.golden.masks) {
      if (mask.chapter) mask.chapter = names[find_chapter(names, *mask.chapter, mask.where)];
      const auto has_it = [&](const Chapter& chapter) {
        return mask.is_for(chapter.name) &&
               std::ranges::any_of(chapter.scene->elements,
                                   [&](const Element& element) { return mask.names(element); });
      };
      if (!mask.place && std::ranges::none_of(lesson.chapters, has_it))
        throw InputError(
            mask.where,
            fmt::format("'golden.mask.element' is \"{}\", but there is no such element", mask.element),
            "give it that 'name', or write its kind and number, as in \"caption 2\"");
    }
  }

  void drop_own_encoding(Node& chapter) const {
    Node* video = chapter.find("video");
    for (const char* key : {"size", "fps", "quality"}) {
      const Node* own = video != nullptr ? video->find(key) : nullptr;
      if (own == nullptr) continue;
      // A file of its own may well have these, to be rendered alone.
      if (!own->where.included_from)
        reading.warnings.push_back(warning(
            own->where, fmt::format("'video.{}' has no effect in a chapter, since the lesson sets it", key)));
      video->erase(key);
    }
  }

  [[nodiscard]] std::string read_name(const Table& table) const {
    const auto& key = keys.of_chapter.name;
    std::string name = table[key];
    if (name.find_first_not_of(' ') == std::string::npos || name.find('\n') != std::string::npos ||
        name != printable(name) || name.size() > limits::chapter_name_bytes)
      table.fail(key,
                 fmt::format("must be one line of text, of at most {} bytes", limits::chapter_name_bytes));
    if (std::ranges::any_of(lesson.chapters,
                            [&](const Chapter& other) { return folded(other.name) == folded(name); }))
      table.fail(key, fmt::format("is \"{}\", but each chapter needs a name of its own", name));
    return name;
  }

  void add_chapter(std::vector<Node>& chapters, const Node& defaults) const {
    const ChapterKeys& own = keys.of_chapter;
    Node& node = chapters[lesson.chapters.size()];
    Chapter chapter{.where = node.where};
    Surroundings surroundings = outside;
    surroundings.is_chapter = true;
    Reading unnoted{reading.folder, reading.inputs};
    if (const Table peek(node, own.section, unnoted); peek[own.carry_on]) {
      for (std::size_t i = 0; i < lesson.chapters.size(); ++i) {
        if (!lesson.chapters[i].scene->pendulums.empty()) chapter.carries_on = i;
      }
      if (!chapter.carries_on)
        peek.fail(own.carry_on, "is true, but no chapter before this one has a pendulum");
      const Scene& before = *(surroundings.before = lesson.chapters[*chapter.carries_on].scene);
      std::vector<bool> gone;
      for (const Pendulum& pendulum : before.pendulums) gone.push_back(pendulum.timing.to < before.duration);
      carry_over(as_animated(chapters[*chapter.carries_on], own.section, before), gone, node, keys.section);
    }
    drop_own_encoding(node);
    fill_in(node, defaults, keys.section);

    const Table table(node, own.section, unnoted);
    chapter.name = read_name(table);
    chapter.crossfade = lesson.chapters.empty() ? 0 : table[own.crossfade];
    surroundings.choose_steps = [&](const Scene& scene) {
      return resolve_steps(lesson, chapter, scene, outside.context);
    };
    surroundings.read_others = [&](const Table& settled, const Scene&) {
      static_cast<void>(settled[own.name]);
      static_cast<void>(settled[own.carry_on]);
      if (settled[own.crossfade] > 0 && lesson.chapters.empty())
        settled.warn(own.crossfade, "has no effect, since no chapter comes before this one");
    };
    add_scene(node, own.section, surroundings, chapter);
    const Scene& scene = *lesson.chapters.back().scene;
    if (const double length = scene.duration + scene.hold; table[own.crossfade] > length)
      table.fail(own.crossfade, fmt::format("is {} s, which is longer than its chapter's {:g} s",
                                            table[own.crossfade], length));
    if (lesson.seconds() > limits::seconds)
      table.fail(keys.duration, fmt::format("takes the lesson past the limit of {} s", limits::seconds));
  }
};

}  // namespace

void resolve_chapters(Node& document, const std::vector<IncludedLesson>& included,
                      const Surroundings& surroundings, Reading& reading, Lesson& lesson) {
  const LessonReader reader{document, surroundings, reading, lesson};
  const RootKeys& keys = reader.keys;
  check_top_level(Table(document, keys.section, reading));
  const Table root(document, keys.section, reading);
  if (!root.has(keys.chapter)) {
    Surroundings alone = surroundings;
    alone.read_others = [&](const Table& settled, const Scene&) {
      static_cast<void>(settled[keys.format]);
      lesson.golden = read_golden(settled.table(keys.golden));
    };
    Chapter only{.where = root.where()};
    reader.add_scene(document, keys.section, alone, only);
    reader.check_recordings_differ();
    return reader.resolve_masks();
  }

  check_lesson_keys(document);
  // A wrong default is a fault even if every chapter has its own.
  const Node defaults = defaults_of(document);
  Node sample = parse_document("duration = 10\npendulum = [{ lengths = [1], angles_deg = [1] }]", {});
  fill_in(sample, defaults, keys.section);
  Reading unnoted{reading.folder, reading.inputs};
  static_cast<void>(
      resolve_scene(sample, keys.section, unnoted, {{}, surroundings.context}, lesson.file, lesson.inputs));
  const std::size_t count = root.tables(keys.chapter).size();
  for (std::size_t i = 0; i < count; ++i) reader.add_chapter(document.find("chapter")->children, defaults);
  reader.add_outer_keys(document, 0, count);
  for (const IncludedLesson& inner : included)
    reader.add_outer_keys(inner.lesson, inner.first_chapter, inner.end_chapter);
  reader.check_recordings_differ();
  reader.resolve_masks();
}

}  // namespace pendula
