#pragma once

#include <string>
#include <vector>

#include "keys/table.hpp"
#include "scene/interaction.hpp"

namespace pendula {

enum class ChoiceControl { slider, buttons };

struct ChoiceKeys {
  Section section{.name = "choice",
                  .header = "`[[choice]]`",
                  .example = "label = \"Gravity\"\nkey = \"physics.gravity\"\nvalues = [9.81, 1.62, 24.8]"};
  Key<std::string> key{section,
                       "key",
                       "The setting that it changes, such as `\"physics.gravity\"`.",
                       {.required = true, .refers = Refers::key}};
  Key<std::vector<UnreadValue>> values{section, "values", "The values to choose from.", {.required = true}};
  Key<std::string> label{section, "label", "The name of the control.", {.otherwise = "the key's name"}};
  Key<std::vector<std::string>> labels{
      section, "labels", "What the control calls each value.", {.otherwise = "the values, with their unit"}};
  Key<std::string> unit{section,
                        "unit",
                        "What follows each number on the control.",
                        {.otherwise = "the key's", .rival = "labels"}};
  Key<UnreadValue> first{section,
                         "first",
                         "The value that the page opens with, or its label.",
                         {.otherwise = "the first in the list"}};
  Key<ChoiceControl> control{
      section,
      "control",
      "What sort of control it is.",
      {.otherwise = "a slider for four numbers or more, with no `labels`", .words = "slider buttons"}};
};

struct AnswerKeys {
  Section section{.name = "answer", .header = "`[[stop.answer]]`", .example = "text = \"An answer\""};
  Key<std::string> text{section, "text", "What its button says.", {.required = true}};
  Key<std::string> reply{section, "reply", "What the page says when it is chosen.", {.otherwise = "nothing"}};
  Key<bool> right{section,
                  "right",
                  "If any answer is right, the page also says whether the chosen one is.",
                  {.fallback = false}};
};

struct StopKeys {
  Section section{.name = "stop", .header = "`[[stop]]`", .example = "question = \"What will happen next?\""};
  Key<double> at{section,
                 "at",
                 "The video time at which the page waits.",
                 {.required = true, .bounds = any_time, .unit = "s", .refers = Refers::moment}};
  Key<std::string> question{
      section, "question", "What it asks, as plain text.", {.otherwise = "it only waits"}};
  Key<double> loop_from{
      section,
      "loop_from",
      "While it waits, it plays from this video time up to `at`, again and again, without sound.",
      {.otherwise = "the picture stands still", .bounds = any_time, .unit = "s", .refers = Refers::moment}};
  TableKey answer{section, "answer", keys_of<AnswerKeys>().section, "An answer to choose.", Type::tables};
};

/// Warns of those that come after `end`.
[[nodiscard]] std::vector<Stop> read_stops(const std::vector<Table>& tables, double end);

}  // namespace pendula
