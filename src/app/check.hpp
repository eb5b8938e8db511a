#pragma once

#include "motion/diagnosis.hpp"

// What `render` shares with `check`.
namespace pendula {

/// "true until 26.9 s of 60 s, energy error 1e-07".
[[nodiscard]] std::string verdict_text(const Diagnosis::Verdict& verdict, double end);

/// Throws a located InputError if the scene's sound file cannot be decoded.
void check_sound(const Scene& scene);

}  // namespace pendula
