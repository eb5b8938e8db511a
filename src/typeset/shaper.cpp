#include "typeset/shaper.hpp"

#include <fmt/format.h>
#include <fontconfig/fontconfig.h>
#include <hb.h>
#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>

#include <algorithm>
#include <exception>
#include <list>
#include <mutex>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <vector>

#include "base/fingerprint.hpp"
#include "base/handle.hpp"
#include "base/text.hpp"
#include "files/files.hpp"
#include "os/file_stamp.hpp"
#include "os/module.hpp"
#include "typeset/attributed_text.hpp"
#include "typeset/characters.hpp"
#include "typeset/font_file.hpp"

namespace pendula {
namespace {

/// Text is laid out at this size and then scaled, so its shape is the same at every resolution.
constexpr double layout_size = 256;
/// Latin Modern has a design for each size under one family name. This is the name of one alone.
constexpr const char* default_family = "LM Roman 10";
constexpr const char* file_family = "Pendula Scene Font";

const FcChar8* fc(const char* text) { return reinterpret_cast<const FcChar8*>(text); }

/// As Fontconfig's configuration names it. Only some installations bring their own fonts.
std::string own_font_folder() {
  const auto folder = installed_file("fonts");
  return folder ? "<dir>" + replaced(replaced(folder->string(), "&", "&amp;"), "<", "&lt;") + "</dir>" : "";
}

std::vector<std::string> installed_families(FcConfig* config) {
  std::vector<std::string> families;
  const FcFontSet* fonts = FcConfigGetFonts(config, FcSetSystem);
  for (int i = 0; fonts != nullptr && i < fonts->nfont; ++i) {
    FcChar8* name = nullptr;
    // Pango passes over Type 1 and bitmap fonts.
    FcPatternGetString(fonts->fonts[i], FC_FONTFORMAT, 0, &name);
    if (name == nullptr || (FcStrCmp(name, fc("TrueType")) != 0 && FcStrCmp(name, fc("CFF")) != 0)) continue;
    for (int n = 0; FcPatternGetString(fonts->fonts[i], FC_FAMILY, n, &name) == FcResultMatch; ++n) {
      families.emplace_back(reinterpret_cast<const char*>(name));
    }
  }
  return families;
}

bool is_installed(FcConfig* config, const std::string& family) {
  return std::ranges::any_of(installed_families(config),
                             [&](const std::string& name) { return lower_case(name) == lower_case(family); });
}

std::string choose_family(FcConfig* config, const std::string& family, const std::filesystem::path& file,
                          const Location& where) {
  if (!file.empty()) {
    check_font_file(file, where);
    FcConfigAppFontAddFile(config, fc(file.c_str()));
    const FcFontSet* added = FcConfigGetFonts(config, FcSetApplication);
    if (added == nullptr || added->nfont == 0)
      refuse_font_file(file, "is damaged, or is a colour font with no plain outlines", where);
    // Under a name of its own, it cannot lose to an installed font of the same family.
    for (int i = 0; i < added->nfont; ++i) {
      FcPatternDel(added->fonts[i], FC_FAMILY);
      FcPatternAddString(added->fonts[i], FC_FAMILY, fc(file_family));
    }
    return file_family;
  }
  const bool usual = family.empty() || lower_case(family) == "latin modern roman";
  std::string wanted = usual ? default_family : family;
  if (is_installed(config, wanted)) return wanted;
  if (usual)
    throw RunError({}, "the font Latin Modern Roman is not installed", "install the package fonts-lmodern");
  const std::string nearest = nearest_word(family, installed_families(config));
  throw InputError(where, fmt::format("'font.family' names \"{}\", which is not installed", family),
                   fmt::format("{}install its package (`apt search {}`), or put its file beside the scene "
                               "and name it in 'font.file'",
                               nearest.empty() ? "" : fmt::format("did you mean \"{}\"? Otherwise ", nearest),
                               shell_word("fonts " + family)));
}

/// The generic families are Latin Modern's, so that they are the same on every machine.
std::string family_in_markup(FcConfig* config, const std::string& family, const Location& where) {
  const std::string name = lower_case(family);
  if (name == "monospace" || name == "mono") return "LM Mono 10";
  if (name == "sans" || name == "sans-serif") return "LM Sans 10";
  if (name == "serif" || name == "latin modern roman") return default_family;
  if (!is_installed(config, family))
    throw InputError(where, fmt::format("'markup' names the font \"{}\", which is not installed", family));
  return family;
}

/// Times the layout's size, which only markup goes past.
double largest_scale_in(const PangoLayoutLine& line) {
  double largest = 1;
  for (const GSList* run = line.runs; run != nullptr; run = run->next)
    largest = std::max(largest,
                       size_of(static_cast<PangoGlyphItem*>(run->data)->item->analysis.font) / layout_size);
  return largest;
}

/// The families to try before the fallbacks.
std::string families_for(Face::Family family, const std::string& scene_family, const std::string& text) {
  if (family == Face::Family::scene) return fmt::format("{},{}", scene_family, default_family);
  // Latin Modern has no Greek with accents, so a word would mix two fonts.
  if (g_unichar_get_script(first_character(text)) == G_UNICODE_SCRIPT_GREEK && code_points(text).size() > 1)
    return fmt::format("Noto Serif,{}", scene_family);
  const char* own = family == Face::Family::sans   ? "LM Sans 10,"
                    : family == Face::Family::mono ? "LM Mono 10,"
                                                   : "";
  return fmt::format("{}{},{}", own, default_family, scene_family);
}

bool is_from_file(PangoFont* font) {
  const Handle<PangoFontDescription, pango_font_description_free> description(pango_font_describe(font));
  return std::string_view(pango_font_description_get_family(description.get())) == file_family;
}

/// Whether there is a font, and its character map lists this character.
bool claims(PangoFont* font, gunichar character) {
  hb_codepoint_t glyph = 0;
  return font != nullptr && hb_font_get_nominal_glyph(pango_font_get_hb_font(font), character, &glyph) != 0;
}

/// Whether a font that has this character must draw something for it.
bool needs_ink(gunichar character) {
  return (g_unichar_isalnum(character) != FALSE || g_unichar_ispunct(character) != FALSE) &&
         g_unichar_iszerowidth(character) == FALSE;
}

/// Whether a text starts with a mathematical letter that has Newton's one dot or two.
bool is_dotted_symbol(const char* text) {
  const gunichar letter = g_utf8_get_char(text);
  const gunichar mark = g_utf8_get_char(g_utf8_next_char(text));
  const bool is_symbol =
      (letter >= 0x1D400 && letter <= 0x1D7FF) || letter == U'ℎ' || (letter >= U'Α' && letter <= U'Ω');
  return is_symbol && (mark == 0x307 || mark == 0x308);
}

/// A font for mathematics leaves that to TeX, and its accents would lie inside a tall letter.
Path set_over(const Path& accent, const Path& letter) {
  const Box own = accent.bounds();
  const Box below = letter.bounds();
  if (own.empty()) return accent;
  return Path().append(
      accent, {{below.left + 0.62 * below.width() - own.center().x, below.top - own.height() - own.bottom}});
}

Path take_path(cairo_t* cairo, Point offset) {
  const Handle<cairo_path_t, cairo_path_destroy> taken(cairo_copy_path(cairo));
  if (taken->status != CAIRO_STATUS_SUCCESS)
    throw std::runtime_error(fmt::format("cannot outline text: {}", cairo_status_to_string(taken->status)));
  cairo_new_path(cairo);
  Path path;
  for (int i = 0; i < taken->num_data; i += taken->data[i].header.length) {
    const auto point = [&](int n) {
      return offset + Point{taken->data[i + n].point.x, taken->data[i + n].point.y};
    };
    switch (taken->data[i].header.type) {
      case CAIRO_PATH_MOVE_TO:
        // Cairo ends with a move, which would count as ink.
        if (i + 2 < taken->num_data) path.move_to(point(1));
        break;
      case CAIRO_PATH_LINE_TO: path.line_to(point(1)); break;
      case CAIRO_PATH_CURVE_TO: path.curve_to(point(1), point(2), point(3)); break;
      case CAIRO_PATH_CLOSE_PATH: path.close(); break;
    }
  }
  return path;
}

void note_font(PangoFont* font, std::map<std::string, std::string>& fonts) {
  const Handle<PangoFontDescription, pango_font_description_free> description(pango_font_describe(font));
  std::string& known = fonts[pango_font_description_get_family(description.get())];
  if (!known.empty()) return;
  const Handle<hb_blob_t, hb_blob_destroy> blob(
      hb_face_reference_blob(hb_font_get_face(pango_font_get_hb_font(font))));
  unsigned length = 0;
  const char* bytes = hb_blob_get_data(blob.get(), &length);
  known = digest({bytes, length});
}

}  // namespace

struct Shaper::Handles {
  Handle<FcConfig, FcConfigDestroy> config{FcInitLoadConfig()};
  Handle<PangoFontMap, g_object_unref> map{pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT)};
  Handle<PangoContext, g_object_unref> context;
  Handle<PangoFont, g_object_unref> file_font;
  Handle<cairo_surface_t, cairo_surface_destroy> surface{cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1)};
  Handle<cairo_t, cairo_destroy> cairo{cairo_create(surface.get())};
  /// Of the language and the font file.
  std::string key;
};

