// A map of starts, with its axes, colour bar and marks.
#include <numbers>

#include <fmt/format.h>

#include "base/fingerprint.hpp"
#include "motion/grid_motion.hpp"
#include "motion/step.hpp"
#include "picture/axes.hpp"
#include "picture/quantities.hpp"
#include "scene/elements/map.hpp"
#include "shapes/list_digest.hpp"

namespace pendula {
namespace {

using std::numbers::pi;

/// How a map's values become colours: along its bar, and for angles also across it.
class Coloring {
 public:
  Coloring(const PictureBuilder& builder, const Map& map, const StartGrid& grid)
      : kind_(grid.measure), blank_(to_pixel(builder.scene.theme.ink.faded(0.05))) {
    const Chain& chain = builder.scene.member(grid.of).chain;
    const Language& language = builder.scene.language;
    if (kind_ == StartGrid::Measure::angles) {
      bar_ = {{-pi, pi}, Scale::radians, axis_name({find_quantity("theta"), chain.links() - 1}, language)};
    } else if (kind_ == StartGrid::Measure::divergence) {
      bar_ = {{std::log10(GridMotion::nudge * chain.lengths.back()), std::log10(2 * chain.reach())},
              Scale::decades,
              fmt::format("{} ({})", language.word("apart"), language.unit("m"))};
    } else {
      // Flip times spread over decades, from the time of a fall to the end of the video.
      const double fall = chain.gravity() > 0 ? std::sqrt(chain.reach() / chain.gravity())
                                              : builder.motion.end() / 100 + 1e-3;
      bar_ = {{std::log10(fall), std::log10(std::max(builder.motion.end(), 2 * fall))},
              Scale::decades,
              fmt::format("{} ({})", language.word("first_flip"), language.unit("s"))};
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
    const bool shaded = kind_ == StartGrid::Measure::angles && chain.links() > 1;
    key_ = Image({shaded ? 32 : 1, 256});
    for (int y = 0; y < key_.size.height; ++y) {
      for (int x = 0; x < key_.size.width; ++x) {
        const double share = 1 - y / 255.0;
        const double lightness = shaded ? 0.36 + 0.52 * x / 31 : 0.72;
        key_.row(y)[x] = to_pixel(
            kind_ == StartGrid::Measure::angles
                ? from_oklch(lightness, 0.15, 85 + 360 * share)
                : color_at(map.colormap, kind_ == StartGrid::Measure::flip ? 1 - 0.92 * share : share));
      }
    }
  }

  [[nodiscard]] const Axis& bar() const { return bar_; }
  [[nodiscard]] const Image& key() const { return key_; }
  [[nodiscard]] auto fields() const { return std::tie(kind_, blank_, bar_.range, key_.pixels); }

  /// From a cell's `count` values.
  [[nodiscard]] Pixel pixel(const double* values, std::size_t count) const {
    if (std::isinf(values[0])) return blank_;
    const double along = kind_ == StartGrid::Measure::angles ? std::remainder(values[count - 1], 2 * pi)
                                                             : std::log10(values[0]);
    const double across = key_.size.width > 1 ? std::abs(std::remainder(values[0], 2 * pi)) / pi : 0;
    return key_.row(static_cast<int>(
        to_level(1 - bar_.range.share_of(along))))[std::lround(across * (key_.size.width - 1))];
  }

 private:
  StartGrid::Measure kind_;
  Pixel blank_;
  Axis bar_;
  Image key_;
};

DisplayList color_bar(PictureBuilder& builder, const Axes& axes, const Coloring& coloring, double right) {
  const double unit = builder.unit * axes.text_scale();
  const Box& area = axes.area();
  const Box bar = Box{area.right + 30 * unit, area.top, area.right + 58 * unit, area.bottom}.rounded();
  DisplayList items{{Bitmap{std::make_shared<const Image>(coloring.key()), bar}}};
  const Axis& axis = coloring.bar();
  const Theme& theme = builder.scene.theme;
  for (const Tick& tick :
       axis.own_ticks.empty() ? ticks(axis.range, axis.scale, bar.height() / (70 * unit)) : axis.own_ticks) {
    const Lettering text =
        builder.letter(builder.scene.language.number(tick.label), tick_size * axes.text_scale());
    const double level = bar.bottom - axis.range.share_of(tick.value) * bar.height();
    write(items, text, aligned(text, {bar.right + 10 * unit, level + 2 * unit}, {0, 0.5}), theme.faint_ink);
  }
  const Lettering name =
      builder.letter(axis.name, axis_name_size * axes.text_scale(), right - axes.note_area().left);
  const double center = std::min(bar.center().x, right - name.ink.width() / 2);
  write(items, name, aligned(name, {center, axes.note_area().center().y}, middle), theme.ink);
  return items;
}

void add_marks(PictureBuilder& builder, const Map& map, const Axes& axes, DisplayList& items) {
  const StartGrid& grid = builder.scene.grids[map.grid];
  for (const MemberId id : map.marks) {
    const State& start = builder.scene.member(id).start;
    const auto value = [&](const StartGrid::Axis& axis) {
      const double unit = axis.quantity.degrees ? 180 / pi : 1;
      if (axis.quantity.is_rate()) return unit * start.omega[axis.quantity.link];
      const double center = axis.range.at(0.5);
      return center + std::remainder(unit * start.theta[axis.quantity.link] - center, unit * 2 * pi);
    };
    const Point at = axes.at(value(grid.x), value(grid.y));
    if (axes.area().within(Box{at.x, at.y, at.x, at.y}.grown(1)).empty()) {
      builder.warn(grid.where, "the start of \"" + builder.scene.name_of(id) +
                                   "\" is outside this map, so it has no mark");
      continue;
    }
    const Path ring = Path().circle(at, 12 * builder.unit);
    items.push_back(stroked(ring, 9 * builder.unit, builder.scene.theme.background));
    items.push_back(stroked(ring, 4.5 * builder.unit, color_of(builder.scene, id)));
  }
}

struct LiveMap {
  GridCursor cells;
  Coloring coloring;
  Size size;
  Box area;
  DisplayList overlay;
  double painted_for = -1;
  std::shared_ptr<const Image> painted;

