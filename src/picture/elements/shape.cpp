#include <numbers>

#include "elements/shape.hpp"
#include "picture/stage/bodies.hpp"
#include "picture/stage/panel_parts.hpp"

namespace pendula {

namespace {

struct ShapePainter {
  const Shape& shape;
  const Scene& scene;
  const Motion& motion;
  std::optional<Viewport> viewport;
  Schedule schedule;
  Lettering label;
  Box frame;
  /// For what the scene has not placed itself.
  Box safe_area;
  double unit;

  [[nodiscard]] Box clip() const { return shape.in_metres ? viewport.value().clip() : everywhere; }
  [[nodiscard]] double bob_radius() const {
    if (!shape.bob) return 0;
    const Pendulum& pendulum = scene.pendulums[shape.bob->of.pendulum];
    return bob_extent(pendulum.style, pendulum.structure().bobs[shape.bob->index]) * unit;
  }
  [[nodiscard]] double dash() const { return 3 * std::max(shape.width, 3.0) * unit; }

  void operator()(const Moment& moment, DisplayList& list) const {
    const Presence presence = schedule.at(moment);
    if (!presence.visible()) return;
    const Lens view = viewport ? viewport->at(moment.time, moment.sim_time) : Lens{};
    const auto pixel = [&](Vec2 point) {
      return shape.in_metres ? view(point) : Point{point.x * frame.right, point.y * frame.bottom};
    };
    const Point end =
        shape.bob ? view(scene.pendulums[shape.bob->of.pendulum].pivot +
                         Instant(motion[scene.shown_member(shape.bob->of, moment.time)], moment.sim_time)
                             .poses()[shape.bob->index]
                             .end)
                  : pixel(shape.end.value());
    if (!shape.encloses())
      return draw_line(shape.start ? pixel(*shape.start) : tail_for(end), end, presence, list);
    const double radius =
        shape.radius ? *shape.radius * (shape.in_metres ? view.scale() : unit) : bob_radius() + 26 * unit;
    Box box = Box{end.x, end.y, end.x, end.y}.grown(shape.start ? 0 : radius);
    if (shape.start) box.include(pixel(*shape.start));
    draw_enclosure(box, presence, list);
  }

  /// Beside a bob, and leaning over as that nears the edge of the safe area.
  [[nodiscard]] Point tail_for(Point bob) const {
    const Point tail = bob + unit * Point{110, -110};
    return safe_area.holds(bob) ? safe_area.grown(-8 * unit).nearest_to(tail) : tail;
  }

  /// Just clear of `from`, in the direction `out`.
  void draw_label(Point from, Point out, const Presence& presence, DisplayList& list) const {
    const Box box = label.line_box().grown(label.padding() + 10 * unit);
    const double reach = std::min(box.width() / std::abs(out.x), box.height() / std::abs(out.y)) / 2;
    Point offset = aligned(label, from + reach * out, middle);
    const Box bounds = clip().within(shape.bob && !shape.start ? safe_area : frame);
    // An edge would push it back onto its line, so it steps aside.
    const Point aside = out.x < 0 ? Point{-out.y, out.x} : Point{out.y, -out.x};
    const double pushed =
        shape.encloses() ? 0 : smoothstep(length(box.moved(offset).way_into(bounds)) / (20 * unit));
    offset =
        offset + pushed * (std::abs(aside.x) * box.width() + std::abs(aside.y) * box.height()) / 2 * aside;
    // It stays whole, and goes once its shape has left.
    const double near = 1 - smoothstep(length(from - bounds.nearest_to(from)) / (60 * unit));
    write(list, label, offset + box.moved(offset).way_into(bounds), shape.color,
          {presence.opacity * near, presence.written}, clip());
  }

