#include "picture/stage/bodies.hpp"

#include <algorithm>
#include <cmath>
#include "expressions/trig.hpp"
#include "shapes/coil.hpp"

namespace pendula {
namespace {

using Layer = Solids::Layer;
using Hanger = Bob::Hanger;

/// Of a spring that a bob hangs from. The radius is in points.
constexpr int coil_turns = 12;
constexpr double coil_radius = 20;

/// The sizes of a cart, in radii of a ball.
constexpr double cart_half_length = 4.4;
constexpr double cart_half_height = 1.9;
constexpr double cart_half_depth = 2;
constexpr double wheel_radius = 1.15;

/// The points between the ends of a string that is longer than their distance. It sags as a parabola.
std::vector<Vec3> hanging_loose(Vec3 from, Vec3 to, double length) {
  constexpr int pieces = 40;
  if (!(norm(to - from) < length * (1 - 1e-9))) return {};
  std::vector<Vec3> points(pieces - 1);
  double low = 0;
  double high = length;
  for (int halving = 0; halving < 30; ++halving) {
    const double sag = (low + high) / 2;
    double along = 0;
    for (int i = 1; i < pieces; ++i) {
      const double share = 1.0 * i / pieces;
      points[i - 1] = from + share * (to - from) - Vec2{0, 4 * sag * share * (1 - share)};
      along += norm(points[i - 1] - (i > 1 ? points[i - 2] : from));
    }
    (along + norm(to - points.back()) < length ? low : high) = sag;
  }
  return points;
}

std::vector<double> masses_of(const Member& member) {
  std::vector<double> masses;
  if (member.system->bodies() == nullptr) return masses;
  const Rates still{std::vector<double>(member.system->coordinate_count())};
  for (const Loads& bob : member.system->bodies()->loads(member.start, still, 0)) masses.push_back(bob.mass);
  return masses;
}

struct BodyPainter {
  const Posed& posed;
  double unit;
  Solids& solids;
  const Style& style = posed.pendulum.style;
  const std::vector<Bob>& bobs = posed.pendulum.structure().bobs;

  [[nodiscard]] double ring(std::size_t i) const {
    return posed.ring_widths.empty() ? 0 : posed.ring_widths[i];
  }
  [[nodiscard]] Color faded(const Color& color) const { return color.faded(posed.opacity); }
  [[nodiscard]] bool is_bar(std::size_t i) const { return bobs[i].hanger == Hanger::bar && style.show_rods; }
  [[nodiscard]] bool is_ball(std::size_t i) const {
    return style.show_bobs && !is_bar(i) && bobs[i].shape == Bob::Shape::ball;
  }
  [[nodiscard]] double radius(std::size_t i) const { return posed.radius(i, unit, solids.lens); }

  void add_pin(Vec3 at, double points) const {
    solids.add(Layer::bobs, solids.depth(at),
               filled(Path().circle(solids.lens(at), points * unit * solids.magnification(at)),
                      faded(style.pivot_color)));
  }

  /// In depth, a rod that is nearer than its ball must end at the ball's surface, and not at its middle.
  [[nodiscard]] Vec3 outside_of(std::size_t ball, Vec3 center, Vec3 other) const {
    if (!is_ball(ball) || solids.depth(other) <= solids.depth(center)) return center;
    return center +
           std::min(radius(ball) / solids.lens.scale() / norm(other - center), 0.5) * (other - center);
  }

  [[nodiscard]] Path string_path(const StringPath& string, const BobPose& pose, Vec3 end) const {
    Path path;
    path.move_to(solids.lens(posed.pendulum.pivot + string.corners[0]));
    for (const Vec3 corner : std::span(string.corners).subspan(1))
      path.line_to(solids.lens(posed.pendulum.pivot + corner));
    for (const Vec3 point : hanging_loose(pose.hinge, pose.end, string.length))
      path.line_to(solids.lens(point));
    return path.line_to(solids.lens(end));
  }

  void add_hanger(std::size_t i) const {
    const Bob& bob = bobs[i];
    const BobPose& pose = posed.poses[i];
    const Vec3 from = bob.anchored || bob.hangs_from == 0
                          ? pose.hinge
                          : outside_of(bob.hangs_from - 1, pose.hinge, pose.end);
    const Vec3 to = outside_of(i, pose.end, pose.hinge);
    const double width = (hanger_width(posed.pendulum, bob) + (is_bar(i) ? 2 * ring(i) : 0)) * unit;
    const bool has_own_color = !style.rod_color || (is_bar(i) && !posed.pendulum.has_only_bars());
    const Color color = faded(has_own_color ? posed.colors[i] : *style.rod_color);
    // What a cart hangs by ends behind it.
    Item& item =
        solids.add_line(bob.shape == Bob::Shape::cart ? Layer::trails : Layer::rods, from, to, width, color);
    if (bob.hanger == Hanger::coil)
      std::get<Figure>(item.shape).path = shared(coil(solids.lens(from), solids.lens(to), coil_turns,
                                                      coil_radius * unit * solids.magnification(to)));
    if (posed.string) std::get<Figure>(item.shape).path = shared(string_path(posed.string.value(), pose, to));
    // A rod that only holds a bob is not a light.
    if (is_bar(i) || !style.rod_color) item.glow = style.glow / 2;
  }

  void add_ball(std::size_t i) const {
    const Vec3 place = posed.poses[i].place;
    const Point center = solids.lens(place);
    const double pixels = radius(i) * solids.magnification(place);
    const Color color = faded(posed.colors[i]);
    solids
        .add(Layer::bobs, solids.depth(place),
             style.shading > 0 ? Item{Ball{center, pixels, style.shading}, color}
                               : filled(Path().circle(center, pixels), color))
        .glow = style.glow;
  }

