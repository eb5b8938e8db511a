#include "app/fit/fit_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <numbers>
#include <sstream>

#include "app/fit/fit_text.hpp"
#include "app/fit/report_chart.hpp"
#include "base/text.hpp"

namespace pendula {
namespace {

/// A page has room for the graphs of only so many coordinates.
constexpr std::size_t most_coordinates = 3;

/// The charts of one line of the page.
using ChartRow = std::vector<ReportChart>;

ReportChart residuals_of(ReportChart chart, const std::vector<Fit::Sample>& samples, double scale) {
  chart.y_name = "residuals: measured − model";
  for (std::size_t i = 0; i < samples.size(); ++i) chart.dots[i].at.y -= scale * samples[i].modelled;
  chart.lines = {{{samples.front().at, 0}, {samples.back().at, 0}}};
  return chart;
}

std::vector<ChartRow> charts_of_points(const Fit& fit, const FitResult::Points& points) {
  ReportChart chart{points.x, points.y, {}, {{}}};
  for (const Fit::Sample& sample : fit.samples)
    chart.dots.push_back({{sample.at, sample.measured}, sample.error});
  for (const auto& [x, y] : points.curve) {
    if (std::isfinite(y)) chart.lines[0].push_back({x, y});
  }
  ReportChart residuals = residuals_of(chart, fit.samples, 1);
  residuals.y_name = points.y + ", " + residuals.y_name;
  return {{chart}, {residuals}};
}

/// Up to the seventh time that the model passes its mean, which is three swings.
ReportChart start_of(ReportChart chart) {
  std::vector<Point>& line = chart.lines[0];
  double mean = 0;
  for (const Point point : line) mean += point.y / static_cast<double>(line.size());
  std::size_t end = 1;
  for (int passages = 0; end < line.size() && passages < 7; ++end)
    passages += (line[end].y > mean) != (line[end - 1].y > mean) ? 1 : 0;
  line.resize(end);
  chart.lines.resize(1);
  chart.dots.resize(end);
  chart.y_name = "the first swings";
  return chart;
}

std::vector<ChartRow> charts_of_motion(const Fit& fit) {
  std::vector<ChartRow> rows;
  for (std::size_t coordinate = 0; coordinate < std::min(fit.observed.size(), most_coordinates);
       ++coordinate) {
    const Variable& observed = fit.observed[coordinate];
    const double scale = observed.degree_unit.empty() ? 1 : 180 / std::numbers::pi;
    const std::string& unit = scale == 1 ? observed.unit : observed.degree_unit;
    std::vector<Fit::Sample> samples;
    std::ranges::copy_if(fit.samples, std::back_inserter(samples),
                         [&](const Fit::Sample& one) { return one.coordinate == coordinate; });
    ReportChart chart{"time (s)", observed.name() + (unit.empty() ? "" : " (" + unit + ")")};
    for (std::size_t i = 0; i < samples.size(); ++i) {
      if (i == 0 || samples[i].run != samples[i - 1].run) chart.lines.emplace_back();
      chart.lines.back().push_back({samples[i].at, scale * samples[i].modelled});
      chart.dots.push_back({{samples[i].at, scale * samples[i].measured}});
    }
    ReportChart residuals = residuals_of(chart, samples, scale);
    residuals.y_name = chart.y_name + ", " + residuals.y_name;
    if (fit.observed.size() > 1) {
      rows.push_back({chart, residuals});
      continue;
    }
    const ReportChart start = start_of(chart);
    if (3 * start.dots.size() < chart.dots.size()) rows.push_back({start});
    rows.insert(rows.begin(), {chart});
    rows.push_back({residuals});
  }
  return rows;
}

class ReportPage {
 public:
  explicit ReportPage(const Context& context) : typesetter_("", std::nullopt, {}, "en", context) {}

  /// A row of a table has its value after two spaces or more.
  void add_line(std::string text, double size) {
    double left = 0;
    if (text.starts_with("  ")) {
      text = trimmed(text);
      left = 2 * size;
      if (const std::size_t gap = text.find("  "); gap != std::string::npos) {
        const double top = top_;
        add_text(text.substr(0, gap), size, left);
        top_ = top;
        text = trimmed(text.substr(gap));
        left = 15 * size;
      }
    } else if (text.find(' ') != 1) {
      text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
    }
    add_text(text, size, left);
  }

  void add_charts(const std::vector<ChartRow>& rows) {
    const double height = std::min((paper.height - top_) / static_cast<double>(rows.size()), 560.0);
    for (const ChartRow& row : rows) {
      const double width = paper.width / static_cast<double>(row.size());
      for (double left = 0; const ReportChart& chart : row) {
        chart.draw({left, top_, left + width, top_ + height}, typesetter_, page_.layers[0].list);
        left += width;
      }
      top_ += height;
    }
  }

  void add_gap(double height) { top_ += height; }
  [[nodiscard]] double top() const { return top_; }
  [[nodiscard]] const VectorPage& page() const { return page_; }

  static constexpr Size paper{1200, 1750};

 private:
  void add_text(const std::string& text, double text_size, double left) {
    for (SelectableLine& line :
         typesetter_.selectable_lines(printable(text), {}, text_size, paper.width - left)) {
      page_.lines.emplace_back(Point{left, top_ + text_size}, std::move(line));
      top_ += 1.3 * text_size;
    }
  }

  Typesetter typesetter_;
  VectorPage page_{{{{}, Color{1, 1, 1}}}};
  double top_ = 0;
};

}  // namespace

std::string report_of(const FitResult& result, const std::filesystem::path& scene, const Context& context) {
  const Fit& fit = result.fit;
  std::vector<std::string> lines;
  std::istringstream summary(summary_of(result));
  for (std::string line; std::getline(summary, line);) {
    if (!line.starts_with("result: ") && !trimmed(line).empty()) lines.push_back(line);
  }
  const System& system = *fit.member.system;
  for (std::size_t i = 0; !result.points && i < system.structure().parameters.size(); ++i) {
    const Parameter& one = system.structure().parameters[i];
    if (one.key == "lengths" && std::ranges::count(fit.values, one.variable.name(), &Fit::Value::name) == 0)
      lines.insert(lines.begin(),
                   fmt::format("{} is taken to be {:g} m", one.variable.name(), system.parameter(i)));
  }
  std::vector<std::string> headlines = headlines_of(result);
  if (!fit.failure.empty()) headlines = {"the fit has not converged: " + fit.failure};

  // The words shrink until they leave the graphs half of the page.
  for (double size = 22;; size *= 0.9) {
    ReportPage page(context);
    page.add_line("Fit of " + scene.filename().string(), 26);
    for (std::size_t i = 0; i < headlines.size(); ++i) page.add_line(headlines[i], i == 0 ? 40 : 26);
    page.add_gap(size);
    for (const std::string& line : lines) page.add_line(line, size);
    page.add_gap(size);
    page.add_line(fmt::format("The blue dots are the measurements, and the orange line is the model.{}",
                              fit.observed.size() > most_coordinates
                                  ? fmt::format(" Only the first {} coordinates are drawn.", most_coordinates)
                                  : ""),
                  size);
    if (page.top() > 0.5 * ReportPage::paper.height) continue;
    page.add_charts(result.points ? charts_of_points(fit, *result.points) : charts_of_motion(fit));
    VectorDocument document(VectorFormat::pdf, ReportPage::paper, a4_paper);
    document.add(page.page(), context);
    return document.finish();
  }
}

}  // namespace pendula
