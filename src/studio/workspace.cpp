#include "studio/workspace.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "base/fingerprint.hpp"
#include "files/files.hpp"
#include "os/file_stamp.hpp"
#include "render/open_lesson.hpp"

namespace pendula {

Workspace::Workspace(Drafts& drafts, OpenFile scene, int after, Context context)
    : drafts_(drafts), context_(std::move(context)), files_{std::move(scene)}, good_{after} {
  load();
}

OpenFile& Workspace::file(std::size_t number) {
  if (number >= files_.size()) throw InputError("that file is not open");
  return files_[number];
}

std::optional<std::size_t> Workspace::number_of(const fs::path& file) const {
  if (file.empty()) return std::nullopt;
  auto found = std::ranges::find(files_, file, &OpenFile::name);
  if (found == files_.end())
    found =
        std::ranges::find(files_, whole_path(file), [](const OpenFile& open) { return open.draft().file; });
  return found != files_.end() ? std::optional<std::size_t>(found - files_.begin()) : std::nullopt;
}

bool Workspace::in_use(std::size_t number) const {
  const auto is_it = [&](const InputFile& input) { return number_of(input.path()) == number; };
  return files_[number].edited() || std::ranges::any_of(inputs_->list(), is_it) ||
         (good_.lesson && std::ranges::any_of(good_.lesson->inputs->list(), is_it));
}

const SceneText* Workspace::parsed(std::size_t number) const {
  if (number >= parsed_.size()) return nullptr;
  const auto& text = parsed_[number];
  return text ? &*text : nullptr;
}

const Lesson& Workspace::lesson() const {
  if (fault_) throw InputError({}, "the scene has an error", "mend that first, or undo");
  return *good_.lesson;
}

Lesson Workspace::open(const std::shared_ptr<InputFiles>& inputs,
                       const std::map<std::size_t, std::string>& texts) {
  inputs->scene_source = [this, texts](const fs::path& file) {
    const auto known = number_of(file);
    if (!known) return files_.emplace_back(drafts_, file).text();
    return texts.contains(*known) ? texts.at(*known) : files_[*known].text();
  };
  const auto measure = [this](const Sound& sound) {
    const SoundCue& cue = sound.cue;
    const std::string key = fingerprint(cue.file.string(), stamp_of(cue.file), cue.trim_start, cue.trim_end);
    if (!sound_seconds_.contains(key)) sound_seconds_.emplace(key, seconds_of_sound(sound));
    return sound_seconds_.at(key);
  };
  // A line whose recording is missing can be recorded here.
  return open_text(texts.contains(0) ? texts.at(0) : files_[0].text(), files_[0].name(),
                   {.allows_missing_recordings = true}, context_, {inputs}, measure);
}

Lesson Workspace::try_texts(const std::map<std::size_t, std::string>& texts) {
  return open(std::make_shared<InputFiles>(), texts);
}

std::optional<double> Workspace::named_time(const Lesson& lesson, std::size_t file,
                                            const Location& where) const {
  std::vector<const NamedTimes*> all{&lesson.named_times};
  for (const Chapter& chapter : lesson.chapters) all.push_back(&chapter.scene->named_times);
  for (const NamedTimes* times : all) {
    for (const auto& [place, seconds] : times->written) {
      if (place.line == where.line && place.column == where.column && number_of(place.file) == file &&
          std::isfinite(seconds))
        return seconds;
    }
  }
  return std::nullopt;
}

void Workspace::load(const std::map<std::size_t, TableIds>& ids) {
  inputs_ = std::make_shared<InputFiles>();
  try {
    good_ = {good_.number + 1, std::make_shared<const Lesson>(open(inputs_, {}))};
    fault_.reset();
  } catch (const std::exception& error) {
    fault_ = diagnostic_of(error);
  }
  parsed_.assign(files_.size(), std::nullopt);
  ids_.resize(files_.size());
  for (std::size_t i = 0; i < files_.size(); ++i) {
    try {
      const SceneText& text = parsed_[i].emplace(files_[i].text(), Location{files_[i].name().string()});
      ids.contains(i) ? void(ids_[i] = ids.at(i)) : ids_[i].follow(text.document());
    } catch (const InputError&) {
      parsed_[i].reset();
    }
  }
}

bool Workspace::refresh() {
  bool changed = inputs_->changed();
  for (OpenFile& file : files_) changed = file.refresh() || changed;
  if (changed) load();
  return changed;
}

}  // namespace pendula
