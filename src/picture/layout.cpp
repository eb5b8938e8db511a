#include "picture/layout.hpp"

#include <fmt/format.h>

namespace pendula {
namespace {

constexpr double gap_points = 36;
constexpr double label_size = 38;

/// Equal cells, row by row, in as many columns as make things of this shape largest. A short last row is
/// centred.
std::vector<Box> grid(const Box& area, std::size_t count, double aspect, double gap,
                      std::optional<int> wanted_columns = {}) {
  const auto cell_size = [&](std::size_t columns) {
    const std::size_t rows = (count + columns - 1) / columns;
    return Point{(area.width() + gap) / static_cast<double>(columns) - gap,
                 (area.height() + gap) / static_cast<double>(rows) - gap};
  };
  const auto fill = [&](std::size_t columns) {
    return std::min(cell_size(columns).x / aspect, cell_size(columns).y);
  };
  std::size_t columns = 1;
  for (std::size_t other = 2; other <= count; ++other) {
    // A full grid is worth a little size.
    const auto worth = [&](std::size_t c) { return fill(c) * (count % c == 0 ? 1.15 : 1); };
    if (worth(other) > worth(columns)) columns = other;
  }
  if (wanted_columns) columns = std::min<std::size_t>(*wanted_columns, count);
  std::vector<Box> cells;
  for (std::size_t i = 0; i < count; ++i) {
    const Point size = cell_size(columns);
    const std::size_t row = i / columns;
    const double indent = static_cast<double>(columns - std::min(columns, count - row * columns)) / 2;
    const Point corner{area.left + (static_cast<double>(i % columns) + indent) * (size.x + gap),
                       area.top + static_cast<double>(row) * (size.y + gap)};
    cells.push_back(Box{0, 0, size.x, size.y}.moved(corner).rounded());
  }
  return cells;
}

template <class Thing>
std::size_t count_unplaced(const std::vector<Thing>& things) {
  return std::ranges::count_if(things, [](const Thing& thing) { return !thing.place; });
}

/// Each thing's own place, or else the next of the cells.
template <class Thing>
std::vector<Box> assign(const PictureBuilder& builder, const std::vector<Thing>& things,
                        std::vector<Box>::const_iterator& cell) {
  std::vector<Box> boxes;
  boxes.reserve(things.size());
  for (const Thing& thing : things) boxes.push_back(thing.place ? builder.box_of(*thing.place) : *cell++);
  return boxes;
}

/// Room for bobs, lines and labels, which stick out past the joints.
double overhang(const PictureBuilder& builder, const Panel& panel) {
  double points = 0;
  for (const std::size_t index : panel.pendulums) {
    const Pendulum& pendulum = builder.scene.pendulums[index];
    const Style& style = pendulum.style;
    points = std::max(
        {points, style.bob_radius, style.pivot_radius, style.rod_width / 2, pendulum.trail.width / 2});
    for (const Annotation& annotation : builder.scene.annotations) {
      if (annotation.of.pendulum == index) points = std::max(points, annotation.size);
    }
  }
  return (points + 10) * builder.unit;
}

/// What each panel must fit. Panels at one scale also get one height, so that their pivots are level.
std::vector<Box> worlds_of(const Scene& scene) {
  const auto level_of = [&](const Panel& panel) { return flat(scene.pendulums[panel.pendulums[0]].pivot).y; };
  std::vector<Box> worlds;
  Box about_pivots;
  for (const Panel& panel : scene.panels) {
    worlds.push_back(reachable(scene, panel));
    about_pivots.include(worlds.back().moved({0, -level_of(panel)}));
  }
  for (std::size_t i = 0; scene.arrangement.same_scale && i < worlds.size(); ++i) {
    worlds[i].top = about_pivots.top + level_of(scene.panels[i]);
    worlds[i].bottom = about_pivots.bottom + level_of(scene.panels[i]);
  }
  return worlds;
}

std::vector<Viewport> make_viewports(const PictureBuilder& builder, const std::vector<Box>& boxes, bool alone,
                                     DisplayList& labels) {
  const Scene& scene = builder.scene;
  std::vector<Lettering> texts;
  double label_height = 0;
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    texts.push_back(builder.letter(scene.panels[i].label, label_size, boxes[i].width(),
                                   std::min(boxes[i].height() / 4, 2.5 * label_size * builder.unit)));
    if (!texts.back().glyphs.empty())
      label_height = std::max(label_height, texts.back().line_box().height() + 40 * builder.unit);
  }
  const std::vector<Box> worlds = worlds_of(scene);
  std::vector<Viewport::Areas> areas;
  double shared_scale = INFINITY;
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    Box box = boxes[i];
    write(labels, texts[i],
          aligned(texts[i], {box.center().x, box.top + label_height / 2 + 8 * builder.unit}, middle),
          scene.theme.ink);
    box.top += std::round(label_height);
    const Box fit =
        box.grown(-std::min(overhang(builder, scene.panels[i]), std::min(box.width(), box.height()) / 3));
    if (fit.empty()) {
      throw InputError(scene.video.size_where,
                       fmt::format("panel {} has no room in a frame of {}x{}", i + 1, scene.video.size.width,
                                   scene.video.size.height),
                       "give it a larger 'place', or the video a larger 'size'");
    }
    // Alone, a camera has the whole frame, and passes over the title as it does in Manim.
    const bool shares_frame = !scene.captions.empty() || !scene.readouts.empty() || scene.arrangement.legend;
    const Box band{0, box.top, builder.frame().right,
                   scene.captions.empty() ? builder.frame().bottom : box.bottom};
    areas.push_back(alone ? Viewport::Areas{builder.frame(), fit, shares_frame ? band : everywhere}
                          : Viewport::Areas{box, fit, box});
    if (scene.arrangement.same_scale && !scene.panels[i].camera.shot.height) {
      shared_scale = std::min(shared_scale, scale_to_fit(worlds[i], fit));
    }
  }
  std::vector<Viewport> viewports;
  for (std::size_t i = 0; i < boxes.size(); ++i)
    viewports.emplace_back(scene, builder.motion, scene.panels[i].camera, areas[i], worlds[i], shared_scale);
  return viewports;
}

}  // namespace

