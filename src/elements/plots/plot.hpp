#pragma once

#include <any>
#include <optional>
#include <string>
#include <vector>

#include "elements/plots/plot_kind.hpp"
#include "files/input_files.hpp"
#include "pixels/color.hpp"
#include "scene/member_id.hpp"
#include "scene/quantities/quantity.hpp"
#include "scene/range.hpp"
#include "shapes/styled_text.hpp"

namespace pendula {

enum class Dash { solid, dashed, dotted };

/// How a scene wants one axis of a plot.
struct PlotAxis {
  enum class Ticks { automatic, decimal, pi, degrees, none };

  Text label;
  bool log = false;
  Ticks ticks{};
  /// Either of these says where the ticks are.
  std::optional<double> step;
  std::vector<double> values;
  Location where;
};

struct Plot {
#define PENDULA_NAME_PLOT(name, series) name,
  enum class Kind { PENDULA_PLOT_KINDS(PENDULA_NAME_PLOT) };
#undef PENDULA_NAME_PLOT

  /// One curve, or set of dots.
  struct Series {
    /// The same twice, unless a separation is plotted. Across a sweep, it is the first member.
    Pair of;
    Quantity x;
    Quantity y;
    Color color;
    Text label;
    Dash dash{};
    /// In points.
    std::optional<double> width;
    std::optional<double> dot_size;
    /// Whether it stands for its like in a legend.
    bool listed = true;
    Location where;

    /// Whether its values come from no pendulum but those that its expressions name.
    [[nodiscard]] bool is_theory() const { return !x.needs_pendulum() && !y.needs_pendulum(); }
  };

  struct Line {
    bool upright = false;
    double value = 0;
    Text label;
    Color color;
    Dash dash{};
    Location where;
  };

  /// Where a pendulum on screen is on the x axis.
  struct Cursor {
    MemberId of;
    std::vector<double> values;
  };

  /// Points from a file, in the units of the axes.
  struct Measured {
    struct Row {
      double x = 0;
      double y = 0;
      /// One standard error, or 0 if none is given.
      double x_error = 0;
      double y_error = 0;
    };
    InputFile file;
    Color color;
    Text label;
    Location where;
    /// They are read once the rest of the scene has been.
    std::vector<Row> rows;
  };

  Kind kind{};
  std::vector<MemberId> of;
  /// What the axes are of.
  Quantity x;
  std::vector<Quantity> y;
  std::vector<Series> series;
  /// What only its kind has, from that kind's header.
  std::any options;
  bool wrap = false;
  std::optional<Range> x_range;
  std::optional<Range> y_range;
  PlotAxis x_axis;
  PlotAxis y_axis;
  double sim_from = 0;
  /// For the kinds that measure.
  double sim_to = 0;
  /// The video times over which such a plot fills in.
  std::optional<Range> fill;
  std::vector<Cursor> cursors;
  std::vector<Line> lines;
  std::optional<Measured> measured;
  bool legend = false;
  int contours = 0;
  bool separatrix = false;
  /// Whether energy bars have one for it.
  bool heat = false;
  Text label;

  [[nodiscard]] static bool looks_ahead() { return true; }
  [[nodiscard]] const PlotKind& traits() const;
  [[nodiscard]] bool has_bars() const { return traits().marks == PlotKind::Marks::bars; }
  [[nodiscard]] bool has_dots() const { return traits().marks == PlotKind::Marks::dots; }
  [[nodiscard]] bool against_time() const { return traits().across == PlotKind::Across::time; }
  [[nodiscard]] bool across_sweep() const { return traits().across == PlotKind::Across::sweep; }
  /// Whether it shows what is found over a whole stretch of time, and not the motion as that goes.
  [[nodiscard]] bool measures() const {
    return across_sweep() || traits().across == PlotKind::Across::frequency;
  }
  /// Whether it may show more than its pendulums' own colours can tell apart.
  [[nodiscard]] bool takes_palette() const {
    return has_bars() || measures() ||
           (traits().several && of.size() == 1 && (series.size() > 1 || !y[0].variable.bob));
  }
};

/// The least and greatest value of a plot's sweeps.
[[nodiscard]] Range swept_extent(const Plot& plot, const Scene& scene);

}  // namespace pendula
