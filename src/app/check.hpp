#pragma once

#include <vector>

#include "app/results.hpp"
#include "media/encoding.hpp"
#include "motion/diagnosis.hpp"

// What `render` shares with `check`.
namespace pendula {

[[nodiscard]] Trust trust_of(const Scene& scene, const Motion& motion, const Diagnosis& diagnosis);

/// Throws a located InputError if the scene's sound file cannot be decoded. Returns warnings of what is wrong
/// with it before the video time `until`.
[[nodiscard]] std::vector<Diagnostic> check_sound(const Scene& scene, double until);

}  // namespace pendula
