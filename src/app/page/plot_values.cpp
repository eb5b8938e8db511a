#include "app/page/plot_values.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "analysis/plots/series.hpp"
#include "picture/plots/plot_traces.hpp"
#include "picture/quantities.hpp"
#include "picture/text_colors.hpp"
#include "typeset/markup.hpp"

namespace pendula {
namespace {

using nlohmann::json;

double in_millionths(double value) { return std::round(value * 1e6) / 1e6; }

/// As its axis shows it.
Quantity as_on_axis(Quantity quantity, const PlotAxis& axis) {
  quantity.degrees =
      quantity.degrees || (axis.ticks == PlotAxis::Ticks::degrees && !quantity.variable.degree_unit.empty());
  return quantity;
}

json scale_json(const Quantity& quantity, const PlotAxis& axis, Range range, double pixels) {
  const bool is_converted = as_on_axis(quantity, axis).degrees != quantity.degrees;
  return {{"low", range.low},
          {"high", range.high},
          {"pixels", pixels},
          {"isLog", axis.log},
          {"factor", is_converted ? 180 / std::numbers::pi : 1}};
}

std::string trace_name(const Plot& plot, const Plot::Series& series, const Scene& scene) {
  const auto words = [&](const Text& text) { return plain_words(with_scene_colors(text, scene)); };
  const auto is_alike = [&](const Plot::Series& other) { return other.label.source == series.label.source; };
  const bool is_labelled = !series.label.empty();
  if (is_labelled && std::ranges::count_if(plot.series, is_alike) == 1) return words(series.label);
  std::string what = is_labelled ? words(series.label) : symbol_of(series.y, scene.language);
  const bool has_others = std::ranges::any_of(
      plot.series, [&](const Plot::Series& other) { return !other.is_theory() && other.of != series.of; });
  if (series.is_theory() || !has_others) return what;
  const Pendulum& pendulum = scene.pendulums[series.of.a.pendulum];
  const bool is_named = !pendulum.label.empty() && (pendulum.members.size() == 1 || plot.across_sweep());
  return what + " (" + (is_named ? words(pendulum.label) : scene.name_of(series.of.a)) + ")";
}

/// The first vertex of each trace in each square of a grid, which is as fine as keeps their number down.
std::vector<Curve> thinned(const ShownPlot& shown, std::size_t most) {
  for (double side = 1;; side *= 1.5) {
    std::vector<Curve> kept;
    std::size_t count = 0;
    for (const ShownPlot::Trace& trace : shown.traces) {
      std::set<std::pair<double, double>> taken;
      Curve& own = kept.emplace_back();
      for (const Vertex& vertex : *trace.curve) {
        if (shown.area.holds(vertex.at) &&
            taken.emplace(std::floor(vertex.at.x / side), std::floor(vertex.at.y / side)).second)
          own.push_back(vertex);
      }
      count += own.size();
    }
    if (count <= most || side > shown.area.width()) return kept;
  }
}

/// Its places are shares of the area, from the bottom left.
json points_json(const Curve& curve, const Box& area) {
  json points{
      {"x", json::array()}, {"y", json::array()}, {"clock", json::array()}, {"breaks", json::array()}};
  for (const Vertex& vertex : curve) {
    if (vertex.jump) points["breaks"].push_back(points["x"].size());
    points["x"].push_back(in_millionths((vertex.at.x - area.left) / area.width()));
    points["y"].push_back(in_millionths((area.bottom - vertex.at.y) / area.height()));
    points["clock"].push_back(in_millionths(vertex.time));
  }
  return points;
}

json curves_json(const ShownPlot& shown, const Scene& scene) {
  constexpr std::size_t most_vertices = 20'000;
  const Plot& plot = *shown.plot;
  const Language& language = scene.language;
  std::size_t vertices = 0;
  for (const ShownPlot::Trace& trace : shown.traces) vertices += trace.curve->size();
  const std::vector<Curve> few =
      vertices > most_vertices ? thinned(shown, most_vertices) : std::vector<Curve>();
  json traces = json::array();
  const auto add = [&](const std::string& name, const Quantity& up, Color color, const Curve& curve,
                       bool is_joined, bool is_exact) {
    json& trace = traces.emplace_back(points_json(curve, shown.area));
    if (!is_joined) trace["breaks"] = json::array();
    trace.update({{"name", name},
                  {"unit", unit_of(as_on_axis(up.has_known_unit() ? up : plot.y[0], plot.y_axis), language)},
                  {"color", hex_of(color)},
                  {"isJoined", is_joined},
                  {"isExact", is_exact}});
  };
  for (std::size_t i = 0; i < shown.traces.size(); ++i) {
    const ShownPlot::Trace& trace = shown.traces[i];
    add(trace_name(plot, *trace.look, scene), trace.look->y, trace.look->color,
        few.empty() ? *trace.curve : few[i], !trace.has_dots && few.empty(), trace.has_dots);
  }
  if (const auto& measured = plot.measured) {
    const Ruling ruling{shown.area, shown.x, shown.y};
    Curve dots;
    for (const Plot::Measured::Row& row : measured->rows) {
      const Point at = ruling.at(placed_on(plot.x_axis, row.x), placed_on(plot.y_axis, row.y));
      if (shown.area.holds(at)) dots.push_back({at, -1e9});
    }
    add(measured->label.empty() ? symbol_of(plot.y[0], language)
                                : plain_words(with_scene_colors(measured->label, scene)),
        plot.y[0], measured->color, dots, false, true);
  }
  return {{"x", scale_json(plot.x, plot.x_axis, shown.x, shown.area.width())},
          {"y", scale_json(plot.y[0], plot.y_axis, shown.y, shown.area.height())},
          {"traces", traces}};
}

/// Gathers what one plot shows, frame by frame.
class PlotRecord {
 public:
  PlotRecord(const Plot& plot, const PreparedScene& prepared)
      : plot_(plot), scene_(prepared.scene), motion_(prepared.motion) {}

