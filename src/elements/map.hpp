#pragma once

#include <numbers>
#include <vector>

#include "keys/element_keys.hpp"
#include "keys/facts.hpp"

namespace pendula {

/// A grid of starts, each a cell of colour.
struct Map {
  /// Its position in Scene::grids.
  std::size_t grid = 0;
  /// A map of angles may have none.
  std::optional<Colormap> colormap;
  std::vector<MemberId> marks;
  Text label;
  bool axes = true;
  /// How many small pendulums fill its first view, across and up.
  std::optional<Size> pendulums;
  /// The values at the ends of its colours, if it shows a `value`.
  std::optional<Range> color_range;
  bool true_shape = false;
};

struct MapMoveKeys {
  Section section{
      .name = "map_move", .header = "`[[map.move]]`", .example = "x_range = [0, 90]\ny_range = [0, 90]"};
  Key<double> at{section,
                 "at",
                 "The video time at which the move starts.",
                 {.required = true, .bounds = any_time, .unit = "s", .refers = Refers::moment}};
  Key<double> ease{section,
                   "ease",
                   "How long the move takes.",
                   {.fallback = 1, .bounds = any_time, .unit = "s", .refers = Refers::moment}};
  Key<Range> x_range{
      section, "x_range", "The values at the left and right edge afterwards.", {.otherwise = "unchanged"}};
  Key<Range> y_range{
      section, "y_range", "The values at the bottom and top edge afterwards.", {.otherwise = "unchanged"}};
  Key<bool> pendulums{
      section,
      "pendulums",
      "With `false`, the map's small pendulums stay away from this move on, however far it zooms in.",
      {.otherwise = "unchanged"}};
};

#define PENDULA_WORD(name) " " #name
constexpr std::string_view map_kind_words = std::string_view(PENDULA_MAP_KINDS(PENDULA_WORD)).substr(1);
#undef PENDULA_WORD

struct MapKeys {
  Section section{.name = "map", .header = "`[[map]]`", .example = "cells = [200, 200]"};
  Key<StartGrid::Measure> kind{
      section,
      "kind",
      "What colours a cell: the time to its first flip, its angles, its divergence from a neighbour, any "
      "`value`, the time `until` a test holds, or the `nearest` of some points.",
      {.fallback = StartGrid::Measure::flip, .words = map_kind_words}};
  Key<Names> of{section,
                "of",
                "The pendulum that gives every cell its physics and its other starting values.",
                {.otherwise = "the first", .refers = Refers::pendulum}};
  Key<std::string> x{
      section,
      "x",
      "The starting value or parameter across. A chain's angle or angular velocity needs its unit.",
      {.fallback = "theta1_deg"}};
  Key<std::string> y{section,
                     "y",
                     "The starting value or parameter upward.",
                     {.fallback = "theta2_deg", .otherwise = "`\"omega1_rad\"` for one link"}};
  Key<Range> x_range{section,
                     "x_range",
                     "The values at the left and right edge. Required for anything but an angle.",
                     {.otherwise = "a whole turn", .role = KeyRole::fixed}};
  Key<Range> y_range{section,
                     "y_range",
                     "The values at the bottom and top edge.",
                     {.otherwise = "a whole turn", .role = KeyRole::fixed}};
  Key<std::string> value{section,
                         "value",
                         "For the kind `value`, the quantity or expression that the colours show.",
                         {.refers = Refers::quantity}};
  Key<Range> color_range{section,
                         "color_range",
                         "Its values at the ends of the colours.",
                         {.otherwise = "nearly all that some of the cells take"}};
  Key<std::string> until{section,
                         "until",
                         "For the kind `until`, a test such as `\"abs(theta1) > 1\"`.",
                         {.refers = Refers::quantity}};
  Key<std::vector<Vec3>> points{section,
                                "points",
                                "For the kind `nearest`, places `[x, y]` or `[x, y, z]` from the pivot. A "
                                "cell shows which one its last bob is nearest to.",
                                {.unit = "m", .role = KeyRole::fixed}};
  Key<Size> cells{section,
                  "cells",
                  "Cells across and up.",
                  {.fallback = Size{400, 400},
                   .otherwise = "with no axes, the frame's shape with 540 on its shorter side, or for a "
                                "`flip` or `until` map with `samples`, its size",
                   .bounds = {1, limits::side},
                   .role = KeyRole::fixed}};
  Key<int> samples{section,
                   "samples",
                   "How many starts colour a cell where its neighbours differ: 1, 4 or 16. With more than "
                   "one, edges are smooth and chaos is an even tone.",
                   {.fallback = 1, .bounds = {1, 16}, .role = KeyRole::fixed}};
  Key<bool> true_shape{section,
                       "true_shape",
                       "Whether one range is widened, so that equal steps on both axes look equally long.",
                       {.fallback = false}};
  Key<Colormap> colormap{section,
                         "colormap",
                         "Its colours. A cyclic map suits angles.",
                         {.fallback = Colormap{Colormap::Name::ember},
                          .otherwise = "for angles a wheel of hues, and for `nearest` the palette",
                          .words = Colormap::names}};
  Key<bool> axes{section,
                 "axes",
                 "Whether it has axes and a colour bar. Without them it fills the frame, or its `place`, "
                 "behind all else.",
                 {.fallback = true}};
  Key<Size> pendulums{section,
                      "pendulums",
                      "Draws the map as this many small pendulums, across and up. As a move zooms out, they "
                      "fade into the map's colours.",
                      {.bounds = {1, 200}}};
  TableKey move{section,          "move",       keys_of<MapMoveKeys>().section,
                "A zoom or pan.", Type::tables, {.role = KeyRole::fixed}};
  Key<Names> mark{section,
                  "mark",
                  "Pendulums whose starts are ringed on the map, in their colours.",
                  {.refers = Refers::pendulum}};
  TextKeys label{section, "label"};
  ElementKeys element{
      section, {.slot = Slot::chart, .timed = true, .help = "A picture in which each cell is a start."}};

  [[nodiscard]] Map read(const Table& table, Scene& scene) const;
  static void finish(Scene& scene);
  void describe(const Map& map, const Scene& scene, Facts& facts) const;

 private:
  [[nodiscard]] StartGrid read_grid(const Table& table, const Scene& scene) const;
  void read_subject(const Table& table, const Scene& scene, StartGrid& grid) const;
  void read_moves(const Table& table, Scene& scene, StartGrid& grid) const;
};

}  // namespace pendula
