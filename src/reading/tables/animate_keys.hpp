#pragma once

#include <string>

#include "base/record.hpp"
#include "keys/facts.hpp"
#include "scene/scene.hpp"

namespace pendula {

struct AnimateKeys {
  Section section{.name = "animate",
                  .header = "`[[animate]]`",
                  .example = "key = \"style.bob_radius\"\nto = 40",
                  .noun = "animation"};
  Key<std::string> key{section,
                       "key",
                       "A number, place or colour of the look, such as `\"caption.note.size\"`.",
                       {.required = true, .refers = Refers::key}};
  Key<UnreadValue> to{section, "to", "Its value afterwards.", {.required = true}};
  Key<double> at{section,
                 "at",
                 "The video time at which it starts to change.",
                 {.required = true, .bounds = any_time, .unit = "s", .refers = Refers::moment}};
  Key<double> ease{section,
                   "ease",
                   "How long the change takes.",
                   {.fallback = 1, .bounds = any_time, .unit = "s", .refers = Refers::moment}};
  Key<std::string> name{section, "name", "What a time calls it.", {.otherwise = "its number"}};

  void describe(const Scene& scene, Record& record) const {
    for (std::size_t number = 0; const Animation& animation : scene.animations) {
      Facts facts = add_to_record(record, "animate", ++number);
      facts.add(key, animation.key);
      facts.add("a value of", animation.value);
      facts.add(at, animation.at);
      facts.add(ease, animation.ease);
    }
  }
};

}  // namespace pendula
