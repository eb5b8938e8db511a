#pragma once

#include <functional>
#include "scene/golden_settings.hpp"
#include "scene/interaction.hpp"
#include "scene/scene.hpp"

namespace pendula {

struct Context;
struct MediaChecks;

struct Chapter {
  std::string name;
  Location where;
  std::shared_ptr<const Scene> scene;
  /// The seconds for which it is blended over the last picture of the one before.
  double crossfade = 0;
  /// The chapter whose motion it carries on.
  std::optional<std::size_t> carries_on;
  /// Identifies the values of its keys, with those of the chapters that it carries on.
  std::string fingerprint;
  /// Its own, and those of the lesson that fall in it.
  std::vector<Stop> stops;
};

/// A sound, and the chapters that it belongs to. Its times count from the start of the first.
struct LessonSound {
  Sound sound;
  std::size_t first_chapter = 0;
  std::size_t end_chapter = 0;
};

/// What a file makes: its chapters, one after the other. A file with no [[chapter]] is one chapter with no
/// name. Frames and times are those of the video that is asked for, which may be of one chapter alone.
struct Lesson {
  std::filesystem::path file;
  /// What that file held, which may never have been saved.
  std::string text;
  std::shared_ptr<InputFiles> inputs;
  /// Identifies the values of its scene files with the overrides applied, whatever their layout and comments.
  std::string fingerprint;
  std::vector<Chapter> chapters;
  std::optional<std::size_t> selected;
  std::vector<LessonSound> sounds;
  /// Whether any chapter has a [[sound]].
  bool is_sonified = false;
  GoldenSettings golden;
  /// Of the keys that are outside its chapters.
  NamedTimes named_times;
  std::vector<Choice> choices;
  /// If it has choices: the whole lesson again, with those values. It reads no scene file anew.
  std::function<Lesson(const Picks&, const MediaChecks&, const Context&)> with_picks;

  [[nodiscard]] bool has_chapters() const { return !chapters[0].name.empty(); }
  [[nodiscard]] bool has_script() const;
  [[nodiscard]] bool has_sound() const { return !sounds.empty() || is_sonified || has_script(); }
  /// Its size, rate and quality are those of every chapter.
  [[nodiscard]] const Video& video() const { return chapters[0].scene->video; }

  /// A chapter that is not selected lies before frame 0, or past the end.
  [[nodiscard]] FrameRange frames_of(std::size_t chapter) const;
  [[nodiscard]] double start_of(std::size_t chapter) const {
    return video().rate.time_of(frames_of(chapter).first);
  }
  [[nodiscard]] std::int64_t frame_count() const;
  [[nodiscard]] double seconds() const;
  /// Those that have any of these frames, or any of the video's.
  [[nodiscard]] std::vector<std::size_t> chapters_in(FrameRange frames) const;
  [[nodiscard]] std::vector<std::size_t> shown_chapters() const { return chapters_in({0, frame_count()}); }
  [[nodiscard]] std::size_t chapter_at(std::int64_t frame) const {
    return chapters_in({frame, frame + 1}).at(0);
  }
  /// None for a chapter that is shown alone.
  [[nodiscard]] double crossfade_of(std::size_t chapter) const {
    return selected ? 0 : chapters[chapter].crossfade;
  }

  /// The frame nearest a video time, the end counting as the last. Throws an InputError, which calls the time
  /// `what`, if it is not in the video.
  [[nodiscard]] std::int64_t frame_for(double time, const std::string& what,
                                       const Location& where = {}) const;
  /// For what needs the motion of one chapter. Throws an InputError if there are several, or it is a card.
  [[nodiscard]] std::size_t only_chapter(const std::string& needed_by,
                                         const std::string& how = "--chapter NAME") const;
};

/// The position of the chapter with this name, in any letter case, or with this number from 1.
[[nodiscard]] std::size_t find_chapter(const std::vector<std::string>& names, const std::string& wanted,
                                       const Location& lesson);

}  // namespace pendula
