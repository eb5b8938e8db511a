// A map of starts, with its axes, colour bar and marks.
#include <numbers>

#include "motion/map_cells.hpp"
#include "picture/axes.hpp"
#include "picture/elements.hpp"
#include "picture/quantities.hpp"

namespace pendula {
namespace {

using std::numbers::pi;

/// How a map's values become colours: along its bar, and for angles also across it.
class Coloring {
 public:
  Coloring(const PictureBuilder& builder, const Map& map)
      : kind_(map.kind), blank_(to_pixel(builder.scene.theme.ink.faded(0.05))) {
    const Chain& chain = builder.scene.member(map.of).chain;
    if (kind_ == Map::Kind::angles) {
      bar_ = {{-pi, pi}, Scale::radians, axis_name({Quantity::Kind::theta, chain.links() - 1})};
    } else if (kind_ == Map::Kind::divergence) {
      bar_ = {{std::log10(MapCells::nudge * chain.lengths.back()), std::log10(2 * chain.reach())},
              Scale::decades,
              "apart (m)"};
    } else {
      // Flip times spread over decades, from the time of a fall to the end of the video.
      const double fall = chain.gravity() > 0 ? std::sqrt(chain.reach() / chain.gravity())
                                              : builder.motion.end() / 100 + 1e-3;
      bar_ = {{std::log10(fall), std::log10(std::max(builder.motion.end(), 2 * fall))},
              Scale::decades,
              "first flip (s)"};
      for (int decade = static_cast<int>(std::floor(bar_.range.low)); decade <= bar_.range.high; ++decade) {
        for (const double factor : {1, 2, 5}) {
          const double value = decade + std::log10(factor);
          if (value < bar_.range.low || value > bar_.range.high + 1e-9 ||
              (factor > 1 && bar_.range.high - bar_.range.low > 3))
            continue;
          bar_.own_ticks.push_back({value, decimal(std::pow(10, value), std::max(0, -decade))});
        }
      }
    }
    const bool shaded = kind_ == Map::Kind::angles && chain.links() > 1;
    key_ = Image({shaded ? 32 : 1, 256});
    for (int y = 0; y < key_.size.height; ++y) {
      for (int x = 0; x < key_.size.width; ++x) {
        const double share = 1 - y / 255.0;
        const double lightness = shaded ? 0.36 + 0.52 * x / 31 : 0.72;
        key_.row(y)[x] =
            to_pixel(kind_ == Map::Kind::angles
                         ? from_oklch(lightness, 0.15, 85 + 360 * share)
                         : color_at(map.colormap, kind_ == Map::Kind::flip ? 1 - 0.92 * share : share));
      }
    }
  }

  [[nodiscard]] const Axis& bar() const { return bar_; }
  [[nodiscard]] const Image& key() const { return key_; }

  /// From a cell's `count` values.
  [[nodiscard]] Pixel pixel(const double* values, std::size_t count) const {
    if (std::isinf(values[0])) return blank_;
    const double along =
        kind_ == Map::Kind::angles ? std::remainder(values[count - 1], 2 * pi) : std::log10(values[0]);
    const double across = key_.size.width > 1 ? std::abs(std::remainder(values[0], 2 * pi)) / pi : 0;
    return key_.row(static_cast<int>(
        to_level(1 - bar_.range.share_of(along))))[std::lround(across * (key_.size.width - 1))];
  }

