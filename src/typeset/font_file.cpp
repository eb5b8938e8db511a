#include "typeset/font_file.hpp"

#include <fmt/format.h>
#include <hb.h>

#include <cstddef>
#include <cstdint>

#include "base/handle.hpp"

namespace pendula {
namespace {

using Blob = Handle<hb_blob_t, hb_blob_destroy>;

/// Whether every table that the font's directory lists is within the file. HarfBuzz takes what there is of
/// one.
bool is_whole(std::string_view bytes) {
  const auto number = [&](std::uint64_t at, std::size_t length) {
    std::uint64_t value = 0;
    for (std::uint64_t i = at; i < at + length; ++i)
      value = value << 8 | (i < bytes.size() ? static_cast<unsigned char>(bytes[i]) : 0xFF);
    return value;
  };
  const std::uint64_t directory = bytes.starts_with("ttcf") ? number(12, 4) : 0;
  for (std::uint64_t table = 0; table < number(directory + 4, 2); ++table) {
    const std::uint64_t record = directory + 12 + 16 * table;
    if (number(record + 8, 4) + number(record + 12, 4) > bytes.size()) return false;
  }
  return true;
}

}  // namespace

void check_font_file(const std::filesystem::path& file, const Location& where) {
  const Blob blob(hb_blob_create_from_file(file.c_str()));
  unsigned length = 0;
  const char* data = hb_blob_get_data(blob.get(), &length);
  const std::string_view bytes(data, length);
  if (bytes.starts_with("wOF")) {
    refuse_font_file(
        file, "is a WOFF web font; use the font's .ttf or .otf file, or make one with `fonttools ttLib`",
        where);
  }
  if (bytes.starts_with("%!") || bytes.starts_with("\x80\x01"))
    refuse_font_file(file, "is a Type 1 font; use the font's .otf or .ttf file, or make one with FontForge",
                     where);
  const bool known = bytes.starts_with(std::string_view("\0\1\0\0", 4)) || bytes.starts_with("OTTO") ||
                     bytes.starts_with("true") || bytes.starts_with("ttcf");
  if (!known && hb_face_count(blob.get()) == 0)
    refuse_font_file(file, "is not a TrueType or OpenType font", where);
  if (known && !is_whole(bytes)) refuse_font_file(file, "is damaged: it is cut short", where);

  const Handle<hb_face_t, hb_face_destroy> face(hb_face_create(blob.get(), 0));
  const Handle<hb_set_t, hb_set_destroy> characters(hb_set_create());
  hb_face_collect_unicodes(face.get(), characters.get());
  if (hb_face_get_glyph_count(face.get()) == 0 || hb_set_is_empty(characters.get()) != 0)
    refuse_font_file(file, "is damaged: it has no characters", where);
  const Handle<hb_font_t, hb_font_destroy> font(hb_font_create(face.get()));
  for (unsigned glyph = 0; glyph < hb_face_get_glyph_count(face.get()); ++glyph) {
    if (hb_font_get_glyph_h_advance(font.get(), glyph) != 0) return;
  }
  refuse_font_file(file, "is damaged: its characters have no widths", where);
}

void refuse_font_file(const std::filesystem::path& file, std::string_view fault, const Location& where) {
  throw InputError(where, fmt::format("'font.file' names {}, which {}", file.string(), fault));
}

}  // namespace pendula
