#pragma once

#include "base/context.hpp"
#include "render/sounds.hpp"
#include "resolve/load.hpp"
#include "typeset/shaper.hpp"

namespace pendula {

/// Loads a lesson or scene, and checks what the simulation alone cannot: its markup, and the headers of its
/// images.
[[nodiscard]] Lesson open_lesson(const std::filesystem::path& file, const Overrides& overrides = {},
                                 const Context& context = {}, const Provenance& provenance = {});
/// The same from text.
[[nodiscard]] Lesson open_text(std::string_view text, const std::filesystem::path& file,
                               const Overrides& overrides, const Context& context = {},
                               const Provenance& provenance = {},
                               const SoundMeter& measure_sound = seconds_of_sound);

/// The version of a lesson that has choices, with the same chapter selected.
[[nodiscard]] Lesson open_version(const Lesson& lesson, const Picks& picks, const Context& context);

/// Sets every text and decodes every image of these chapters once, so that a fault in the last does not wait
/// for the others to be rendered. Returns the fonts that they use.
Fonts try_texts_and_images(const Lesson& lesson, const std::vector<std::size_t>& chapters,
                           const Context& context);

}  // namespace pendula
