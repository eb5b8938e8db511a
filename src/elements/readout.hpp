#pragma once

#include "keys/element_keys.hpp"
#include "keys/facts.hpp"

namespace pendula {

struct Readout {
  Quantity quantity;
  Pair of;
  Text label;
  int digits = 0;
  double size = 0;
  Color color;
  std::optional<std::string> unit;

  /// Its field is as wide as its widest value.
  [[nodiscard]] bool looks_ahead() const { return quantity.compound || quantity.needs_pendulum(); }
};

inline Key<int> digits_key(Section& section) {
  return {section, "digits", "Digits after the decimal point.", {.fallback = 2, .bounds = {0, 15}}};
}

struct ReadoutKeys {
  Section section{.name = "readout", .header = "`[[readout]]`", .example = R"(quantity = "time")"};
  Key<std::string> quantity{section,
                            "quantity",
                            "`time`, `separation`, any quantity of a plot, or an expression of them.",
                            {.fallback = "time", .refers = Refers::quantity}};
  Key<Names> of{section,
                "of",
                "The pendulum, or two for a separation.",
                {.otherwise = "the first", .refers = Refers::pendulum}};
  Key<int> digits = digits_key(section);
  TextKeys label{section, "label"};
  Key<std::string> unit{section,
                        "unit",
                        "What follows the number.",
                        {.otherwise = "the quantity's, and none for an expression"}};
  Key<double> size = font_size_key(section, 38);
  Key<Color> color = ink_key(section);
  TextStyleKeys style{section};
  ElementKeys element{section, {.slot = Slot::row, .timed = true, .help = "A live number."}};

  [[nodiscard]] Readout read(const Table& table, Scene& scene) const {
    const int subjects = subjects_needed(table[quantity], scene);
    const Pair pair = subjects == 2   ? read_pair(table, of, scene)
                      : subjects == 1 ? Pair{read_member(table, of, scene)}
                                      : Pair{};
    return {.quantity = to_quantity(table, quantity, table[quantity],
                                    {std::vector(subjects > 0 ? 1 : 0, pair.a)}, scene),
            .of = pair,
            .label = label.read(table, style.read(table, scene.video)),
            .digits = table[digits],
            .size = table[size],
            .color = table.given(color).value_or(scene.theme.ink),
            .unit = table.given(unit)};
  }

  void describe(const Readout& readout, const Scene& /*scene*/, Facts& facts) const {
    facts.add(quantity, readout.quantity);
    facts.add(of, std::vector{readout.of.a, readout.of.b});
    facts.add(digits, readout.digits);
    facts.add(unit, readout.unit);
    facts.add(label.plain, readout.label);
    facts.add(size, readout.size);
    facts.add(color, readout.color);
    style.describe(readout.label.style, facts);
  }
};

}  // namespace pendula
