#pragma once

#include "physics/typed/apparatus.hpp"
#include "reading/systems/system_keys.hpp"

namespace pendula {

struct BobKeys {
  enum class Shape { ball, bar, cart, none };

  Section section{.name = "bob", .header = "`[[pendulum.bob]]`", .example = "at = [0, -1]"};
  Key<std::vector<ExpressionText>> at{section,
                                      "at",
                                      "Where its centre of mass is, as `[x, y]` from the pivot, with y up. A "
                                      "third entry is z, towards the viewer.",
                                      {.required = true, .unit = "m"}};
  Key<ExpressionText> mass{section,
                           "mass",
                           "Its mass.",
                           {.otherwise = "none, so it is only drawn", .bounds = not_negative, .unit = "kg"}};
  Key<ExpressionText> inertia{
      section,
      "inertia",
      "For a body that turns in the plane, its moment of inertia about its centre of mass.",
      {.otherwise = "none", .bounds = not_negative, .unit = "kg·m²"}};
  Key<ExpressionText> angle{section,
                            "angle",
                            "How far that body has turned, counter-clockwise. A cart is drawn turned by it.",
                            {.unit = "rad"}};
  Key<int> hangs_from{
      section,
      "hangs_from",
      "The number of an earlier bob that it hangs from, or 0 for the pivot.",
      {.otherwise = "the last one that stays at a fixed distance from it, or else the bob before",
       .bounds = {0, limits::links}}};
  Key<std::vector<ExpressionText>> anchor{section,
                                          "anchor",
                                          "Another point that it hangs from, written as `at` is.",
                                          {.unit = "m", .rival = "hangs_from"}};
  Key<Bob::Hanger> link{section,
                        "link",
                        "What it is drawn hanging by. This does not change the motion.",
                        {.otherwise = "a rod if its length is fixed, and else a string or none",
                         .words = "rod string coil none"}};
  Key<Shape> shape{section,
                   "shape",
                   "What it is drawn as. A bar takes the place of its link.",
                   {.fallback = Shape::ball, .words = "ball bar cart none"}};
  Key<std::vector<ExpressionText>> end{
      section,
      "end",
      "The far end of a bar, from which the next bob hangs.",
      {.otherwise = "as far past its centre as its hinge is before it", .unit = "m"}};
  Key<double> size{
      section, "size", "Multiplies the size that it is drawn at.", {.fallback = 1, .bounds = {0.05, 20}}};
};

struct RegulatorKeys {
  Section section{.name = "lqr", .header = "`[pendulum.lqr]`", .example = "input = \"u\"", .noun = "LQR"};
  Key<std::string> input{section,
                         "input",
                         "A new name, for use in `forces`. Its value is −K · (state − about).",
                         {.required = true}};
  Key<NamedExpressions> about{
      section, "about", "The state to hold, by coordinates and their rates.", {.otherwise = "0 each"}};
  Key<NamedExpressions> weights{section,
                                "weights",
                                "How much an error in each of those costs: the diagonal of Q.",
                                {.otherwise = "0 each", .bounds = not_negative}};
  Key<ExpressionText> effort{
      section, "effort", "How much the input costs: R.", {.otherwise = "1", .bounds = positive}};
};

struct EventKeys {
  Section section{.name = "event", .header = "`[[pendulum.event]]`", .example = "when = \"y1 + 1\""};
  Key<ExpressionText> when{
      section, "when", "The event fires each time that this falls through zero.", {.required = true}};
  Key<NamedExpressions> set{
      section,
      "set",
      "New values for coordinates, their rates and first-order variables, all from the values just before.",
      {.otherwise = "none"}};
  Key<std::string> name{section, "name", "What a `[[sound]]` calls it."};
};

/// A pendulum from its coordinates. typed_keys.cpp reads these keys, and typed_edits.cpp writes them.
class TypedKeys final : public SystemKeys {
 public:
  explicit TypedKeys(const SystemSections& sections) : sections_(sections) {}

  [[nodiscard]] const KeySpec& leading_key() const override { return coordinates_; }
  [[nodiscard]] bool claims(const Table& table) const override;
  [[nodiscard]] StartKeys start_keys() const override { return {start_.name()}; }

