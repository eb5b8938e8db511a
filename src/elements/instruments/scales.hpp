#pragma once

#include "keys/common_keys.hpp"
#include "keys/element_keys.hpp"
#include "keys/facts.hpp"
#include "keys/names.hpp"

namespace pendula {

// Instruments that stand in a panel, in the scene's metres.

/// What they all have.
struct Instrument {
  MemberId of;
  /// Of its numbers or its label, in points.
  double size = 0;
  Color color;
};

struct Protractor {
  Instrument look;
  Vec2 at;
  double radius = 0;
  /// To each side of straight down, in degrees.
  double range = 0;
};

struct Ruler {
  Instrument look;
  Vec2 start;
  Vec2 end;

  /// From its edge across it. It lies to the left of an upright line, and below a level one.
  [[nodiscard]] Vec2 inward() const {
    const Vec2 along = 1 / norm(end - start) * (end - start);
    return along.x > along.y ? Vec2{along.y, -along.x} : Vec2{-along.y, along.x};
  }
};

struct HeightLine {
  Instrument look;
  double y = 0;
  Text label;
};

struct InstrumentKeys {
  Section& section;
  Key<Names> of{section,
                "of",
                "The pendulum in whose panel it stands.",
                {.otherwise = "the first", .refers = Refers::pendulum}};
  Key<double> size = font_size_key(section, 30);
  Key<Color> color = ink_key(section);

  [[nodiscard]] Instrument read(const Table& table, const Scene& scene) const {
    const Instrument look{read_member(table, of, scene), table[size],
                          table.given(color).value_or(scene.theme.ink)};
    if (const Pendulum& pendulum = scene.pendulums[look.of.pendulum]; !pendulum.visible)
      table.fail(of, "is \"" + pendulum.name + "\", which has visible = false");
    return look;
  }
  void describe(const Instrument& look, Facts& facts) const {
    facts.add(of, look.of);
    facts.add(size, look.size);
    facts.add(color, look.color);
  }
};

struct ProtractorKeys {
  Section section{.name = "protractor", .header = "`[[protractor]]`", .example = "range_deg = 90"};
  Key<Vec2> at{section, "at", "Its centre, as `[x, y]` with y up.", {.otherwise = "the pivot", .unit = "m"}};
  Key<double> radius{section,
                     "radius",
                     "Its radius.",
                     {.otherwise = "two fifths of the pendulum's reach", .bounds = positive, .unit = "m"}};
  Key<double> range{section,
                    "range_deg",
                    "How far it goes to each side of straight down.",
                    {.fallback = 90, .bounds = {5, 180}, .unit = "°"}};
  InstrumentKeys look{section};
  ElementKeys element{section, {.timed = true, .help = "A scale of degrees behind a pendulum."}};

  [[nodiscard]] Protractor read(const Table& table, const Scene& scene) const {
    const Instrument own = look.read(table, scene);
    return {own, table.given(at).value_or(scene.pendulums[own.of.pendulum].pivot),
            table.given(radius).value_or(0.4 * scene.member(own.of).system->reach()), table[range]};
  }
  void describe(const Protractor& protractor, const Scene& /*scene*/, Facts& facts) const {
    facts.add(at, protractor.at);
    facts.add(radius, protractor.radius);
    facts.add(range, protractor.range);
    look.describe(protractor.look, facts);
  }
};

struct RulerKeys {
  Section section{.name = "ruler", .header = "`[[ruler]]`", .example = "start = [0, 0]\nend = [0, -1]"};
  Key<Vec2> start{
      section, "start", "Where its zero is, as `[x, y]` with y up.", {.required = true, .unit = "m"}};
  Key<Vec2> end{section, "end", "Its other end.", {.required = true, .unit = "m"}};
  InstrumentKeys look{section};
  ElementKeys element{section, {.timed = true, .help = "A ruler, in centimetres or metres."}};

  [[nodiscard]] Ruler read(const Table& table, const Scene& scene) const {
    if (norm(table[end] - table[start]) < positive.low) table.fail(end, "must be another point than 'start'");
    return {look.read(table, scene), table[start], table[end]};
  }
  void describe(const Ruler& ruler, const Scene& /*scene*/, Facts& facts) const {
    facts.add(start, ruler.start);
    facts.add(end, ruler.end);
    look.describe(ruler.look, facts);
  }
};

struct HeightLineKeys {
  Section section{
      .name = "height_line", .header = "`[[height_line]]`", .example = R"(label = "starting height")"};
  Key<double> y{section,
                "y",
                "Its height, with y up.",
                {.otherwise = "that of the last bob at the start", .unit = "m"}};
  TextKeys label{section, "label"};
  InstrumentKeys look{section};
  ElementKeys element{section, {.timed = true, .help = "A dashed level line, to compare heights."}};

  [[nodiscard]] HeightLine read(const Table& table, const Scene& scene) const {
    const Instrument own = look.read(table, scene);
    const Member& member = scene.member(own.of);
    return {own,
            table.given(y).value_or(scene.pendulums[own.of.pendulum].pivot.y +
                                    member.system->points(member.start, 0).back().y),
            label.read(table)};
  }
  void describe(const HeightLine& line, const Scene& /*scene*/, Facts& facts) const {
    facts.add(y, line.y);
    facts.add(label.plain, line.label);
    look.describe(line.look, facts);
  }
};

}  // namespace pendula
