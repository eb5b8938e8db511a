#include "shapes/display_list.hpp"

namespace pendula {
namespace {

Box bounds_of(const Figure& figure) {
  return figure.path->bounds().moved(figure.offset).grown(figure.width / 2);
}
Box bounds_of(const Bitmap& bitmap) { return bitmap.box; }

Box bounds_of(const Ribbon& ribbon) {
  const Curve& curve = *ribbon.curve;
  const std::size_t finished = vertices_until(curve, ribbon.now);
  if (finished == 0) return {};
  const double from = std::max(curve[0].time, ribbon.now - ribbon.fade);
  Box box;
  for (const double time : {from, ribbon.now}) box.include(ribbon.transform(point_at(curve, time)));
  for (std::size_t i = from == curve[0].time ? 0 : vertices_until(curve, from); i < finished; ++i)
    box.include(ribbon.transform(curve[i].at));
  return box.grown(ribbon.width / 2);
}

Box bounds_of(const Ball& ball) { return Box{0, 0, 0, 0}.moved(ball.center).grown(ball.radius); }

Box bounds_of(const Wash& /*wash*/) { return everywhere; }

Box bounds_of(const Light& light) {
  Box box;
  for (const Beam& beam : *light.beams) {
    box.include(Point{beam.x0, beam.y0});
    box.include(Point{beam.x1, beam.y1});
  }
  return box.grown(3 * light.softness + 1);
}

}  // namespace

Box Item::bounds() const {
  return std::visit([](const auto& own) { return bounds_of(own); }, shape).within(clip);
}

}  // namespace pendula
