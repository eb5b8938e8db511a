#include "typeset/markup.hpp"

#include <fmt/format.h>
#include <pango/pango.h>

#include <exception>

#include "base/error.hpp"
#include "base/handle.hpp"
#include "base/text.hpp"
#include "typeset/attributed_text.hpp"
#include "typeset/tex/readable.hpp"
#include "typeset/tex/tex_tokens.hpp"

namespace pendula {

namespace {

/// Copies markup as GLib parses it.
struct MarkupCopy {
  const ColorLookup& color_named;
  std::string out;
  std::exception_ptr failure;

  void add_text(const char* text, gssize length) {
    out += markup_escaped(length < 0 ? text : std::string_view(text, length));
  }

  void open(const char* element, const char** names, const char** values) {
    out += fmt::format("<{}", element);
    for (; *names != nullptr; ++names, ++values) {
      const std::string_view name = *names;
      std::string value = *values;
      try {
        if (name.ends_with("color") || name.ends_with("ground")) value = hex_of(color_named(value));
      } catch (...) {
        // No exception may pass through GLib.
        if (!failure) failure = std::current_exception();
      }
      out += fmt::format(" {}=\"", name);
      add_text(value.c_str(), -1);
      out += '"';
    }
    out += '>';
  }
};

std::string recolored_markup(const Text& text, const ColorLookup& color_named) {
  MarkupCopy copy{color_named};
  const GMarkupParser parser{
      [](GMarkupParseContext*, const gchar* element, const gchar** names, const gchar** values, gpointer to,
         GError**) { static_cast<MarkupCopy*>(to)->open(element, names, values); },
      [](GMarkupParseContext*, const gchar* element, gpointer to, GError**) {
        static_cast<MarkupCopy*>(to)->out += fmt::format("</{}>", element);
      },
      [](GMarkupParseContext*, const gchar* bytes, gsize length, gpointer to, GError**) {
        static_cast<MarkupCopy*>(to)->add_text(bytes, static_cast<gssize>(length));
      }};
  const Handle<GMarkupParseContext, g_markup_parse_context_free> context(
      g_markup_parse_context_new(&parser, G_MARKUP_TREAT_CDATA_AS_TEXT, &copy, nullptr));
  const std::string document = "<markup>" + text.source + "</markup>";
  GError* failure = nullptr;
  if (g_markup_parse_context_parse(context.get(), document.data(), std::ssize(document), &failure) != FALSE)
    g_markup_parse_context_end_parse(context.get(), &failure);
  if (const Handle<GError, g_error_free> error(failure); error) refuse_markup(error->message, text.where);
  if (copy.failure) std::rethrow_exception(copy.failure);
  return copy.out;
}

std::string recolored_tex(const Text& text, const ColorLookup& color_named) {
  if (text.source.find("color") == std::string::npos) return text.source;
  std::string out;
  for (TexTokens tokens(text.source); !tokens.done();) {
    const std::string token = tokens.take();
    out += token;
    if (!among(token, R"(\textcolor \color)")) continue;
    out += tokens.skip_spaces();
    const std::string model = tokens.take_between("[", "]");
    if (!model.empty() && model != "HTML")
      throw InputError(text.where, fmt::format("this formula has the colour model [{}]", model),
                       "write a colour's name, or #rrggbb");
    if (tokens.peek() != "{") continue;
    const Color color = color_named((model.empty() ? "" : "#") + tokens.take_between("{", "}"));
    out += fmt::format("{{{:f<8}}}", hex_of(color).substr(1));
  }
  return out;
}

}  // namespace

Text with_hex_colors(Text text, const ColorLookup& color_named) {
  if (text.form == Text::Form::tex) text.source = recolored_tex(text, color_named);
  if (text.form != Text::Form::markup || text.empty()) return text;
  text.source = recolored_markup(text, color_named);
  static_cast<void>(AttributedText(text.source, true, text.where));
  return text;
}

std::optional<Color> web_color(const std::string& name) {
  PangoColor color{};
  if (pango_color_parse(&color, name.c_str()) == FALSE) return std::nullopt;
  return Color{color.red / 65535.0, color.green / 65535.0, color.blue / 65535.0};
}

std::string plain_words(const Text& text) {
  if (text.form == Text::Form::tex) return readable_text(text.source);
  return text.form == Text::Form::markup ? AttributedText(text.source, true, text.where).words()
                                         : text.source;
}

}  // namespace pendula
