#include "reading/tables/audio_keys.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pendula {

namespace {

struct AudioKeys {
  Section section{"audio", "`[[audio]]`"};
  Key<InputFile> file{section,
                      "file",
                      "A sound file, found from the scene's folder.",
                      {.required = true, .suffixes = sound_suffixes}};
  Key<double> at{section,
                 "at",
                 "The video time at which it starts.",
                 {.fallback = 0, .bounds = any_time, .unit = "s", .refers = Refers::moment}};
  Key<double> to{section,
                 "to",
                 "The video time at which it is stopped.",
                 {.otherwise = "the end of its scene, chapter or lesson",
                  .bounds = any_time,
                  .unit = "s",
                  .refers = Refers::moment}};
  Key<double> trim_start{section,
                         "trim_start",
                         "The time in the file from which it is used.",
                         {.fallback = 0, .bounds = any_time, .unit = "s"}};
  Key<double> trim_end{section,
                       "trim_end",
                       "The time in the file up to which it is used.",
                       {.otherwise = "its end", .bounds = any_time, .unit = "s"}};
  Key<double> gain_db{section,
                      "gain_db",
                      "Makes it louder, or below 0 softer.",
                      {.fallback = 0, .bounds = {-100, 40}, .unit = "dB"}};
  Key<double> fade_in{section,
                      "fade_in",
                      "How long it takes to rise from silence.",
                      {.fallback = 0, .bounds = {0, 600}, .unit = "s", .refers = Refers::moment}};
  Key<double> fade_out{section,
                       "fade_out",
                       "How long before its end it starts to die away.",
                       {.fallback = 0, .bounds = {0, 600}, .unit = "s", .refers = Refers::moment}};
  Key<bool> loop{section, "loop", "Whether it repeats until it is stopped.", {.fallback = false}};
  Key<double> duck_db{
      section,
      "duck_db",
      "How far it is lowered while a sound without this key is heard. 12 suits music under a voice.",
      {.fallback = 0, .otherwise = "12 in a video with a script", .bounds = {0, 40}, .unit = "dB"}};

  [[nodiscard]] Sound read(const Table& table) const {
    table.require(file);
    const InputFile input = table.given(file).value();
    const SoundCue cue{input.path(),
                       table[at],
                       table.given(to).value_or(INFINITY),
                       table[trim_start],
                       table.given(trim_end).value_or(INFINITY),
                       table[gain_db],
                       table[fade_in],
                       table[fade_out],
                       table[loop],
                       table[duck_db]};
    if (cue.to <= cue.at) table.fail(to, fmt::format("must be later than 'at', which is {}", cue.at));
    if (cue.trim_end < cue.trim_start + 0.001)
      table.fail(trim_end, fmt::format("must be later than 'trim_start', which is {}", cue.trim_start));
    return {cue, input, false, table.has(duck_db)};
  }
};

}  // namespace

const Section& audio_section() { return keys_of<AudioKeys>().section; }

std::vector<Sound> read_sounds(const std::optional<InputFile>& plain, const std::vector<Table>& tables) {
  std::vector<Sound> sounds;
  if (plain) sounds.push_back({{plain->path()}, *plain, true});
  for (const Table& table : tables) sounds.push_back(keys_of<AudioKeys>().read(table));
  return sounds;
}

void describe_sound(const Sound& sound, Facts& facts) {
  const auto& keys = keys_of<AudioKeys>();
  const SoundCue& cue = sound.cue;
  facts.add(keys.file, sound.file);
  facts.add(keys.at, cue.at);
  facts.add(keys.to, cue.to);
  facts.add(keys.trim_start, cue.trim_start);
  facts.add(keys.trim_end, cue.trim_end);
  facts.add(keys.gain_db, cue.gain_db);
  facts.add(keys.fade_in, cue.fade_in);
  facts.add(keys.fade_out, cue.fade_out);
  facts.add(keys.loop, cue.loop);
  facts.add(keys.duck_db.name(), Facts::words(cue.duck_db, keys.duck_db), Facts::words(0, keys.duck_db));
}

}  // namespace pendula
