#pragma once

#include <filesystem>
#include <vector>

#include "sound/speech.hpp"

// What is found by listening to a line's file. Each throws if it has no sound that can be decoded.
namespace pendula {

/// Its seconds are infinite if the file is longer than `most_seconds`.
[[nodiscard]] Speech find_speech(const std::filesystem::path& file, double most_seconds);

/// Of the speech in it, in LUFS, by EBU R 128.
[[nodiscard]] double loudness_of(const std::filesystem::path& file, const Speech& speech);

/// The greatest level in each of `count` equal parts of the speech, as a share of the greatest of all.
[[nodiscard]] std::vector<double> waveform_of(const std::filesystem::path& file, const Speech& speech,
                                              int count);

}  // namespace pendula
