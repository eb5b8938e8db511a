#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "scene/range.hpp"

/// Each kind of plot: its word, which has a file in kinds/, and the function in analysis/plots/ that finds
/// its series.
#define PENDULA_PLOT_KINDS(KIND)      \
  KIND(time, motion_series)           \
  KIND(phase, motion_series)          \
  KIND(separation, separation_series) \
  KIND(energy, motion_series)         \
  KIND(poincare, section_series)      \
  KIND(sweep, sweep_series)           \
  KIND(bifurcation, strobe_series)    \
  KIND(spectrum, spectrum_series)

namespace pendula {

class Facts;
class System;
class Table;
struct Plot;
struct Scene;

/// All that sets one kind of plot apart, in how it is read and drawn. Nothing else asks which kind a plot is.
struct PlotKind {
  enum class Across { nothing, time, quantity, sweep, frequency };
  enum class Marks { line, dots, bars };

  Across across = Across::nothing;
  Marks marks = Marks::line;
  /// Whether `y` may be a list.
  bool several = false;
  /// Whether `y` is a measure of each member's swings. Its dots can then be joined, and a cursor rings them.
  bool of_swings = false;
  /// Whether it shows how far apart a pair is: on a logarithmic axis of decades by default, with a line for
  /// the growth.
  bool of_gap = false;

  /// Reads its pendulums, its quantities and its own keys, with the steps of plot_reading.hpp.
  void (*read)(const Table& table, Scene& scene, Plot& plot) = nullptr;
  /// Records Plot::options in a golden timeline, if it has any.
  void (*describe)(const Plot& plot, Facts& facts) = nullptr;

  /// Where a cursor marks a system on the x axis. They are computed once the plot has been read. Without
  /// this, a cursor is at its member's own value of `x`.
  std::vector<double> (*cursor_places)(const System& system) = nullptr;

  /// In points.
  double line_width = 3;
  double (*dot_size)(double count) = nullptr;
  /// Whether dots that fall on one spot are drawn once.
  bool merges_dots = false;
  /// The language's word for its y axis, in place of the quantity's symbol.
  std::string_view y_word;
  /// Whether a zero is let pass on a logarithmic axis.
  bool allows_zero = false;
  /// The automatic range of one axis from the extent of what is on it, or nothing for the usual margins.
  std::optional<Range> (*range)(Range extent, bool across, bool log) = nullptr;
};

#define PENDULA_DECLARE_PLOT(name, series) [[nodiscard]] PlotKind name##_plot();
PENDULA_PLOT_KINDS(PENDULA_DECLARE_PLOT)
#undef PENDULA_DECLARE_PLOT

}  // namespace pendula
