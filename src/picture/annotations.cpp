// Angle arcs, length and mass labels, and velocity arrows.
#include <fmt/core.h>

#include <numbers>

#include "picture/elements.hpp"
#include "picture/quantities.hpp"

namespace pendula {
namespace {

using Kind = Annotation::Kind;
using std::numbers::pi;

Point direction(double theta) { return {std::sin(theta), std::cos(theta)}; }

std::string default_label(const Annotation& annotation, const Chain& chain) {
  const std::string number = chain.links() > 1 ? subscript(annotation.link) : "";
  switch (annotation.kind) {
    case Kind::angle: return "𝜃" + number;
    case Kind::length: return fmt::format("𝐿{} = {:.3g} m", number, chain.lengths[annotation.link]);
    case Kind::mass: return fmt::format("𝑚{} = {:.3g} kg", number, chain.masses[annotation.link]);
    case Kind::velocity: break;
  }
  return "";
}

struct Annotator {
  const Annotation& annotation;
  const Pendulum& pendulum;
  const Trajectory& trajectory;
  Viewport viewport;
  Schedule schedule;
  Lettering label;
  double unit;
  /// An arrow is as long as the way that the bob would go in this time.
  double arrow_seconds;

  /// The offset that puts the label just clear of `from`, in the direction `out`.
  [[nodiscard]] Point beside(Point from, Point out, double gap) const {
    const Box box = label.line_box();
    return aligned(label,
                   from + (gap + (std::abs(out.x) * box.width() + std::abs(out.y) * box.height()) / 2) * out,
                   middle);
  }

  void operator()(const Moment& moment, DisplayList& list) const {
    Presence presence = schedule.at(moment.time);
    if (!presence.visible()) return;
    const Transform view = viewport.at(moment.time, moment.sim_time);
    const Chain& chain = trajectory.chain();
    const State state = trajectory.state_at(moment.sim_time);
    const std::vector<Vec2> places = joints(chain, state.theta, moment.sim_time);
    const Point hinge = view(flat(pendulum.pivot + places[annotation.link]));
    const Point bob = view(flat(pendulum.pivot + places[annotation.link + 1]));
    const double theta = std::remainder(state.theta[annotation.link], 2 * pi);
    // Labels keep to the side of the link that is away from its arc at the start.
    const bool leftward = std::sin(trajectory.angles_at(0)[annotation.link]) < 0;
    const Point outside = direction(theta + (leftward ? -pi : pi) / 2);
    const Color color = annotation.color.faded(presence.opacity * presence.written);
    const Box& clip = viewport.clip();
    Point offset;
    if (annotation.kind == Kind::angle) {
      const double radius = std::min(0.36 * length(bob - hinge), 90 * unit);
      list.push_back(
          stroked(Path().dashes(hinge + Point{0, 18 * unit}, hinge + Point{0, 1.7 * radius}, 9 * unit),
                  2 * unit, color.faded(0.6), clip));
      list.push_back(stroked(Path().arc(hinge, radius, pi / 2, pi / 2 - theta), 3 * unit, color, clip));
      offset = beside(hinge, direction(theta / 2), radius + 8 * unit);
      // In a narrow angle the label would lie on the rod.
      presence.opacity *=
          smoothstep((std::abs(theta) * (radius + label.size) / label.ink.width() - 0.7) / 0.6);
    } else if (annotation.kind == Kind::length) {
      offset = beside(between(hinge, bob, 0.5), outside, (pendulum.style.rod_width / 2 + 8) * unit);
    } else if (annotation.kind == Kind::mass) {
      const bool last = annotation.link + 1 == chain.links();
      offset = chain.kind == LinkKind::rod
                   ? beside(between(hinge, bob, 0.5), -1 * outside, (pendulum.style.rod_width / 2 + 8) * unit)
                   : beside(bob, last ? direction(theta) : outside, (pendulum.style.bob_radius + 8) * unit);
    } else {
      const Point arrow = arrow_seconds * view.scale *
                          flat(joint_velocities(chain, state, moment.sim_time)[annotation.link + 1]);
      const double size = length(arrow);
      if (size < 1e-6) return;
      const Point along = (1 / size) * arrow;
      const double head = std::min(22 * unit, size / 2);
      const Point neck = bob + (size - head) * along;
      const Point wing = 0.42 * head * Point{-along.y, along.x};
      list.push_back(stroked(Path().segment(bob, neck), std::min(4 * unit, head / 2), color, clip));
      list.push_back(
          filled(Path().segment(neck + wing, bob + arrow).line_to(neck - wing).close(), color, clip));
      offset = beside(bob + arrow, along, 6 * unit);
      presence.opacity *= smoothstep(size / (30 * unit));
    }
    write(list, label, offset, annotation.color, presence, clip);
  }
};

}  // namespace

Element annotation_element(const Studio& studio, const Annotation& annotation, const Viewport& viewport) {
  const Trajectory& trajectory = studio.motion[annotation.of];
  const Chain& chain = trajectory.chain();
  double arrow_seconds = 0;
  if (annotation.kind == Kind::velocity) {
    // All the arrows of a pendulum share a scale, at which the longest is a good part of its reach.
    const auto fastest = [&](double time) {
      double speed = 1e-9;
      for (const Vec2 velocity : joint_velocities(chain, trajectory.state_at(time), time))
        speed = std::max(speed, norm(velocity));
      return speed;
    };
    arrow_seconds = 0.45 * chain.reach() / extent_of(fastest, 0, studio.motion.end()).high;
  }
  const Text label = annotation.label.empty() ? Text{default_label(annotation, chain)} : annotation.label;
  return Annotator{annotation,
                   studio.scene.pendulums[annotation.of.pendulum],
                   trajectory,
                   viewport,
                   studio.schedule(annotation.timing),
                   studio.letter(label, annotation.size),
                   studio.unit,
                   arrow_seconds};
}

}  // namespace pendula