  void operator()(const Moment& moment, DisplayList& list) {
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

void add_map(const Element& element, const Map& map, const Box& box, PictureBuilder& builder) {
  const StartGrid& grid = builder.scene.grids[map.grid];
  const auto axis = [&](const StartGrid::Axis& own) {
    return Axis{own.range, scale_of(own.quantity), axis_name(own.quantity, builder.scene.language)};
  };
  const Axes axes(builder, box, axis(grid.x), axis(grid.y), map.label,
                  {.grid = false,
                   .aspect = std::clamp(1.0 * grid.cells.width / grid.cells.height, 0.2, 5.0),
                   .right_margin = 140});
  LiveMap live{GridCursor({builder.scene, grid, builder.motion.step(), builder.context}),
               {builder, map, grid},
               grid.cells,
               axes.area(),
               axes.items()};
  add_faded(live.overlay, color_bar(builder, axes, live.coloring, box.right), 1);
  add_marks(builder, map, axes, live.overlay);
  builder.parts.handle_finders.emplace_back(
      [&element, area = live.area, schedule = builder.schedule(element)](const Moment& moment,
                                                                         Handles& handles) {
        if (schedule.at(moment).visible()) handles.maps.push_back({&element, area});
      });
  const Stepping stepping = stepping_of(builder.scene.pendulums[grid.of.pendulum],
                                        builder.scene.member(grid.of), builder.motion.step());
  std::string bytes = fingerprint(grid, stepping.parameters(), live.area, live.coloring);
  ListDigest overlay;
  overlay.add(live.overlay, bytes);
  builder.add_sequential(
      element, {Depth::charts - 1},
      [live, schedule = builder.schedule(element)] { return timed(schedule, live); },
      timed_identity(builder.schedule(element),
                     [fixed = digest(bytes + overlay.finish())](const Moment& moment) {
                       return fingerprint(fixed, moment.sim_time);
                     }));
}

}  // namespace

PictureBuilder::Finish prepare(const std::vector<Instance<Map>>& maps, PictureBuilder& builder) {
  return prepare_each(maps, [&](const Element& element, const Map& map) {
    // Maps come before plots.
    return [&, request = builder.request_box(element, {0, 0, 1.2, 1}, -1)] {
      add_map(element, map, builder.placement(request).box, builder);
    };
  });
}

}  // namespace pendula
