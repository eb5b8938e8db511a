#include "picture/plots/plot_legend.hpp"

#include <algorithm>

#include "picture/plots/plot_guides.hpp"
#include "picture/quantities.hpp"
#include "picture/writing.hpp"

namespace pendula {
namespace {

/// In points.
constexpr double swatch_width = 56;
constexpr double swatch_gap = 34;

Text entry_of(const Plot& plot, const Plot::Series& series, const Scene& scene) {
  if (!series.label.empty()) return series.label;
  const Pendulum& pendulum = scene.pendulums[series.of.a.pendulum];
  const std::string symbol = symbol_of(series.y, scene.language);
  const bool one_pendulum =
      std::ranges::all_of(plot.of, [&](MemberId id) { return id.pendulum == series.of.a.pendulum; });
  if (one_pendulum || series.is_theory() || series.of.a != series.of.b) return {symbol};
  if (std::ranges::count_if(plot.y, &Quantity::needs_pendulum) == 1)
    return pendulum.label.empty() ? Text{pendulum.name} : pendulum.label;
  const bool plain = !pendulum.label.empty() && pendulum.label.form == Text::Form::plain;
  return {(plain ? pendulum.label.source : pendulum.name) + scene.language.word("colon") + symbol};
}

}  // namespace

PlotLegend::PlotLegend(const Plot& plot, const Box& box, PictureBuilder& builder)
    : unit_(builder.unit * text_scale_in(box, builder.unit)), ink_(builder.scene.theme.ink) {
  const auto add = [&](const Color& color, std::optional<Dash> dash, const Text& entry) {
    const Swatch swatch{color, dash,
                        builder.letter(entry, axis_name_size * unit_ / builder.unit,
                                       box.width() - swatch_width * unit_, 2.2 * axis_name_size * unit_)};
    row_height_ = std::max(row_height_, swatch.text.line_box().height() + 16 * unit_);
    if (rows_.empty() || width_of(rows_.back()) + width_of({swatch}) + swatch_gap * unit_ > box.width())
      rows_.emplace_back();
    rows_.back().push_back(swatch);
  };
  if (!plot.legend) return;
  if (plot.measured && !plot.measured->label.empty())
    add(plot.measured->color, std::nullopt, plot.measured->label);
  for (const Plot::Series& series : plot.series) {
    const bool dots = !series.is_theory() && plot.has_dots() && !(plot.measured && series.dot_size == 0);
    if (series.listed)
      add(series.color, dots ? std::nullopt : std::optional(series.dash),
          entry_of(plot, series, builder.scene));
  }
  if (height() <= box.height() / 2) return;
  builder.warn(plot.series[0].where, "the plot has no room for its legend, which is left out",
               "list fewer series, or give it legend = false");
  rows_.clear();
}

double PlotLegend::width_of(const std::vector<Swatch>& row) const {
  double width = -swatch_gap * unit_;
  for (const Swatch& swatch : row) width += (swatch_width + swatch_gap) * unit_ + swatch.text.ink.width();
  return width;
}

DisplayList PlotLegend::items(const Axes& axes) const {
  DisplayList items;
  const Box& room = axes.legend_area();
  Point pen{0, room.top + row_height_ / 2};
  for (const std::vector<Swatch>& row : rows_) {
    pen.x = std::min(axes.area().center().x - width_of(row) / 2, room.right - width_of(row));
    for (const auto& [color, dash, text] : row) {
      const Point end = pen + Point{(swatch_width - 14) * unit_, 0};
      items.push_back(dash ? still_line({{pen, 0, true}, {end}}, *dash, 3.5 * unit_, color)
                           : filled(Path().circle(end - Point{8 * unit_, 0}, 6 * unit_), color));
      write(items, text, aligned(text, pen + Point{swatch_width * unit_, 0}, {0, 0.5}), ink_);
      pen.x += (swatch_width + swatch_gap) * unit_ + text.ink.width();
    }
    pen.y += row_height_;
  }
  return items;
}

DisplayList key_of(const Plot& plot, const Axes& axes, PictureBuilder& builder) {
  DisplayList items;
  if (plot.legend || plot.y.size() < 2) return items;
  std::vector<const Plot::Series*> named;
  for (const Plot::Series& series : plot.series) {
    if (series.of.a == plot.of.front() || series.is_theory()) named.push_back(&series);
  }
  const auto count = static_cast<double>(named.size());
  const double gap = std::min(26 * builder.unit, axes.note_area().width() / count / 4);
  Point pen{axes.note_area().right, axes.note_area().center().y};
  for (auto series = named.rbegin(); series != named.rend(); ++series) {
    const Lettering text =
        builder.letter(symbol_of((*series)->y, builder.scene.language), axis_name_size * axes.text_scale(),
                       axes.note_area().width() / count - gap);
    write(items, text, aligned(text, pen, {1, 0.5}), (*series)->color);
    pen.x -= text.ink.width() + gap;
  }
  return items;
}

}  // namespace pendula