Layout lay_out(const PictureBuilder& builder, const Box& room) {
  const Scene& scene = builder.scene;
  if (room.height() < 0.15 * builder.frame().height()) {
    throw InputError(scene.duration_where,
                     "the title, legend, readouts and captions leave no room for the picture",
                     "show fewer of them at once, or give them a smaller 'size'");
  }
  const double gap = gap_points * builder.unit;
  const std::size_t panels = count_unplaced(scene.panels);
  const std::size_t charts = count_unplaced(scene.plots) + count_unplaced(scene.maps);
  Box world;
  for (const Panel& panel : scene.panels) world.include(reachable(scene, panel));
  const double panel_aspect = scene.panels.empty() ? 1 : std::clamp(world.width() / world.height(), 0.6, 1.6);

  Box stage = room;
  Box side = room;
  if (panels > 0 && charts > 0) {
    const bool wide = room.width() > 1.3 * room.height();
    if (wide && panels == 1 && world.width() / world.height() < room.width() / room.height()) {
      const double natural =
          std::clamp(1 - (panel_aspect * room.height() + gap) / room.width(), 0.5, charts > 2 ? 0.62 : 0.56);
      side.left = room.right - scene.arrangement.plot_share.value_or(natural) * room.width();
      stage.right = side.left - gap / 2;
      side = {side.left, side.top + gap / 2, side.right - gap / 2, side.bottom};
    } else {
      const double natural =
          wide ? 0.42 : std::clamp(1 - room.width() / panel_aspect / room.height(), 0.4, 0.6);
      side.top = room.bottom - scene.arrangement.plot_share.value_or(natural) * room.height();
      stage.bottom = side.top - gap / 2;
    }
  }

  Layout layout;
  const std::vector<Box> chart_cells = grid(side, charts, scene.plots.empty() ? 1.2 : 1.5, gap);
  auto next_chart = chart_cells.cbegin();
  layout.maps = assign(builder, scene.maps, next_chart);
  layout.plots = assign(builder, scene.plots, next_chart);
  const std::vector<Box> panel_cells = grid(stage, panels, panel_aspect, gap, scene.arrangement.columns);
  auto next_panel = panel_cells.cbegin();
  const bool alone = scene.panels.size() == 1 && panels == 1 && charts == 0 && scene.panels[0].label.empty();
  layout.viewports = make_viewports(builder, assign(builder, scene.panels, next_panel), alone, layout.labels);
  return layout;
}

}  // namespace pendula
