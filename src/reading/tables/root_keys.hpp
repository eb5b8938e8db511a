#pragma once

#include "elements/stage/camera_keys.hpp"
#include "keys/table.hpp"
#include "reading/named_looks.hpp"
#include "reading/pendulum/pendulum_keys.hpp"
#include "reading/tables/animate_keys.hpp"
#include "reading/tables/audio_keys.hpp"
#include "reading/tables/language_keys.hpp"
#include "reading/tables/layout_keys.hpp"
#include "reading/tables/page_keys.hpp"
#include "reading/tables/parting_keys.hpp"
#include "reading/tables/playback_keys.hpp"
#include "reading/tables/script_keys.hpp"
#include "reading/tables/video_keys.hpp"
#include "scene/scene.hpp"

namespace pendula {

struct ChapterKeys {
  const Section& root;
  Section section{.name = "chapter",
                  .header = "`[[chapter]]`",
                  .base = &root,
                  .example = "duration = 5\ntitle.text = \"New chapter\""};
  Key<std::string> name{section,
                        "name",
                        "What players, commands and the rest of the lesson call it.",
                        {.otherwise = "its title, its file's name or its number"}};
  Key<InputFile> scene{
      section,
      "scene",
      "A scene file, whose keys the chapter's own override. A lesson gives all its chapters.",
      {.suffixes = ".toml"}};
  Key<double> crossfade{section,
                        "crossfade",
                        "How long the chapter takes to fade in over the last frame of the chapter before.",
                        {.fallback = 0, .bounds = any_time, .unit = "s"}};
  Key<bool> carry_on{section,
                     "carry_on",
                     "Whether the motion goes on from the last chapter that had pendulums. They continue "
                     "from the simulated time at which it ended.",
                     {.fallback = false}};
};

struct RootKeys {
  Section section{"scene", "The top level"};
  Key<int> format{section,
                  "format",
                  "The version of the scene format.",
                  {.fallback = 1, .bounds = {1, limits::magnitude}}};
  Key<double> duration{section,
                       "duration",
                       "Seconds of moving video. With `\"narration\"` it lasts until its script ends, or "
                       "else its last sound that neither loops nor ducks.",
                       {.required = true,
                        .bounds = {positive.low, limits::seconds},
                        .unit = "s",
                        .words = "narration",
                        .refers = Refers::moment}};
  Key<double> hold{section,
                   "hold",
                   "How long the final picture stays afterwards.",
                   {.fallback = 0, .bounds = any_time, .unit = "s"}};
  Key<double> handout_at{
      section,
      "handout_at",
      "The video time that its page of a handout shows.",
      {.otherwise = "the end, before any `loop_fade`; if that is empty, the fullest moment",
       .bounds = any_time,
       .unit = "s",
       .refers = Refers::moment}};
  Key<bool> loop{section,
                 "loop",
                 "Whether its end leads into its start: on the motion's period if there is one, and else by "
                 "a cross-fade.",
                 {.fallback = false}};
  Key<double> loop_fade{section,
                        "loop_fade",
                        "How long that cross-fade takes, up to half of the video.",
                        {.fallback = 1, .bounds = {0.01, 600}, .unit = "s"}};
  Key<Look> look{section,
                 "look",
                 "Defaults for the palette, backdrop, style and trail that go together.",
                 {.fallback = Look::none, .words = "none neon chalkboard blueprint paper"}};
  Key<ThemeName> theme{
      section,
      "theme",
      "The colours of the background, text and axes.",
      {.otherwise = "`\"dark\"`, or `\"light\"` on a pale background", .words = "dark light"}};
  Key<PaletteName> palette{
      section,
      "palette",
      "The colours that pendulums get by default.",
      {.fallback = PaletteName::manim, .words = "manim colorblind neon chalk blueprint ink"}};
  Key<std::string> language{section,
                            "language",
                            "`en`, `de`, `fr`, `es`, `pt`, `pl`, `ru`, `zh` or `ja`: for the decimal mark, "
                            "the shaping of text and the words that Pendula draws.",
                            {.fallback = "en"}};
  TableKey words{section, "words", words_section(), "Words of your own, in place of the language's."};
  TableKey font{section, "font", font_section(), "The typeface of all plain text."};
  TableKey video{section, "video", video_section(), "Size, rate and encoding."};
  TableKey camera{section, "camera", camera_section(), "What part of the world is seen."};
  TableKey physics{section,           "physics",
                   physics_section(), "Gravity and the integrator.",
                   Type::table,       {.role = KeyRole::physics}};
  TableKey style{section,         "style",
                 style_section(), "How pivots, rods and bobs are drawn.",
                 Type::table,     {.role = KeyRole::look}};
  TableKey trail{
      section, "trail", trail_section(), "The paths that bobs leave.", Type::table, {.role = KeyRole::look}};
  TableKey pendulum{section,
                    "pendulum",
                    pendulum_section(),
                    "A pendulum, or a family of them.",
                    Type::tables,
                    {.required = true, .role = KeyRole::physics}};
  TableKey layout{section,          "layout",
                  layout_section(), "How panels, plots and the legend are arranged.",
                  Type::table,      {.role = KeyRole::look}};
  TableKey playback{section, "playback", playback_section(),
                    "A change of speed, or a jump in simulated time.", Type::tables};
  TableKey parting{section,
                   "parting",
                   keys_of<PartingKeys>().section,
                   "When two pendulums count as parted.",
                   Type::table,
                   {.role = KeyRole::physics}};
  TableKey audio{section, "audio", audio_section(), "A sound in the mix.", Type::tables};
  TableKey say{section, "say", keys_of<SayKeys>().section,
               "A line of the script, which is spoken after the one before.", Type::tables};
  TableKey script{section, "script", keys_of<ScriptKeys>().section, "Where the script's recordings are."};
  TableKey animate{section, "animate", keys_of<AnimateKeys>().section,
                   "A smooth change of a size, a colour or a place.", Type::tables};
  TableKey choice{section, "choice", keys_of<ChoiceKeys>().section,
                  "A control on the page for a class, which changes one setting.", Type::tables};
  TableKey stop{section, "stop", keys_of<StopKeys>().section,
                "A moment at which the page for a class waits, perhaps with a question.", Type::tables};
  ChapterKeys of_chapter{section};
  TableKey chapter{section, "chapter", of_chapter.section,
                   "A scene in a lesson. With any, `duration`, pendulums and elements go in the chapters.",
                   Type::tables};
  TableKey golden{section, "golden", golden_section(), "Which frames the golden commands keep."};

  RootKeys();
};

/// Throws if a file is of a later format, and then if it has a key that is unknown.
void check_top_level(const Table& root);

// The parts in which a scene is read, from the top level of its file or from a chapter's table. What a later
// part needs of an earlier one is resolved in between: see resolve/scene_resolver.cpp.

/// All that needs no pendulum and no time. `shorter_side` resizes the video.
void read_settings(const Table& root, std::optional<int> shorter_side, Scene& scene);
/// Once the times are settled: the duration, and the sounds.
void read_length(const Table& root, Scene& scene);
[[nodiscard]] PendulumTables pendulum_tables(const Table& root);
[[nodiscard]] Timeline read_timeline(const Table& root, double duration, double sim_start);
void read_elements(const Table& root, Scene& scene);
/// Warns of keys that the rest of the scene leaves without effect.
void review_scene(const Table& root, const Scene& scene);

/// From `theme`, or else from what lies behind the picture.
[[nodiscard]] Theme read_theme(const Table& root);

}  // namespace pendula