  /// `is_at_rest` says that the frame before was drawn from the same `version`.
  void add_frame(const ShownPlot& shown, const VersionPtr& version, bool is_at_rest, const Moment& moment) {
    const double clock = clock_of(plot_, moment.time, moment.sim_time);
    json view;
    if (version->parts.schedules[shown.element].at(moment).visible() && !shown.area.empty()) {
      // While an animation moves the plot, the curves that it had before still give the same values.
      if (!plot_.has_bars() && version != traced_in_ && (is_at_rest || curves_.empty())) {
        traced_in_ = version;
        if (json curves = curves_json(shown, scene_); curves_.empty() || curves != curves_.back())
          curves_.push_back(std::move(curves));
      }
      view = view_json(shown, moment, clock);
    }
    if (views_.empty() || views_.back()["view"] != view)
      views_.push_back({{"frame", clocks_.size()}, {"view", view}});
    clocks_.push_back(in_millionths(clock));
    if (plot_.has_bars()) add_bars(moment.sim_time);
  }

  [[nodiscard]] json result() const {
    const Language& language = scene_.language;
    const bool has_one_y = plot_.against_time() || plot_.measures();
    return {{"name", plot_.label.empty() ? "" : plain_words(with_scene_colors(plot_.label, scene_))},
            {"xName", symbol_of(plot_.x, language)},
            {"xUnit", unit_of(as_on_axis(plot_.x, plot_.x_axis), language)},
            {"goesAcross", has_one_y && !plot_.traits().merges_dots},
            {"timeUnit", has_one_y ? json() : json(language.unit("s"))},
            {"clocks", clocks_},
            {"views", views_},
            {"curves", curves_},
            {"bars", bars_}};
  }

 private:
  [[nodiscard]] json view_json(const ShownPlot& shown, const Moment& moment, double clock) const {
    const Size size = scene_.video.size;
    const Box& area = shown.area;
    std::vector<std::size_t> hidden;
    for (std::size_t i = 0; i < shown.traces.size(); ++i) {
      if (!shown.traces[i].schedule.at(moment).visible() || (shown.traces[i].is_live && clock < 1))
        hidden.push_back(i);
    }
    return {{"area",
             {area.left / size.width, area.top / size.height, area.width() / size.width,
              area.height() / size.height}},
            {"x", {shown.x.low, shown.x.high}},
            {"y", {shown.y.low, shown.y.high}},
            {"curves", std::ssize(curves_) - 1},
            {"hidden", hidden}};
  }

  void add_bars(double sim_time) {
    const Energy now = energy_in_bars(plot_, scene_, motion_, sim_time);
    const double heat = heat_in_bars(plot_, motion_, sim_time);
    std::size_t bar = 0;
    for (const auto& [word, joules] : {std::pair("kinetic", now.kinetic),
                                       {"potential", now.potential},
                                       {"heat", heat},
                                       {"total", now.total() + heat}}) {
      if (!plot_.heat && word == std::string_view("heat")) continue;
      if (bar == bars_.size())
        bars_.push_back({{"name", scene_.language.word(word)},
                         {"unit", scene_.language.unit("J")},
                         {"values", json::array()}});
      bars_[bar++]["values"].push_back(joules);
    }
  }

  const Plot& plot_;
  const Scene& scene_;
  const Motion& motion_;
  VersionPtr traced_in_;
  std::vector<double> clocks_;
  json views_ = json::array();
  json curves_ = json::array();
  json bars_ = json::array();
};

}  // namespace

json plot_values(const PreparedScene& prepared, const Context& context) {
  const Scene& scene = prepared.scene;
  const Context keeping = prepared.with_cache(context.quiet());
  std::map<std::size_t, PlotRecord> records;
  for (const auto& [element, plot] : scene.all<Plot>()) records.try_emplace(element.index, plot, prepared);
  PictureVersions versions = prepared.picture.versions();
  VersionPtr before;
  for (std::int64_t frame = 0; !records.empty() && frame < scene.frame_count(); ++frame) {
    context.check();
    const double time = scene.time_of(frame);
    const VersionPtr version = versions.at(time, keeping).back().version;
    for (const ShownPlot& shown : version->parts.plots)
      records.at(shown.element)
          .add_frame(shown, version, version == before, {time, scene.timeline.sim_time(time), keeping});
    before = version;
  }
  json all = json::array();
  for (const auto& [element, record] : records) all.push_back(record.result());
  return all;
}

}  // namespace pendula