  void add_cart(std::size_t i) const {
    const BobPose& pose = posed.poses[i];
    const double size = radius(i) / solids.lens.scale();
    const auto [sin, cos] = sin_cos(pose.angle);
    const Vec3 along = size * Vec2{cos, sin};
    const Vec3 up = size * Vec2{-sin, cos};
    const double facing =
        solids.lens.projection.ray_through(solids.lens.projection(pose.place)).direction.z < 0 ? 1 : -1;
    const Vec3 near_side({}, facing * size * cart_half_depth);
    // What stands on it must not be hidden in it.
    const double depth =
        solids.depth(pose.place) - (solids.lens.projection.is_front() ? 0 : size * cart_half_length);
    constexpr double corner = 0.7;
    constexpr int steps = 6;
    const std::vector<Vec3> rounding = circle_points({}, corner * along, corner * up, 4 * steps);
    std::vector<Vec3> side;
    for (int quarter = 0; quarter < 4; ++quarter) {
      const Vec3 center = pose.place + near_side +
                          (quarter % 3 == 0 ? 1 : -1) * (cart_half_length - corner) * along +
                          (quarter < 2 ? 1 : -1) * (cart_half_height - corner) * up;
      for (int step = 0; step <= steps; ++step)
        side.push_back(center + rounding[(quarter * steps + step) % rounding.size()]);
    }
    const auto add_wheels = [&](Vec3 offset) {
      for (const double end : {-0.58, 0.58}) {
        const Vec3 axle = pose.place + offset + end * cart_half_length * along - cart_half_height * up;
        solids.add_prism(Layer::carts, depth,
                         circle_points(axle, wheel_radius * along, wheel_radius * up, 32), 0.25 * offset,
                         faded(style.pivot_color));
        solids.add(Layer::carts, depth,
                   filled(solids.polygon(circle_points(axle + 0.25 * offset, 0.4 * along, 0.4 * up, 16)),
                          faded(posed.colors[i])));
      }
    };
    if (!solids.lens.projection.is_front()) add_wheels(-1 * near_side);
    solids.add_prism(Layer::carts, depth, side, -2 * near_side, faded(posed.colors[i]));
    add_wheels(near_side);
  }

  void add_bob(std::size_t i) const {
    const Bob& bob = bobs[i];
    const bool is_hung = style.show_rods && style.rod_width > 0 && bob.hanger != Hanger::none;
    if (is_hung) add_hanger(i);
    const bool is_on_cart =
        !bob.anchored && bob.hangs_from > 0 && bobs[bob.hangs_from - 1].shape == Bob::Shape::cart;
    if (is_bar(i)) {
      // A bar has no ball, only the pin that it turns on.
      if (style.show_bobs) add_pin(posed.poses[i].hinge, hanger_width(posed.pendulum, bob) / 4);
    } else if (is_hung && (is_on_cart || (bob.anchored && style.show_pivot))) {
      add_pin(posed.poses[i].hinge, style.pivot_radius / 2);
    }
    if (is_ball(i)) add_ball(i);
    if (style.show_bobs && bob.shape == Bob::Shape::cart) add_cart(i);
  }
};

}  // namespace

std::vector<BobPose> poses_about(Vec2 pivot, std::vector<BobPose> poses) {
  for (BobPose& pose : poses) pose = {pivot + pose.hinge, pivot + pose.place, pivot + pose.end, pose.angle};
  return poses;
}

void add_bodies(const Posed& posed, double unit, Solids& solids) {
  const BodyPainter painter{posed, unit, solids};
  for (std::size_t i = 0; i < posed.poses.size(); ++i) painter.add_bob(i);
}

double bob_extent(const Style& style, const Bob& bob) {
  return style.bob_radius * bob.size * (bob.shape == Bob::Shape::cart ? cart_half_length : 1);
}

double cart_clearance(const Style& style, const Bob& bob) {
  return style.bob_radius * bob.size * (cart_half_height + wheel_radius);
}

double hanger_width(const Pendulum& pendulum, const Bob& bob) {
  const double width = pendulum.style.rod_width;
  if (bob.hanger == Hanger::bar) return width * bob.size * (pendulum.has_only_bars() ? 1 : 3.5);
  return bob.hanger == Hanger::string ? width / 2 : width;
}

double Posed::radius(std::size_t bob, double unit, const Lens& lens) const {
  if (pendulum.tip_radius && bob + 1 == poses.size()) return *pendulum.tip_radius * lens.scale();
  return (pendulum.style.bob_radius * pendulum.structure().bobs[bob].size * (sizes.empty() ? 1 : sizes[bob]) +
          (ring_widths.empty() ? 0 : ring_widths[bob])) *
         unit;
}

double heaviest_bob(const Scene& scene) {
  double heaviest = 0;
  for (const Pendulum& pendulum : scene.pendulums) {
    for (std::size_t m = 0; pendulum.visible && pendulum.style.size_by_mass && m < pendulum.members.size();
         ++m) {
      for (const double mass : masses_of(pendulum.members[m])) heaviest = std::max(heaviest, mass);
    }
  }
  return heaviest;
}

std::vector<double> sizes_by_mass(const Scene& scene, MemberId id, double heaviest) {
  std::vector<double> sizes =
      scene.pendulums[id.pendulum].style.size_by_mass ? masses_of(scene.member(id)) : std::vector<double>();
  // One that is only drawn stays in sight.
  for (double& size : sizes) size = size > 0 ? std::cbrt(size / heaviest) : 0.5;
  return sizes;
}

}  // namespace pendula
