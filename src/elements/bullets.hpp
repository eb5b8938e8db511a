#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <any>
#include <optional>

#include "keys/common_keys.hpp"
#include "keys/element_keys.hpp"
#include "keys/facts.hpp"

namespace pendula {

/// A list whose items appear one by one.
struct Bullets {
  struct Entry {
    Text text;
    /// Seconds after the list's own `from`.
    double delay = 0;
    /// The video time that this is found from, if the scene gives that.
    std::optional<double> at;
  };
  std::vector<Entry> entries;
  double size = 0;
  Color color;
  Color mark_color;

  [[nodiscard]] Entrance entrance() const { return {.from = entries[0].at.value_or(0), .always = true}; }
};

struct BulletsKeys {
  Section section{
      .name = "bullets", .header = "`[[bullets]]`", .example = R"(text = ["First point", "Second point"])"};
  Key<Names> text{section, "text", "The items, as plain text."};
  Key<Names> tex{
      section, "tex", "The items as LaTeX, in place of `text`.", {.rival = "text", .refers = Refers::tex}};
  Key<Names> markup{section,
                    "markup",
                    "The items with Pango's markup, in place of `text`.",
                    {.rival = "text tex", .refers = Refers::markup}};
  Key<double> interval{section,
                       "interval",
                       "The time between one item appearing and the next.",
                       {.fallback = 2, .bounds = any_time, .unit = "s", .refers = Refers::moment}};
  Key<std::vector<double>> delays{
      section,
      "delays",
      "For each item, how long after `from` it appears, in place of `interval`.",
      {.bounds = any_time, .unit = "s", .rival = "interval", .refers = Refers::moment}};
  Key<std::vector<double>> at{
      section,
      "at",
      "For each item, the video time at which it appears, in place of `interval`.",
      {.bounds = any_time, .unit = "s", .rival = "interval delays", .refers = Refers::moment}};
  Key<double> size = font_size_key(section, 52, "The font size. Long items wrap, and a long list shrinks.");
  Key<Color> color = ink_key(section);
  Key<Color> mark_color{section, "mark_color", "The colour of the dots.", {.otherwise = "that of the text"}};
  TextStyleKeys style{section};
  ElementKeys element{
      section,
      {.slot = Slot::chart, .timed = true, .help = "A left-aligned list whose items appear one by one."}};

  [[nodiscard]] Bullets read(const Table& table, const Scene& scene) const {
    Bullets bullets{.size = table[size], .color = table.given(color).value_or(scene.theme.ink)};
    bullets.mark_color = table.given(mark_color).value_or(bullets.color);
    TextStyle own = style.read(table, scene.video);
    own.alignment = Alignment::left;
    const double step = table[interval];
    for (const auto& [key, form] : {std::pair(&text, Text::Form::plain), std::pair(&tex, Text::Form::tex),
                                    std::pair(&markup, Text::Form::markup)}) {
      for (const std::string& source : table.given(*key).value_or(Names{})) {
        bullets.entries.push_back(
            {{source, form, table.where(*key), own}, step * static_cast<double>(bullets.entries.size())});
        table.reading().texts.push_back(bullets.entries.back().text);
      }
    }
    const std::size_t count = bullets.entries.size();
    if (count < 1 || count > limits::bullets)
      table.fail(text, fmt::format("must have from 1 to {} items", limits::bullets));
    const auto one_for_each = [&](const Key<std::vector<double>>& key) {
      std::vector<double> given = table.given(key).value_or(std::vector<double>());
      if (table.has(key) && given.size() != count)
        table.fail(key, fmt::format("needs one value for each of the {} items", count));
      return given;
    };
    for (std::size_t i = 0; const double delay : one_for_each(delays)) bullets.entries[i++].delay = delay;
    for (std::size_t i = 0; const double time : one_for_each(at)) bullets.entries[i++].at = time;
    return bullets;
  }

  static void finish(Scene& scene) {
    for (Element& element : scene.elements) {
      auto* bullets = std::any_cast<Bullets>(&element.value);
      if (bullets == nullptr) continue;
      for (Bullets::Entry& entry : bullets->entries) {
        if (entry.at) entry.delay = std::max(*entry.at - element.timing.from, 0.0);
      }
    }
  }

  void describe(const Bullets& bullets, const Scene& /*scene*/, Facts& facts) const {
    std::vector<Text> items;
    std::vector<double> times;
    for (const Bullets::Entry& entry : bullets.entries) {
      items.push_back(entry.text);
      times.push_back(entry.delay);
    }
    facts.add(text, items);
    facts.add(delays, times);
    facts.add(size, bullets.size);
    facts.add(color, bullets.color);
    facts.add(mark_color, bullets.mark_color);
    style.describe(items[0].style, facts);
  }
};

}  // namespace pendula
