#pragma once

#include "elements/stage/panel.hpp"
#include "keys/common_keys.hpp"
#include "keys/element_keys.hpp"
#include "keys/facts.hpp"

namespace pendula {

/// A free arrow, line, box or ring.
struct Shape {
  enum class Kind { arrow, line, box, ring };
  struct Bob {
    MemberId of;
    std::size_t index = 0;
  };

  Kind kind{};
  /// Its position among the panels, if it lies in one or points into one.
  std::optional<std::size_t> panel;
  /// Whether its points and radius are in that panel's metres. Otherwise they are in fractions of the frame,
  /// and points.
  bool in_metres = false;
  std::optional<Bob> bob;
  std::optional<Vec2> start;
  /// The end of an arrow or line, a box's other corner, or a ring's centre. A bob takes its place.
  std::optional<Vec2> end;
  std::optional<double> radius;
  double width = 0;
  bool dashed = false;
  Color color;
  std::optional<Color> fill;
  Text label;
  double size = 0;

  [[nodiscard]] bool encloses() const { return kind == Kind::box || kind == Kind::ring; }
};

struct ShapeKeys {
  Section section{.name = "shape",
                  .header = "`[[shape]]`",
                  .example = "kind = \"arrow\"\nstart = [0.2, 0.3]\nend = [0.35, 0.42]"};
  Key<Shape::Kind> kind{
      section, "kind", "What is drawn.", {.required = true, .words = "arrow line box ring"}};
  Key<int> panel{section,
                 "panel",
                 "A panel, counted from 1. Points and the radius are then in its metres, with y up, and not "
                 "in fractions of the frame.",
                 {.bounds = {1, limits::elements}}};
  Key<Vec2> start{section,
                  "start",
                  "Where an arrow or line starts, or a corner of a box.",
                  {.otherwise = "required, or beside the bob"}};
  Key<Vec2> end{section, "end", "Where it ends, or the opposite corner."};
  Key<Vec2> center{section, "center", "The middle of a ring."};
  Key<double> radius{section,
                     "radius",
                     "Of a ring, or half the side of a box round a bob. In points, or in a panel's metres.",
                     {.otherwise = "enough for a bob", .bounds = positive}};
  Key<Names> of{section,
                "of",
                "A pendulum whose bob it points at or surrounds, in place of `end` or `center`.",
                {.rival = "end center", .refers = Refers::pendulum}};
  Key<int> bob{
      section, "bob", "That bob, counted from 1.", {.otherwise = "the last", .bounds = {1, limits::links}}};
  Key<double> width{
      section, "width", "The width of its line.", {.fallback = 4, .bounds = {0, 200}, .unit = "points"}};
  Key<bool> dashed{section, "dashed", "Whether its line is dashed.", {.fallback = false}};
  Key<Color> color = ink_key(section);
  Key<Color> fill{section, "fill", "The colour inside a box or ring.", {.otherwise = "none"}};
  TextKeys label{section, "label"};
  Key<double> size = font_size_key(section, 38);
  TextStyleKeys style{section};
  ElementKeys element{section,
                      {.timed = true, .help = "An arrow, line, box or ring, which can follow a bob."}};

  [[nodiscard]] Shape read(const Table& table, const Scene& scene) const;

  void describe(const Shape& shape, const Scene& /*scene*/, Facts& facts) const {
    facts.add(kind, shape.kind);
    facts.add(panel,
              shape.in_metres ? std::optional(static_cast<int>(shape.panel.value()) + 1) : std::nullopt);
    facts.add(start, shape.start);
    facts.add(end, shape.kind != Shape::Kind::ring ? shape.end : std::nullopt);
    facts.add(center, shape.kind == Shape::Kind::ring ? shape.end : std::nullopt);
    facts.add(radius, shape.radius);
    facts.add(of, shape.bob ? std::optional(shape.bob->of) : std::nullopt);
    facts.add(bob, shape.bob ? std::optional(static_cast<int>(shape.bob->index) + 1) : std::nullopt);
    facts.add(width, shape.width);
    facts.add(dashed, shape.dashed);
    facts.add(color, shape.color);
    facts.add(fill, shape.fill);
    facts.add(label.plain, shape.label);
    facts.add(size, shape.size);
    style.describe(shape.label.style, facts);
  }

 private:
  void read_subject(const Table& table, const Scene& scene, Shape& shape) const;
};

}  // namespace pendula
