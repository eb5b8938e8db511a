#pragma once

#include "scene/element_keys.hpp"
#include "scene/facts.hpp"

namespace pendula {

struct Readout {
  Quantity quantity;
  Pair of;
  Text label;
  int digits = 0;
  double size = 0;
  Color color;
};

struct ReadoutKeys {
  Section section{"readout", "`[[readout]]`"};
  Key<std::string> quantity{
      section, "quantity", "`time`, `separation`, or any quantity of a plot.", {.fallback = "time"}};
  Key<Names> of{section, "of", "The pendulum, or two for a separation.", {.otherwise = "the first"}};
  Key<int> digits{section, "digits", "Digits after the decimal point.", {.fallback = 2, .bounds = {0, 15}}};
  TextKeys label{section, "label"};
  Key<double> size = font_size_key(section, 38);
  Key<Color> color = ink_key(section);
  TextStyleKeys style{section};
  ElementKeys element{section, {.slot = Slot::row, .timed = true, .help = "A live number."}};

  [[nodiscard]] Readout read(const Table& table, Scene& scene) const {
    const QuantityKind::Of subject = to_quantity(table, quantity, table[quantity], limits::links).kind->of;
    Pair pair;
    if (subject == QuantityKind::Of::pair) {
      pair = read_pair(table, of, scene);
    } else if (subject != QuantityKind::Of::clock) {
      pair.a = read_member(table, of, scene);
    }
    return {.quantity = to_quantity(
                table, quantity, table[quantity],
                subject == QuantityKind::Of::clock ? 0 : scene.pendulums[pair.a.pendulum].links()),
            .of = pair,
            .label = label.read(table, style.read(table, scene.video)),
            .digits = table[digits],
            .size = table[size],
            .color = table.given(color).value_or(scene.theme.ink)};
  }

  void describe(const Readout& readout, const Scene& /*scene*/, Facts& facts) const {
    facts.add(quantity, readout.quantity);
    facts.add(of, std::vector{readout.of.a, readout.of.b});
    facts.add(digits, readout.digits);
    facts.add(label.plain, readout.label);
    facts.add(size, readout.size);
    facts.add(color, readout.color);
    style.describe(readout.label.style, facts);
  }
};

}  // namespace pendula