/// Fontconfig is slow to load its configuration, and never frees all of it. So those that shapers are done
/// with are used again.
class Shaper::Spares {
 public:
  static Spares& all() {
    // Pango's own threads may still be at work as the process ends.
    static auto* const spares = new Spares;
    return *spares;
  }

  std::unique_ptr<Handles> take(const std::string& key) {
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find(kept_, key, &Handles::key);
    if (found == kept_.end()) return nullptr;
    std::unique_ptr<Handles> handles = std::move(*found);
    kept_.erase(found);
    return handles;
  }

  void keep(std::unique_ptr<Handles> handles) {
    constexpr std::size_t most = 4;
    const std::lock_guard lock(mutex_);
    if (kept_.size() == most) kept_.pop_back();
    kept_.push_front(std::move(handles));
  }

 private:
  std::mutex mutex_;
  std::list<std::unique_ptr<Handles>> kept_;
};

Shaper::Shaper(const std::string& family, const std::filesystem::path& file, const Location& where,
               const std::string& language)
    : file_(file), where_(where), japanese_(language == "ja") {
  const std::string key = fingerprint(language, file.string(), stamp_of(file));
  handles_ = Spares::all().take(key);
  if (handles_) {
    family_ = file.empty() ? choose_family(handles_->config.get(), family, file, where) : file_family;
    return;
  }
  handles_ = std::make_unique<Handles>();
  handles_->key = key;
  FcConfig* config = handles_->config.get();
  // Colour fonts are bitmaps, which have no outlines.
  const std::string additions = fmt::format(
      "<fontconfig>{}<selectfont><rejectfont><pattern><patelt name='color'><bool>true</bool>"
      "</patelt></pattern></rejectfont></selectfont></fontconfig>",
      own_font_folder());
  if (config == nullptr || FcConfigParseAndLoadFromMemory(config, fc(additions.c_str()), FcTrue) == FcFalse ||
      FcConfigBuildFonts(config) == FcFalse) {
    throw RunError({}, "cannot list the installed fonts", "check Fontconfig's configuration");
  }
  family_ = choose_family(config, family, file, where);
  pango_fc_font_map_set_config(reinterpret_cast<PangoFcFontMap*>(handles_->map.get()), config);
  handles_->context.reset(pango_font_map_create_context(handles_->map.get()));
  const Handle<cairo_font_options_t, cairo_font_options_destroy> options(cairo_font_options_create());
  cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options(handles_->context.get(), options.get());
  pango_context_set_round_glyph_positions(handles_->context.get(), FALSE);
  pango_context_set_language(handles_->context.get(), pango_language_from_string(language.c_str()));
  if (file.empty()) return;
  const Handle<PangoFontDescription, pango_font_description_free> wanted(pango_font_description_new());
  pango_font_description_set_family(wanted.get(), file_family);
  pango_font_description_set_absolute_size(wanted.get(), layout_size * PANGO_SCALE);
  handles_->file_font.reset(pango_context_load_font(handles_->context.get(), wanted.get()));
  if (!handles_->file_font || !is_from_file(handles_->file_font.get()))
    refuse_font_file(file, "is damaged, or has no outlines", where);
}

