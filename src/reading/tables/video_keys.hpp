#pragma once

#include <optional>

#include "keys/facts.hpp"
#include "keys/table.hpp"
#include "scene/golden_settings.hpp"
#include "scene/scene.hpp"

namespace pendula {

[[nodiscard]] const Section& video_section();
[[nodiscard]] const Section& font_section();
[[nodiscard]] const Section& golden_section();

[[nodiscard]] std::optional<Color> given_background(const Table& video);
[[nodiscard]] std::optional<InputFile> given_audio(const Table& video);
/// `shorter_side` resizes it, and keeps its shape.
[[nodiscard]] Video read_video(const Table& table, const Theme& theme, std::optional<int> shorter_side);
[[nodiscard]] Font read_font(const Table& table);
[[nodiscard]] GoldenSettings read_golden(const Table& table);

void describe_encoding(const Video& video, Facts& facts);
void describe_picture(const Video& video, const Font& font, Facts& facts);

}  // namespace pendula
