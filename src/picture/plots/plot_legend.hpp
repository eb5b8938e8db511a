#pragma once

#include <optional>
#include <vector>

#include "elements/plots/plot.hpp"
#include "picture/axes.hpp"
#include "picture/builder.hpp"

namespace pendula {

/// A plot's series, in rows above its axes, where they cover no data.
class PlotLegend {
 public:
  PlotLegend(const Plot& plot, const Box& box, PictureBuilder& builder);

  [[nodiscard]] double height() const { return row_height_ * static_cast<double>(rows_.size()); }
  [[nodiscard]] DisplayList items(const Axes& axes) const;

 private:
  struct Swatch {
    Color color;
    /// With none, it is a dot.
    std::optional<Dash> dash;
    Lettering text;
  };

  [[nodiscard]] double width_of(const std::vector<Swatch>& row) const;

  double unit_;
  double row_height_ = 0;
  Color ink_;
  std::vector<std::vector<Swatch>> rows_;
};

/// Where a plot has several quantities and no legend, their symbols in their colours.
[[nodiscard]] DisplayList key_of(const Plot& plot, const Axes& axes, PictureBuilder& builder);

}  // namespace pendula