Shaper::~Shaper() {
  // After a fault, the user may install a font, which only a new configuration would find.
  if (std::uncaught_exceptions() == 0 && cairo_status(handles_->cairo.get()) == CAIRO_STATUS_SUCCESS)
    Spares::all().keep(std::move(handles_));
}

struct Shaper::Paragraph {
  Handle<PangoLayout, g_object_unref> layout;
  /// Its text, less any markup.
  std::string letters;
};

Shaper::Paragraph Shaper::lay_out(const std::string& text, const Location& where, double size, double width,
                                  const Face& face) const {
  if (text.find('\0') != std::string::npos) refuse_character(0, where);
  if (g_utf8_validate(text.c_str(), -1, nullptr) == FALSE) throw InputError(where, "this text is not UTF-8");
  const AttributedText attributed(text, face.markup_points.has_value(), where);
  const std::string& letters = attributed.text();
  const double scale = size / layout_size;
  const Handle<PangoFontDescription, pango_font_description_free> font(pango_font_description_new());
  // Named fallbacks, so that the choice among installed fonts is the same on every machine.
  const std::string families =
      fmt::format("{},Latin Modern Math,Noto Serif,Noto Serif CJK {},Noto Naskh Arabic,serif",
                  families_for(face.family, family_, text),
                  japanese_ || face.japanese || is_japanese(text) ? "JP" : "SC");
  if (face.bold) pango_font_description_set_weight(font.get(), PANGO_WEIGHT_BOLD);
  if (face.italic) pango_font_description_set_style(font.get(), PANGO_STYLE_ITALIC);
  pango_font_description_set_family(font.get(), families.c_str());
  pango_font_description_set_absolute_size(font.get(), layout_size * PANGO_SCALE);
  Handle<PangoLayout, g_object_unref> layout(pango_layout_new(handles_->context.get()));
  pango_layout_set_font_description(layout.get(), font.get());
  pango_layout_set_text(layout.get(), letters.c_str(), -1);
  const auto with_fallbacks = [&](const std::string& family) {
    return family_in_markup(handles_->config.get(), family, where) + "," + families;
  };
  pango_layout_set_attributes(
      layout.get(),
      attributed.attributes({layout_size, face.markup_points.value_or(1), with_fallbacks}).get());
  // Pango swaps the sides for text that runs from the right.
  const bool mirrored = pango_layout_get_direction(layout.get(), 0) == PANGO_DIRECTION_RTL;
  pango_layout_set_alignment(layout.get(), face.alignment == Alignment::center ? PANGO_ALIGN_CENTER
                                           : (face.alignment == Alignment::left) != mirrored
                                               ? PANGO_ALIGN_LEFT
                                               : PANGO_ALIGN_RIGHT);
  pango_layout_set_wrap(layout.get(), PANGO_WRAP_WORD_CHAR);
  if (std::isfinite(width))
    pango_layout_set_width(layout.get(), pango_units_from_double(std::clamp(width / scale, 1.0, 1e6)));
  return {std::move(layout), letters};
}

