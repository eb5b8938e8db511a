#include "keys/common_keys.hpp"

#include <fmt/format.h>

namespace pendula {

TextKeys::TextKeys(Section& section, const std::string& name, const std::string& help)
    : plain(section, name, help),
      tex(section, "tex", "A LaTeX formula in math mode, in place of `" + name + "`.",
          {.rival = name, .refers = Refers::tex}),
      markup(section, "markup", "Text with Pango's markup, in place of `" + name + "`.",
             {.rival = name + " tex", .refers = Refers::markup}) {}

Text TextKeys::read(const Table& table, const TextStyle& style) const {
  Text text{table.given(plain).value_or(""), Text::Form::plain, table.where(in_use(table)), style};
  for (const auto& [key, form] : {std::pair(&tex, Text::Form::tex), std::pair(&markup, Text::Form::markup)}) {
    if (const auto source = table.given(*key)) text = {*source, form, text.where, style};
  }
  if (!text.empty()) table.reading().texts.push_back(text);
  return text;
}

TextStyle TextStyleKeys::read(const Table& table, const Video& video) const {
  const Color background{video.background.red, video.background.green, video.background.blue};
  table.warn_if_idle(table[outline] == 0, {outline_color}, "'outline' is 0");
  return {.bold = table[weight] == Weight::bold,
          .italic = table[italic],
          .backing = {table[outline], table.given(outline_color).value_or(background), table.given(plate)}};
}

void TextStyleKeys::describe(const TextStyle& style, Facts& facts) const {
  facts.add(weight, style.bold ? Weight::bold : Weight::normal);
  facts.add(italic, style.italic);
  facts.add(outline, style.backing.outline);
  facts.add(outline_color,
            style.backing.outline > 0 ? std::optional(style.backing.outline_color) : std::nullopt);
  facts.add(plate, style.backing.plate);
}

Key<double> font_size_key(Section& section, double fallback, const std::string& help) {
  return {section, "size", help, {.fallback = fallback, .bounds = {1, 1000}, .unit = "points"}};
}

Key<Color> ink_key(Section& section) {
  return {section, "color", "Its colour.", {.otherwise = "the theme's ink"}};
}

Key<Colormap> colormap_key(Section& section, const std::string& help, Colormap::Name fallback) {
  return {section, "colormap", help, {.fallback = Colormap{fallback}, .words = Colormap::names}};
}

bool ChangeOrder::admit(const Table& table, const KeySpec& at_key, double at, double ease) {
  if (at <= last_at_)
    table.fail(at_key, fmt::format("must be later than the one before it, which is at {:.7g} s", last_at_));
  if (at < last_end_ - 1e-9)
    table.fail(at_key,
               fmt::format("must be at least {:.7g}, when the ease of the one before it ends", last_end_));
  last_at_ = at;
  last_end_ = at + ease;
  if (at >= duration_)
    table.warn(at_key,
               fmt::format("is not before the duration of {:.7g} s, so this has no effect", duration_));
  return at < duration_;
}

}  // namespace pendula
