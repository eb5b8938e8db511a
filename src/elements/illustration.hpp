#pragma once

#include "keys/element_keys.hpp"
#include "keys/facts.hpp"

namespace pendula {

/// A picture from a file.
struct Illustration {
  InputFile file;
};

struct IllustrationKeys {
  Section section{"image", "`[[image]]`"};
  Key<InputFile> file{section,
                      "file",
                      "A PNG, JPEG or SVG file, found from the scene's folder.",
                      {.required = true, .suffixes = ".png .jpg .jpeg .svg"}};
  ElementKeys element{section,
                      {.slot = Slot::chart,
                       .timed = true,
                       .help = "A logo, photo or drawing. It fits its place undistorted, behind all else."}};

  [[nodiscard]] Illustration read(const Table& table, const Scene& /*scene*/) const {
    table.require(file);
    return {table.given(file).value()};
  }

  void describe(const Illustration& illustration, const Scene& /*scene*/, Facts& facts) const {
    facts.add(file, illustration.file);
  }
};

}  // namespace pendula
