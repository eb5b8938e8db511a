#include "app/golden/goldens.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "app/golden/golden_subject.hpp"
#include "app/scene_files.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "elements/title.hpp"
#include "golden/changes.hpp"
#include "golden/set_index.hpp"
#include "render/open_lesson.hpp"

namespace pendula {

namespace {

using Purpose = SetIndex::Purpose;

fs::path key_for(const Lesson& lesson, const fs::path& folder, Purpose purpose) {
  return SetIndex(folder).claim(list_scenes({lesson.file}), purpose).at(0);
}

std::vector<std::string> update_set(const Lesson& lesson, const fs::path& set, const Context& context) {
  check_writable(set / Manifest::file_name);
  check_renderable(lesson, context);
  return update_references(subject_of(lesson, {}, context), set);
}

SceneReport test_set(const Lesson& lesson, const Overrides& overrides, const fs::path& folder,
                     const fs::path& key, const Context& context) {
  const auto titles = lesson.chapters[0].scene->all<Title>();
  SceneReport report{key.string(), titles.empty() ? "" : titles[0].value.words.text.source};
  try {
    check_renderable(lesson, context);
  } catch (const InputError& error) {
    report.failures.push_back({fmt::format("it cannot be rendered: {}", error.what())});
    return report;
  }
  report.accept = fmt::format("pendula golden update {}{} --dir {}", path_word(lesson.file),
                              flags_for(overrides), path_word(folder));
  test_references(subject_of(lesson, overrides, context), folder / key, report);
  if (report.passed() || report.accept.empty()) return report;
  // Alone, a scene is filed under its stem, which is not where a test of its folder looked.
  const SetIndex index(folder);
  const bool has_own_set =
      SetFolder(folder / key).exists() && key_for(lesson, folder, Purpose::update) == key;
  if (!has_own_set && !index.is_anothers(lesson.file, key) &&
      (key != lesson.file.stem() || key_for(lesson, folder, Purpose::update) != key))
    report.accept += " --as " + path_word(key);
  return report;
}

/// Calls work(lesson, key of its set, entry, context) for each scene.
template <class Work>
GoldenOutcome for_each_scene(const GoldenRequest& request, const std::vector<KeyedScene>& scenes,
                             SetIndex& index, Purpose purpose, const Context& context, const Work& work) {
  if (!request.key.empty() && scenes.size() != 1) throw InputError("--as takes one scene");
  const std::vector<fs::path> keys = request.key.empty()
                                         ? index.claim(scenes, purpose)
                                         : std::vector{index.claim_as(scenes[0].file, request.key)};
  GoldenOutcome outcome{std::vector<GoldenOutcome::Entry>(scenes.size())};
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> finished = 0;
  // One scene for each thread is in memory.
  context.for_each(std::min<std::size_t>(context.threads, scenes.size()), [&](std::size_t) {
    for (std::size_t i = next++; i < scenes.size(); i = next++) {
      GoldenOutcome::Entry& entry = outcome.entries[i] = {scenes[i].file, {keys[i].string()}};
      std::mutex mutex;
      Context own = scenes.size() > 1 ? context.quiet() : context;
      own.on_diagnostic = [&](const Diagnostic& warning) {
        const std::lock_guard lock(mutex);
        entry.warnings.push_back(warning);
      };
      try {
        const Provenance provenance;
        entry.inputs = provenance.inputs;
        work(open_lesson(entry.file, request.overrides, own, provenance), keys[i], entry, own);
      } catch (const std::exception& error) {
        entry.fault = std::current_exception();
        entry.report.failures.push_back({error.what()});
      }
      context.progress("comparing", static_cast<double>(++finished), static_cast<double>(scenes.size()));
    }
  });
  return outcome;
}

/// The folder of a set may also hold those of other scenes.
std::string move_command(const fs::path& from, const fs::path& to) {
  const bool alone = !fs::exists(to) && *to.lexically_relative(from).begin() == ".." &&
                     std::none_of(fs::directory_iterator(from), {},
                                  [](const fs::directory_entry& entry) { return entry.is_directory(); });
  if (!alone)
    return fmt::format("mkdir -p {1} && mv {0}/frame-*.png {0}/{2} {1}", path_word(from), path_word(to),
                       Manifest::file_name);
  return fmt::format("{}mv {} {}",
                     fs::exists(to.parent_path()) ? "" : "mkdir -p " + path_word(to.parent_path()) + " && ",
                     path_word(from), path_word(to));
}

/// Sets that have lost their scenes, each of which may be that of one scene under a new name.
class Renames {
 public:
  explicit Renames(fs::path folder) : folder_(std::move(folder)) {}

  /// Says how to move such a set, if it is this lesson's.
  void suggest(const Lesson& lesson, const fs::path& key, const std::vector<SetIndex::Set>& unclaimed,
               SceneReport& report, const Context& context) {
    std::optional<Record> now;
    for (const SetIndex::Set& set : unclaimed) {
      if (!set.has_lost_its_scene()) continue;
      const Manifest no_frames;
      if (!now) now = subject_of(lesson, {}, context).draw(&no_frames, [](const auto&...) {}).timeline;
      if (!changes_between(SetFolder(folder_ / set.key).manifest().timeline, *now, lesson.golden.tolerance)
               .empty())
        continue;
      if (const std::lock_guard lock(mutex_); !taken_.insert(set.key).second) continue;
      report.accept = move_command(folder_ / set.key, folder_ / key);
      report.failures = {{fmt::format("{} seems to be {} renamed, so move its references from {} to {}",
                                      lesson.file.string(), fs::proximate(set.scene).string(),
                                      (folder_ / set.key).string(), (folder_ / key).string())}};
      return;
    }
  }