std::vector<SelectableLine> Shaper::selectable_lines(const std::string& text, const Location& where,
                                                     double size, double width) {
  const Face face{.alignment = Alignment::left};
  // This refuses a character that no font has.
  static_cast<void>(shape(text, where, size, width, face));
  const auto paragraph = std::make_shared<const Paragraph>(lay_out(text, where, size, width, face));
  std::vector<SelectableLine> lines;
  const int count = pango_layout_get_line_count(paragraph->layout.get());
  lines.reserve(count);
  for (int i = 0; i < count; ++i) {
    lines.emplace_back([paragraph, i, scale = size / layout_size](cairo_t* cairo) {
      cairo_scale(cairo, scale, scale);
      cairo_move_to(cairo, 0, 0);
      pango_cairo_show_layout_line(cairo, pango_layout_get_line_readonly(paragraph->layout.get(), i));
    });
  }
  return lines;
}

Lettering Shaper::shape(const std::string& text, const Location& where, double size, double width,
                        const Face& face) {
  const Paragraph paragraph = lay_out(text, where, size, width, face);
  const auto& layout = paragraph.layout;
  const std::string& letters = paragraph.letters;
  const double scale = size / layout_size;
  const auto refuse_glyph = [&](int index) {
    refuse_font_file(
        file_, "is damaged: it has no outline for " + described(g_utf8_get_char(&letters[index])), where_);
  };
  // By the index of their first character.
  std::multimap<int, Glyph> outlines;
  const Handle<PangoLayoutIter, pango_layout_iter_free> place(pango_layout_get_iter(layout.get()));
  const PangoLayoutLine* line = pango_layout_iter_get_line_readonly(place.get());
  // Lines are evenly spaced, whatever the heights that fallback fonts claim.
  double baseline = 0;
  do {
    if (const PangoLayoutLine* now = pango_layout_iter_get_line_readonly(place.get()); now != line) {
      baseline +=
          (face.markup_points ? 0.25 * largest_scale_in(*line) + largest_scale_in(*now) : 1.25) * layout_size;
      line = now;
    }
    const PangoGlyphItem* run = pango_layout_iter_get_run_readonly(place.get());
    if (run == nullptr) continue;
    PangoRectangle logical;
    pango_layout_iter_get_run_extents(place.get(), nullptr, &logical);
    Point pen{pango_units_to_double(logical.x), baseline - pango_units_to_double(run->y_offset)};
    const Decoration decoration = decoration_of(*run, pen);
    for (const Glyph& shape : decoration.shapes)
      outlines.emplace(
          run->item->offset + (shape.tint.part == Tint::Part::background ? 0 : run->item->length - 1), shape);
    const bool from_file = is_from_file(run->item->analysis.font);
    // By the index of their first character. A cluster may have blank glyphs, but not only those.
    std::map<int, bool> inked;
    for (int i = 0; i < run->glyphs->num_glyphs; ++i) {
      PangoGlyphString one{1, &run->glyphs->glyphs[i], &run->glyphs->log_clusters[i]};
      const int index = run->item->offset + *one.log_clusters;
      if ((one.glyphs->glyph & PANGO_GLYPH_UNKNOWN_FLAG) != 0)
        refuse_character(g_utf8_get_char(&letters[index]), where);
      pango_cairo_glyph_string_path(handles_->cairo.get(), run->item->analysis.font, &one);
      if (from_file && cairo_status(handles_->cairo.get()) != CAIRO_STATUS_SUCCESS) refuse_glyph(index);
      Path outline = take_path(handles_->cairo.get(), pen);
      const auto later = outlines.upper_bound(index);
      if (later != outlines.begin() && one.glyphs->geometry.width == 0 &&
          is_dotted_symbol(&letters[std::prev(later)->first]))
        outline = set_over(outline, std::prev(later)->second.outline);
      inked[index] |= !outline.empty();
      outlines.emplace(index, Glyph{std::move(outline), decoration.tint});
      pen.x += pango_units_to_double(one.glyphs->geometry.width);
    }
    for (const auto& [index, has_ink] : inked) {
      const gunichar character = g_utf8_get_char(&letters[index]);
      // Fontconfig takes a glyph that it cannot load for one that is absent, and another font then stands in.
      const bool lost =
          from_file ? !has_ink
                    : face.family == Face::Family::scene && claims(handles_->file_font.get(), character);
      if (lost && needs_ink(character)) refuse_glyph(index);
    }
    note_font(run->item->analysis.font, fonts_);
  } while (pango_layout_iter_next_run(place.get()) != FALSE);

  std::vector<Glyph> glyphs;
  for (auto& entry : outlines) glyphs.push_back(std::move(entry.second));
  int advance = 0;
  pango_layout_get_size(layout.get(), &advance, nullptr);
  return {glyphs, scale, pango_units_to_double(advance), size};
}

std::string pango_version_text() { return pango_version_string(); }

}  // namespace pendula
