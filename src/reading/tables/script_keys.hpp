#pragma once

#include <string>
#include <vector>

#include "base/record.hpp"
#include "keys/table.hpp"
#include "scene/scene.hpp"

namespace pendula {

struct SayKeys {
  Section section{
      .name = "say", .header = "`[[say]]`", .example = R"(text = "What you will say.")", .noun = "line"};
  Key<std::string> name{section,
                        "name",
                        "What it is called by anything that is timed from its start or end.",
                        {.otherwise = "its number"}};
  Key<std::string> text{
      section, "text", "What is said, as plain text. Subtitles show it.", {.required = true}};
  Key<std::string> spoken{section,
                          "spoken",
                          "The same as it is pronounced, if a voice would misread its symbols or names.",
                          {.otherwise = "its text"}};
  Key<InputFile> file{
      section,
      "file",
      "Its recording, found from the scene's folder.",
      {.otherwise = "one in `script.folder`, or else a draft voice", .suffixes = sound_suffixes}};
  Key<double> pause{section,
                    "pause",
                    "The silence before it.",
                    {.fallback = 0.4, .bounds = any_time, .unit = "s", .refers = Refers::moment}};
  Key<double> at{section,
                 "at",
                 "The video time at which it starts, in place of `pause`.",
                 {.bounds = any_time, .unit = "s", .rival = "pause", .refers = Refers::moment}};
  Key<double> gain_db{section,
                      "gain_db",
                      "Makes it louder than the other lines, or below 0 softer.",
                      {.fallback = 0, .bounds = {-40, 20}, .unit = "dB"}};
};

struct ScriptKeys {
  Section section{"script", "`[script]`"};
  Key<InputFile> folder{section,
                        "folder",
                        "Where lines with no `file` look for their recordings, such as `intro.wav` for the "
                        "line `intro`. One that is not there yet is a draft.",
                        {.otherwise = "none"}};
};

/// The lines, still without their lengths and times. With `missing_are_drafts`, a `file` need not be there.
[[nodiscard]] std::vector<ScriptLine> read_script(const Table& settings, const std::vector<Table>& lines,
                                                  bool missing_are_drafts);
/// Once the times are settled, puts each line after the one before. Throws if lines overlap, or outrun the
/// scene.
void time_script(const std::vector<Table>& lines, Scene& scene);

void describe_script(const Scene& scene, Record& record);

}  // namespace pendula