 private:
  Map::Kind kind_;
  Pixel blank_;
  Axis bar_;
  Image key_;
};

DisplayList color_bar(const PictureBuilder& builder, const Axes& axes, const Coloring& coloring,
                      double right) {
  const double unit = builder.unit * axes.text_scale();
  const Box& area = axes.area();
  const Box bar = Box{area.right + 30 * unit, area.top, area.right + 58 * unit, area.bottom}.rounded();
  DisplayList items{{Bitmap{std::make_shared<const Image>(coloring.key()), bar}}};
  const Axis& axis = coloring.bar();
  const Theme& theme = builder.scene.theme;
  for (const Tick& tick :
       axis.own_ticks.empty() ? ticks(axis.range, axis.scale, bar.height() / (70 * unit)) : axis.own_ticks) {
    const Lettering text = builder.letter(tick.label, tick_size * axes.text_scale());
    const double level = bar.bottom - axis.range.share_of(tick.value) * bar.height();
    write(items, text, aligned(text, {bar.right + 10 * unit, level + 2 * unit}, {0, 0.5}), theme.faint_ink);
  }
  const Lettering name =
      builder.letter(axis.name, axis_name_size * axes.text_scale(), right - axes.note_area().left);
  const double center = std::min(bar.center().x, right - name.ink.width() / 2);
  write(items, name, aligned(name, {center, axes.note_area().center().y}, middle), theme.ink);
  return items;
}

void add_marks(const PictureBuilder& builder, const Map& map, const Axes& axes, DisplayList& items) {
  for (const MemberId id : map.marks) {
    const State& start = builder.scene.member(id).start;
    const auto value = [&](const Map::Axis& axis) {
      const double unit = axis.quantity.degrees ? 180 / pi : 1;
      if (axis.quantity.kind == Quantity::Kind::omega) return unit * start.omega[axis.quantity.link];
      const double center = axis.range.at(0.5);
      return center + std::remainder(unit * start.theta[axis.quantity.link] - center, unit * 2 * pi);
    };
    const Point at = axes.at(value(map.x), value(map.y));
    if (axes.area().within(Box{at.x, at.y, at.x, at.y}.grown(1)).empty()) {
      builder.warnings.push_back(warning(map.where, "the start of \"" + builder.scene.name_of(id) +
                                                        "\" is outside this map, so it has no mark"));
      continue;
    }
    const Path ring = Path().circle(at, 12 * builder.unit);
    items.push_back(stroked(ring, 9 * builder.unit, builder.scene.theme.background));
    items.push_back(stroked(ring, 4.5 * builder.unit, color_of(builder.scene, id)));
  }
}

struct LiveMap {
  MapCells cells;
  Coloring coloring;
  Size size;
  Box area;
  DisplayList overlay;
  double painted_for = -1;
  std::shared_ptr<const Image> painted;

  void draw(const Moment& moment, DisplayList& list) {
    if (moment.sim_time != painted_for) {
      const std::vector<double> values = cells.values_at(moment.sim_time, moment.context);
      const std::size_t count = values.size() / size.area();
      Image image(size);
      moment.context.for_each(size.height, [&](std::size_t row) {
        for (std::size_t i = row * size.width; i < (row + 1) * size.width; ++i)
          image.pixels[i] = coloring.pixel(&values[i * count], count);
      });
      painted = std::make_shared<const Image>(std::move(image));
      painted_for = moment.sim_time;
    }
    list.push_back({Bitmap{painted, area}});
    list.insert(list.end(), overlay.begin(), overlay.end());
  }
};

}  // namespace

Element map_element(const PictureBuilder& builder, const Map& map, const Box& box) {
  const auto axis = [](const Map::Axis& own) {
    return Axis{own.range, scale_of(own.quantity), axis_name(own.quantity)};
  };
  const Axes axes(builder, box, axis(map.x), axis(map.y), map.label,
                  {.grid = false,
                   .aspect = std::clamp(1.0 * map.cells.width / map.cells.height, 0.2, 5.0),
                   .right_margin = 140});
  const auto live = std::make_shared<LiveMap>(LiveMap{
      {builder.scene, map, builder.motion.step()}, {builder, map}, map.cells, axes.area(), axes.items()});
  add_faded(live->overlay, color_bar(builder, axes, live->coloring, box.right), 1);
  add_marks(builder, map, axes, live->overlay);
  return [live](const Moment& moment, DisplayList& list) { live->draw(moment, list); };
}

}  // namespace pendula