  [[nodiscard]] bool has_taken(const SetIndex::Set& set) const { return taken_.contains(set.key); }

 private:
  fs::path folder_;
  std::mutex mutex_;
  std::set<fs::path> taken_;
};

bool has_folder(const GoldenRequest& request) {
  return std::ranges::any_of(request.paths, [](const fs::path& path) { return fs::is_directory(path); });
}

/// Whether it is one of the paths given, or under one of their folders.
bool is_given(const fs::path& scene, const GoldenRequest& request) {
  return std::ranges::any_of(request.paths, [&](const fs::path& path) {
    return fs::is_directory(path) ? *scene.lexically_relative(real_path(path)).begin() != ".."
                                  : scene == real_path(path);
  });
}

std::string orphan_words(const SetIndex::Set& set, const fs::path& folder) {
  return fmt::format(
      "{} holds references with no scene among those given{}", (folder / set.key).string(),
      set.has_lost_its_scene() ? fmt::format(": {} is gone", fs::proximate(set.scene).string()) : "");
}

/// Testing one file says nothing of the sets of its neighbours.
bool is_worth_a_note(const SetIndex::Set& set, const GoldenRequest& request) {
  return set.scene.empty() || set.has_lost_its_scene() || has_folder(request);
}

}  // namespace

GoldenOutcome update_goldens(const GoldenRequest& request, const Context& context) {
  SetIndex index(request.folder);
  // A scene that is gone can be named, for its set alone to be removed.
  std::vector<fs::path> paths = request.paths;
  for (const SetIndex::Set& set : index.unclaimed()) {
    if (request.tidy && set.has_lost_its_scene())
      std::erase_if(paths, [&](const fs::path& path) { return real_path(path) == set.scene; });
  }
  GoldenOutcome outcome = for_each_scene(
      request, paths.empty() ? std::vector<KeyedScene>() : list_scenes(paths), index, Purpose::update,
      context,
      [&](const Lesson& lesson, const fs::path& key, GoldenOutcome::Entry& entry, const Context& own) {
        entry.lines = update_set(lesson, request.folder / key, own);
      });
  const bool all_written = std::ranges::none_of(
      outcome.entries, [](const GoldenOutcome::Entry& entry) { return entry.fault != nullptr; });
  for (const SetIndex::Set& set : index.unclaimed()) {
    // A scene that failed may be the renamed one that such a set belongs to.
    if (request.tidy && all_written && set.has_lost_its_scene() && is_given(set.scene, request)) {
      GoldenOutcome::Entry& entry = outcome.entries.emplace_back();
      for (const fs::path& file : SetFolder(request.folder / set.key).remove())
        entry.lines.push_back("removed " + file.string());
      std::error_code not_empty;
      for (fs::path parent = set.key.parent_path(); !parent.empty(); parent = parent.parent_path())
        fs::remove(request.folder / parent, not_empty);
    } else if (is_worth_a_note(set, request)) {
      outcome.notes.push_back(orphan_words(set, request.folder) +
                              (request.tidy && set.scene.empty()
                                   ? "; they do not say whose they are, so remove them by hand"
                                   : ""));
    }
  }
  return outcome;
}

GoldenOutcome test_goldens(const GoldenRequest& request, const Context& context) {
  SetIndex index(request.folder);
  Renames renames(request.folder);
  GoldenOutcome outcome = for_each_scene(
      request, list_scenes(request.paths), index, Purpose::test, context,
      [&](const Lesson& lesson, const fs::path& key, GoldenOutcome::Entry& entry, const Context& own) {
        entry.report = test_set(lesson, request.overrides, request.folder, key, own);
        if (!entry.report.accept.empty() && !SetFolder(request.folder / key).exists())
          renames.suggest(lesson, key, index.unclaimed(), entry.report, own);
      });
  for (const SetIndex::Set& set : index.unclaimed()) {
    if (renames.has_taken(set)) continue;
    if (request.tidy && (set.has_lost_its_scene() || (set.scene.empty() && has_folder(request)))) {
      SceneReport& report = outcome.entries.emplace_back().report = {
          set.key.string(), "", 0, {{orphan_words(set, request.folder)}}};
      if (!set.scene.empty())
        report.accept = fmt::format("pendula golden update --prune {} --dir {}",
                                    path_word(fs::proximate(set.scene)), path_word(request.folder));
    } else if (is_worth_a_note(set, request)) {
      outcome.notes.push_back(orphan_words(set, request.folder));
    }
  }
  return outcome;
}

std::vector<std::string> update_golden(const Lesson& lesson, const fs::path& folder, const Context& context) {
  return update_set(lesson, folder / key_for(lesson, folder, Purpose::update), context);
}

SceneReport test_golden(const Lesson& lesson, const Overrides& overrides, const fs::path& folder,
                        const Context& context) {
  return test_set(lesson, overrides, folder, key_for(lesson, folder, Purpose::test), context);
}

}  // namespace pendula
