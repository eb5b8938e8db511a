#pragma once

#include <optional>
#include <string>
#include <vector>

#include "media/encoding.hpp"
#include "motion/diagnosis.hpp"

// What `render` shares with `check`.
namespace pendula {

/// "true until 26.9 s of 60 s, energy error 1e-07; pendulum a holds for 13.4 s of the video", of whichever
/// pendulum or map stops being true first.
[[nodiscard]] std::string worst_verdict_text(const Scene& scene, const Diagnosis& diagnosis);

/// Throws a located InputError if the scene's sound file cannot be decoded. Returns warnings of what is wrong
/// with it before the video time `until`.
[[nodiscard]] std::vector<Diagnostic> check_sound(const Scene& scene, double until);

/// A located warning if the video's size and rate are too much for a format.
[[nodiscard]] std::optional<Diagnostic> check_level(const Video& video, Format format);

}  // namespace pendula
