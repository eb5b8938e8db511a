#include "resolve/measured/plot_points.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <optional>

#include "base/error.hpp"
#include "elements/plots/plot_keys.hpp"
#include "resolve/measured/columns.hpp"

namespace pendula {
namespace {

constexpr std::size_t most_points = 1000;

class PointReader {
 public:
  PointReader(const Table& table, const InputFile& file, const Plot& plot)
      : table_(table), file_(file, table.given(keys_.sheet)) {
    const auto error_text = [&](const Key<ExpressionText>& key) {
      return table.given(key).value_or(ExpressionText{"0"}).text;
    };
    add(keys_.x, table[keys_.x], plot.x);
    add(keys_.y, table[keys_.y], plot.y[0]);
    add(keys_.x_error, error_text(keys_.x_error), plot.x);
    add(keys_.y_error, error_text(keys_.y_error), plot.y[0]);
    if (const auto text = table.given(keys_.where)) {
      where_ = expressions_.size();
      expressions_.add(*text, table.path_of(keys_.where.name()), table.where(keys_.where));
    }
  }

  [[nodiscard]] std::vector<Plot::Measured::Row> read() const {
    std::vector<Plot::Measured::Row> rows;
    const std::size_t count = expressions_.read(where_, [&](std::size_t row, std::span<const double> cells) {
      std::array<double, 4> values{};
      for (std::size_t i = 0; i < values.size(); ++i) {
        const auto& [expression, factor] = parts_[i];
        values[i] = expression ? factor * expressions_.value(*expression, cells) : factor;
        if (i < 2 && std::isnan(values[i])) return;
        if (!expression || (std::isfinite(values[i]) && (i < 2 || values[i] >= 0))) continue;
        const std::size_t column = expressions_.column_of(*expression);
        throw InputError(file_.where(row, column),
                         file_.cell_name(row, column) +
                             (i < 2 ? " gives a value that is not finite" : " gives no error of 0 or more"));
      }
      if (rows.size() == most_points)
        table_.fail(keys_.file, fmt::format("has more than {} points", most_points),
                    "choose some with 'where'");
      rows.push_back({values[0], values[1], values[2], values[3]});
    });
    if (rows.empty() && where_)
      table_.fail(keys_.where, fmt::format("is true for none of the {} rows of the file", count));
    if (rows.empty()) table_.fail(keys_.file, "has no row with both an x and a y");
    return rows;
  }

 private:
  /// An expression times a factor, or that number alone.
  struct Part {
    std::optional<std::size_t> expression;
    double factor = 1;
  };

  void add(const KeySpec& key, const std::string& text, const Quantity& quantity) {
    if (const std::optional<double> number = parts_.size() >= 2 ? evaluate(text) : std::nullopt) {
      if (!(*number >= 0 && std::isfinite(*number))) table_.fail(key, "must be 0 or more");
      parts_.push_back({std::nullopt, *number});
      return;
    }
    Part& part = parts_.emplace_back(Part{expressions_.size()});
    expressions_.add(text, table_.path_of(key.name), table_.where(key));
    const std::optional<ColumnUnit> unit = expressions_.unit_of(expressions_.size() - 1);
    if (!unit || unit->per_si == 0) return;
    using Of = ColumnUnit::Of;
    if (unit->of == Of::angle && quantity.is_angle())
      part.factor = (quantity.degrees ? degrees_unit().per_si : 1) / unit->per_si;
    if ((unit->of == Of::length && quantity.unit() == "m") ||
        (unit->of == Of::time && quantity.unit() == "s"))
      part.factor = 1 / unit->per_si;
  }

  const PlotMeasuredKeys& keys_ = keys_of<PlotMeasuredKeys>();
  const Table& table_;
  DataFile file_;
  ColumnExpressions expressions_{file_};
  /// x, y and their errors.
  std::vector<Part> parts_;
  std::optional<std::size_t> where_;
};

}  // namespace

void read_plot_points(const std::vector<Table>& plots, Scene& scene) {
  for (Element& element : scene.elements) {
    auto* plot = std::any_cast<Plot>(&element.value);
    if (plot == nullptr || !plot->measured) continue;
    const Table table = plots[element.number - 1].table(keys_of<PlotKeys>().measured);
    plot->measured->rows = PointReader(table, plot->measured->file, *plot).read();
    for (const Plot::Measured::Row& row : plot->measured->rows) {
      if ((plot->x_axis.log && row.x <= 0) || (plot->y_axis.log && row.y <= 0))
        table.fail(
            fmt::format("has the point ({:g}, {:g}), which a logarithmic axis cannot show", row.x, row.y));
    }
  }
}

}  // namespace pendula