  void draw_line(Point start, Point end, const Presence& presence, DisplayList& list) const {
    const double whole = length(end - start);
    const Point along = whole > 1e-9 ? (1 / whole) * (end - start) : Point{0, 1};
    const double reach = (whole - (shape.bob ? bob_radius() + 6 * unit : 0)) * smoothstep(presence.written);
    const Color color = shape.color.faded(presence.opacity);
    if (reach > 0) {
      const double head =
          shape.kind == Shape::Kind::arrow ? std::min((10 + 3.5 * shape.width) * unit, reach / 2) : 0;
      const Point neck = start + (reach - head) * along;
      const Point wing = 0.42 * head * Point{-along.y, along.x};
      list.push_back(stroked(shape.dashed ? Path().dashes(start, neck, dash()) : Path().segment(start, neck),
                             shape.width * unit, color, clip()));
      if (head > 0)
        list.push_back(filled(Path().segment(neck + wing, start + reach * along).line_to(neck - wing).close(),
                              color, clip()));
    }
    draw_label(start, -1 * along, presence, list);
  }

  [[nodiscard]] Path dashes_round(const Box& box) const {
    Path path;
    if (shape.kind == Shape::Kind::box) {
      const std::vector<Point> corners = Path().rectangle(box).points();
      for (std::size_t i = 0; i < corners.size(); ++i)
        path.dashes(corners[i], corners[(i + 1) % corners.size()], dash());
      return path;
    }
    const int count = static_cast<int>(std::clamp(std::numbers::pi * box.width() / dash() / 2, 4.0, 1000.0));
    const double turn = 2 * std::numbers::pi / count;
    for (int i = 0; i < count; ++i) path.arc(box.center(), box.width() / 2, i * turn, (i + 0.5) * turn);
    return path;
  }

  void draw_enclosure(const Box& box, const Presence& presence, DisplayList& list) const {
    const Path outline =
        shape.kind == Shape::Kind::box ? Path().rectangle(box) : Path().circle(box.center(), box.width() / 2);
    if (shape.fill) list.push_back(filled(outline, shape.fill->faded(presence.level()), clip()));
    if (shape.width > 0) {
      const Path line = shape.dashed ? dashes_round(box) : outline;
      list.push_back(stroked(presence.written < 1 ? line.beginning(presence.written) : line,
                             shape.width * unit, shape.color.faded(presence.opacity), clip()));
    }
    draw_label({box.center().x, box.top}, {0, -1}, presence, list);
  }
};

void add_points(const Shape& shape, const Lens& lens, Handles::Extent& extent) {
  if (shape.in_metres) {
    if (lens.projection.stance().azimuth != 0 || lens.projection.stance().elevation != 0) return;
    extent.scale = lens.scale();
  }
  if (shape.start) extent.points["start"] = {shape.start->x, shape.start->y};
  if (shape.end)
    extent.points[shape.kind == Shape::Kind::ring ? "center" : "end"] = {shape.end->x, shape.end->y};
}

}  // namespace

PictureBuilder::Finish prepare(const std::vector<Instance<Shape>>& shapes, PictureBuilder& builder) {
  return prepare_each(shapes, [&](const Element& element, const Shape& shape) {
    return [&] {
      const Box frame = builder.frame();
      const auto view =
          shape.panel ? std::optional(builder.published<PanelView>().at(*shape.panel)) : std::nullopt;
      Painter painter =
          ShapePainter{shape,
                       builder.scene,
                       builder.motion,
                       view ? std::optional(view->viewport) : std::nullopt,
                       builder.schedule(element),
                       builder.letter(shape.label, shape.size, 0.6 * frame.width(), frame.height() / 2),
                       frame,
                       builder.safe_area(),
                       builder.unit};
      if (view) painter = timed(view->schedule, painter);
      if (shape.bob) painter = timed(builder.pendulum_schedule(shape.bob->of.pendulum), painter);
      builder.add(element, {Depth::front, -2}, painter);
      builder.parts.handle_finders.emplace_back(
          [&element, &shape, view](const Moment& moment, Handles& handles) {
            const auto own = std::ranges::find(handles.extents, &element, &Handles::Extent::element);
            if (own != handles.extents.end())
              add_points(shape, view ? view->viewport.at(moment.time, moment.sim_time) : Lens{}, *own);
          });
    };
  });
}

}  // namespace pendula
