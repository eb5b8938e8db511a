#pragma once

#include <filesystem>
#include <string_view>

#include "base/error.hpp"

namespace pendula {

/// Throws unless the file is a whole TrueType or OpenType font. Fontconfig lists other kinds too, which Pango
/// then passes over without a word.
void check_font_file(const std::filesystem::path& file, const Location& where);

/// Throws "'font.file' names FILE, which FAULT".
[[noreturn]] void refuse_font_file(const std::filesystem::path& file, std::string_view fault,
                                   const Location& where);

}  // namespace pendula