  [[nodiscard]] SystemPtr read_system(const Table& table, const System* like, double gravity) const override;
  [[nodiscard]] State read_start(const Table& table, const System& system,
                                 const HandedStart& handed) const override;
  [[nodiscard]] MeasuredColumns read_columns(const Table& measured, const System& system) const override;
  [[nodiscard]] std::vector<double> read_spread(const Table& ensemble, const System& system) const override;
  void review_system(const Table& table, const System& system) const override;

  void describe(const Pendulum& pendulum, Facts& facts) const override;
  [[nodiscard]] std::map<std::string, std::map<std::string, double>> resolved_names(
      const Member& member) const override;
  [[nodiscard]] std::string example_of(const Section& section, const Member& member) const override;
  void connect_example(SceneText& text, const KeyPath& table, const Section& section,
                       const Member& member) const override;

  void write_start(SceneText& text, const KeyPath& table, const Structure& structure, const State& start,
                   bool with_rates) const override;
  void write_coordinate(SceneText& text, const KeyPath& table, const Structure& structure, State start,
                        std::size_t index, double value) const override;
  void write_nudge(SceneText& text, const KeyPath& table, const Structure& structure,
                   const State& start) const override;
  void write_parameter(SceneText& text, const KeyPath& table, const System& system,
                       std::size_t index) const override;

 private:
  /// One of the keys that every pendulum has.
  [[nodiscard]] bool has_common(const Table& table, std::string_view key) const {
    return table.has(*sections_.pendulum.find(key));
  }
  void read_coordinates(const Table& table, Apparatus& apparatus) const;
  void read_written_start(const Table& table, Apparatus& apparatus) const;
  void write_value(SceneText& text, const KeyPath& table, const Variable& variable, double value) const;

  SystemSections sections_;
  Key<std::vector<std::string>> coordinates_{sections_.pendulum,
                                             "coordinates",
                                             "The names of its coordinates, in place of `lengths`. Pendula "
                                             "then derives its equations from its bobs.",
                                             {.rival = "lengths"}};
  Key<NamedNumbers> parameters_{
      sections_.pendulum, "parameters",
      "Numbers that its expressions use, and that a sweep, a map or a fit can vary."};
  Key<NamedExpressions> start_{sections_.pendulum,
                               "start",
                               "Its coordinates and their rates at time 0, as in `{ theta = 1, theta_dot = "
                               "0.5 }`. They may use parameters.",
                               {.otherwise = "0 each"}};
  Key<ExpressionText> potential_{sections_.pendulum,
                                 "potential",
                                 "Its potential energy, besides that of its bobs' weight.",
                                 {.unit = "J"}};
  Key<ExpressionText> lagrangian_{
      sections_.pendulum, "lagrangian", "More terms of its Lagrangian, or the whole of it.", {.unit = "J"}};
  Key<NamedExpressions> forces_{
      sections_.pendulum, "forces",
      "The generalised force on each coordinate: a force on a length, or a torque on an angle."};
  Key<NamedExpressions> define_{sections_.pendulum, "define",
                                "Names for expressions, in any order. Each is also a quantity."};
  Key<NamedExpressions> rates_{sections_.pendulum,
                               "rates",
                               "First-order variables, each with its rate of change.",
                               {.rival = "lengths"}};
  Key<NamedExpressions> units_{
      sections_.pendulum,
      "units",
      "The units that plots and readouts show for its names, as in `{ k = \"N/m\" }`.",
      {.otherwise = "`rad` for angles and `m` for lengths"}};
  TableKey bob_{sections_.pendulum, "bob", keys_of<BobKeys>().section,
                "A mass, and where its coordinates put it.", Type::tables};
  TableKey event_{sections_.pendulum, "event", keys_of<EventKeys>().section,
                  "A sudden change, such as a bounce.", Type::tables};
  TableKey regulator_{sections_.pendulum, "lqr", keys_of<RegulatorKeys>().section,
                      "A controller whose gains Pendula finds."};

  Key<NamedExpressions> values_{
      sections_.measured, "values",
      "For a typed pendulum, the column of every coordinate, and of any further quantities."};
  Key<NamedNumbers> spread_{
      sections_.ensemble, "spread",
      "For a typed pendulum, the same by the names of its coordinates and their rates."};
};

}  // namespace pendula
