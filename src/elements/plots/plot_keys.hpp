#pragma once

#include <optional>
#include <vector>

#include "elements/plots/plot.hpp"
#include "keys/data_keys.hpp"
#include "keys/element_keys.hpp"
#include "keys/facts.hpp"
#include "physics/measures/spectrum.hpp"

namespace pendula {

struct PlotAxisKeys {
  Section section{"axis", "`[plot.x_axis]` and `[plot.y_axis]`"};
  TextKeys label{section, "label", "Its name as plain text, in place of the quantity and its unit."};
  Key<bool> log{section, "log", "Whether it is logarithmic.", {.fallback = false}};
  Key<PlotAxis::Ticks> ticks{
      section,
      "ticks",
      "How its numbers are written. With `\"degrees\"`, radians are shown in degrees, and its range, ticks "
      "and lines are given in them.",
      {.fallback = PlotAxis::Ticks::automatic, .words = "auto decimal pi degrees none"}};
  Key<double> step{section,
                   "step",
                   "The distance from one tick to the next.",
                   {.otherwise = "automatic", .bounds = positive}};
  Key<std::vector<double>> values{
      section, "values", "Where the ticks are, in place of `step`.", {.rival = "step"}};

  [[nodiscard]] PlotAxis read(const Table& table) const;
  void describe(const std::string& name, const PlotAxis& axis, Facts& facts) const;
};

constexpr std::string_view dash_names = "solid dashed dotted";

struct SeriesKeys {
  Section section{.name = "series", .header = "`[[plot.series]]`", .example = R"(label = "Series")"};
  Key<Names> of{section, "of", "Its pendulums.", {.otherwise = "the plot's", .refers = Refers::pendulum}};
  Key<std::string> x{section,
                     "x",
                     "The quantity across a phase or Poincaré plot.",
                     {.otherwise = "the plot's", .refers = Refers::quantity}};
  Key<Names> y{
      section, "y", "The quantity up the plot.", {.otherwise = "the plot's", .refers = Refers::quantity}};
  TextKeys label{section, "label", "Its entry in the plot's legend, as plain text."};
  Key<Color> color{section, "color", "Its colour.", {.otherwise = "its pendulum's, or one of the palette"}};
  Key<Dash> dash{section,
                 "dash",
                 "How its line is drawn.",
                 {.otherwise = "dashed for a theory curve, and else solid", .words = dash_names}};
  Key<double> width{section,
                    "width",
                    "The width of its line. In a sweep plot, giving a width joins the dots with a line.",
                    {.otherwise = "automatic", .bounds = {0, 100}, .unit = "points"}};
  Key<double> dot_size{section,
                       "dot_size",
                       "The width of its dots, or of the one that leads its line.",
                       {.otherwise = "automatic", .bounds = {0, 100}, .unit = "points"}};
};

struct PlotLineKeys {
  Section section{.name = "line", .header = "`[[plot.line]]`", .example = "y = 0"};
  Key<double> x{section, "x", "The position of a vertical line."};
  Key<double> y{section, "y", "The position of a horizontal line, in place of `x`.", {.rival = "x"}};
  TextKeys label{section, "label"};
  Key<Color> color = ink_key(section);
  Key<Dash> dash{section, "dash", "How it is drawn.", {.fallback = Dash::dashed, .words = dash_names}};
};

struct PlotMeasuredKeys {
  Section section{"points", "`[plot.measured]`"};
  Key<InputFile> file = data_file_key(section);
  Key<std::string> sheet = sheet_key(section);
  Key<std::string> x{
      section, "x", "What the sweep varies, as an expression of the file's columns.", {.fallback = "col1"}};
  Key<std::string> y{section,
                     "y",
                     "What the plot shows, such as the period, as an expression of the columns.",
                     {.fallback = "col2"}};
  Key<ExpressionText> x_error{section, "x_error",
                              "The standard error of `x`: a number, or an expression of the columns."};
  Key<ExpressionText> y_error{section, "y_error", "The same for `y`."};
  Key<std::string> where = where_key(section);
  TextKeys label{section, "label", "Their entry in the plot's legend, as plain text."};
  Key<Color> color = ink_key(section);
};

#define PENDULA_WORD(name, series) " " #name
constexpr std::string_view plot_kind_words = std::string_view(PENDULA_PLOT_KINDS(PENDULA_WORD)).substr(1);
#undef PENDULA_WORD

struct PlotKeys {
  Section section{.name = "plot", .header = "`[[plot]]`", .example = R"(kind = "time")"};
  Key<Plot::Kind> kind{
      section, "kind", "What sort of graph it is.", {.required = true, .words = plot_kind_words}};
  Key<Names> of{
      section,
      "of",
      "The pendulums shown. A separation takes two, and energy bars show the sum of theirs.",
      {.otherwise = "all that it can take, or for energy bars the first and any that it can collide with",
       .refers = Refers::pendulum}};
  Key<std::string> x{
      section,
      "x",
      "The quantity across a phase or Poincaré plot.",
      {.otherwise = "`\"theta1\"`, or `\"theta2\"` where that is the section", .refers = Refers::quantity}};
  Key<Names> y{
      section,
      "y",
      "The quantity up the plot, or an expression. Time, sweep and spectrum plots take several of one unit.",
      {.otherwise = "the angles, the rate of the usual `x`, or for a sweep `\"period\"`",
       .refers = Refers::quantity}};
  Key<std::string> section_angle{
      section,
      "section",
      "A Poincaré plot gets a dot as this angle passes through 0, or for `\"drive\"` once each period.",
      {.otherwise = "the drive, or `\"theta1\"`", .refers = Refers::quantity}};
  Key<bool> wrap{section,
                 "wrap",
                 "Whether angles are kept within half a turn of 0, or of the middle of a given range.",
                 {.otherwise = "true, but false against time"}};
  Key<Range> x_range{section, "x_range", "The lowest and highest value across.", {.otherwise = "automatic"}};
  Key<Range> y_range{section, "y_range", "The lowest and highest value up.", {.otherwise = "automatic"}};
  Key<double> sim_from{section,
                       "sim_from",
                       "The simulated time before which nothing is plotted.",
                       {.fallback = 0, .bounds = any_time, .unit = "s", .refers = Refers::moment}};
  Key<double> sim_to{section,
                     "sim_to",
                     "The simulated time up to which a sweep, bifurcation or spectrum is measured.",
                     {.otherwise = "the last that the video shows",
                      .bounds = any_time,
                      .unit = "s",
                      .refers = Refers::moment}};
  Key<Range> fill{section,
                  "fill",
                  "The video times between which a sweep, bifurcation or spectrum fills in.",
                  {.otherwise = "it is whole, unless its cursor is a sweep",
                   .bounds = any_time,
                   .unit = "s",
                   .refers = Refers::moment}};
  Key<Names> cursor{section,
                    "cursor",
                    "Pendulums whose place on the x axis is marked. If one is a sweep, only the member that "
                    "the plot has just reached is shown.",
                    {.refers = Refers::pendulum}};
  Key<Window> window{section,
                     "window",
                     "The window function of a spectrum.",
                     {.fallback = Window::hann, .words = "hann blackman rectangular"}};
  Key<int> contours{section,
                    "contours",
                    "How many contours of the energy lie behind a phase plot of one link.",
                    {.fallback = 0, .bounds = {0, 100}}};
  Key<bool> heat{section,
                 "heat",
                 "Whether energy bars include the heat, so that their total stays level.",
                 {.otherwise = "true with events, a string, a collision, dry friction or `quadratic_drag`"}};
  Key<bool> separatrix{
      section,
      "separatrix",
      "Whether it shows the separatrix: the border between swinging and turning over the top.",
      {.fallback = false}};
  Key<bool> legend{
      section, "legend", "Whether it lists its series.", {.otherwise = "true if a series has a label"}};
  TableKey x_axis{section, "x_axis", keys_of<PlotAxisKeys>().section, "The name, scale and ticks across."};
  TableKey y_axis{section, "y_axis", keys_of<PlotAxisKeys>().section, "The name, scale and ticks upward."};
  TableKey series{section, "series", keys_of<SeriesKeys>().section,
                  "One curve or set of dots. With any, only these are drawn.", Type::tables};
  TableKey line{section, "line", keys_of<PlotLineKeys>().section, "A line to read values against.",
                Type::tables};
  TableKey measured{section, "measured", keys_of<PlotMeasuredKeys>().section,
                    "Points with error bars from a file, on a sweep plot."};
  TextKeys label{section, "label"};
  ElementKeys element{section, {.slot = Slot::chart, .timed = true, .help = "A graph."}};

  [[nodiscard]] Plot read(const Table& table, Scene& scene) const;
  void describe(const Plot& plot, const Scene& scene, Facts& facts) const;

 private:
  void fit_ticks_to_units(const Table& table, Plot& plot) const;
  void read_guides(const Table& table, const Scene& scene, Plot& plot) const;
};

}  // namespace pendula
