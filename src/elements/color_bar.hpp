#pragma once

#include <algorithm>
#include <optional>
#include "keys/common_keys.hpp"
#include "keys/element_keys.hpp"

namespace pendula {

/// The key to the colours of a trail.
struct ColorBar {
  /// None if its trail is hidden or has one colour, and it is then not shown.
  std::optional<std::size_t> pendulum;
  Text label;
};

struct ColorBarKeys {
  Section section{.name = "color_bar", .header = "`[[color_bar]]`", .example = "position = [0.5, 0.92]"};
  Key<Names> of{section,
                "of",
                "The pendulum whose trail it explains.",
                {.otherwise = "the first whose trail has `color_by`", .refers = Refers::pendulum}};
  TextKeys label{section, "label", "Its label, in place of the quantity's symbol and unit."};
  ElementKeys element{section,
                      {.slot = Slot::row, .timed = true, .help = "The key to the colours of a trail."}};

  [[nodiscard]] ColorBar read(const Table& table, const Scene& scene) const {
    const std::size_t pendulum =
        table.given(of)
            ? read_member(table, of, scene).pendulum
            : std::ranges::find_if(scene.pendulums, &Pendulum::shows_colored_trail) - scene.pendulums.begin();
    if (pendulum < scene.pendulums.size() && scene.pendulums[pendulum].shows_colored_trail())
      return {pendulum, label.read(table)};
    const auto asks = [](const Pendulum& one) { return one.trail.coloring.has_value(); };
    table.reading().warnings.push_back(warning(
        table.where(), "'color_bar' is not shown, since it has no visible trail with 'color_by' to explain",
        std::ranges::any_of(scene.pendulums, asks)
            ? "a hidden pendulum, or an ensemble of more than 100, has no trail"
            : R"(add color_by = "speed1" under [trail])"));
    return {std::nullopt, label.read(table)};
  }

  void describe(const ColorBar& bar, const Scene& /*scene*/, Facts& facts) const {
    facts.add(of, bar.pendulum ? std::optional(MemberId{*bar.pendulum}) : std::nullopt);
    facts.add(label.plain, bar.label);
  }
};

}  // namespace pendula
