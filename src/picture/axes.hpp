#pragma once

#include "elements/plots/plot.hpp"
#include "picture/builder.hpp"
#include "picture/ticks.hpp"

namespace pendula {

/// The size in points of the numbers on axes, and of their names.
constexpr double tick_size = 27;
constexpr double axis_name_size = 31;

struct Axis {
  Range range;
  Scale scale = Scale::linear;
  std::string name;
  /// In place of round numbers.
  std::vector<Tick> own_ticks;
  /// What the scene asks of it.
  PlotAxis wanted;
  /// Whether its values are radians, or radians in a time.
  bool in_radians = false;
};

struct AxesStyle {
  bool grid = true;
  /// Width over height of the area inside the axes, if it matters.
  std::optional<double> aspect;
  /// Points kept free to the right of the area.
  double right_margin = 0;
  /// Pixels kept free below the label.
  double legend_height = 0;
  /// The plot whose ranges may be animated.
  const Element* plot = nullptr;
};

/// An area, and the values at its edges.
struct Ruling {
  Box area;
  Range x;
  Range y;

  [[nodiscard]] Point at(double across, double up) const {
    return {area.left + x.share_of(across) * area.width(), area.bottom - y.share_of(up) * area.height()};
  }
};

/// Two axes with their numbers and names, and a label, all within one box.
class Axes {
 public:
  /// A tick and its number.
  struct Mark {
    bool upward = false;
    Tick tick;
    Lettering text;
  };

  Axes(PictureBuilder& builder, const Box& box, Axis x, Axis y, const Text& label,
       const AxesStyle& style = {});

  /// Inside the axes, in whole pixels.
  [[nodiscard]] const Box& area() const { return area_; }
  /// Beside the name of the y axis, for a key or a note.
  [[nodiscard]] const Box& note_area() const { return note_area_; }
  [[nodiscard]] const Box& legend_area() const { return legend_area_; }
  [[nodiscard]] const Range& x_range() const { return x_.range; }
  [[nodiscard]] const Range& y_range() const { return y_.range; }
  /// What text sizes are multiplied by, which is less than 1 in a small box.
  [[nodiscard]] double text_scale() const { return text_scale_; }
  [[nodiscard]] const DisplayList& items() const { return items_; }
  [[nodiscard]] Ruling ruling() const { return {area_, x_.range, y_.range}; }
  [[nodiscard]] Point at(double x, double y) const { return ruling().at(x, y); }

  // For axes whose ranges move: their parts, which can be drawn on another ruling.
  [[nodiscard]] const std::vector<Mark>& marks() const { return marks_; }
  [[nodiscard]] const DisplayList& names() const { return names_; }
  [[nodiscard]] Path lines_round(const Box& area) const;
  void add_mark(const Mark& mark, const Ruling& ruling, const Color& ink, DisplayList& texts, Path& lines,
                Path& grid) const;

 private:
  Axis x_;
  Axis y_;
  double text_scale_;
  Box area_;
  Box note_area_;
  Box legend_area_;
  DisplayList items_;
  DisplayList names_;
  std::vector<Mark> marks_;
  double unit_;
  /// Lines are whole pixels wide and lie on the pixel grid, so they are crisp and equally strong.
  double thickness_;
  double right_;
};

/// What text sizes are multiplied by in a box.
[[nodiscard]] double text_scale_in(const Box& box, double unit);

/// A range that holds `extent` with a little to spare, even if that is a single value.
[[nodiscard]] Range padded(const Range& extent);

}  // namespace pendula
