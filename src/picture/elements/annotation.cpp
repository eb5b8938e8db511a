// Angle arcs, length and mass labels, and arrows.
#include <fmt/format.h>

#include <array>
#include <numbers>
#include <optional>

#include "elements/annotation.hpp"
#include "picture/elements/arrows.hpp"
#include "picture/elements/scale_bars.hpp"
#include "picture/labels/label_plan.hpp"
#include "picture/quantities.hpp"
#include "picture/stage/bodies.hpp"
#include "picture/stage/panel_parts.hpp"

namespace pendula {
namespace {

using std::numbers::pi;

std::string default_label(const Annotation& annotation, std::size_t link, const Instant& start,
                          const Language& language) {
  const BobPose pose = start.poses()[link];
  const std::string number = start.system.bob_count() > 1 ? subscript(link) : "";
  const auto amount = [&](double value, std::string_view unit) {
    return language.number(fmt::format("{:.3g}", value)) + " " + language.unit(unit);
  };
  switch (annotation.kind) {
    case Annotation::Kind::length:
      return fmt::format(
          "𝐿{} = {}", number,
          amount(start.system.rigid_links() != nullptr ? start.system.rigid_links()->length(link)
                                                       : norm(pose.end - pose.hinge),
                 "m"));
    case Annotation::Kind::mass:
      return fmt::format("𝑚{} = {}", number, amount(start.loads()[link].mass, "kg"));
    default: return "";
  }
}

/// What an angle's arc is measured from, counter-clockwise from straight down, and the symbol of the
/// coordinate that it shows.
struct AngleMeaning {
  double zero = 0;
  std::string symbol;
};

/// A typed pendulum's angle may count from upright, or from the level. With no such coordinate, it has no
/// symbol.
AngleMeaning meaning_of_angle(const Trajectory& trajectory, std::size_t link) {
  const System& system = trajectory.system();
  if (!system.structure().state[0].is_made_up)
    return {0, "𝜃" + (system.bob_count() > 1 ? subscript(link) : "")};
  for (std::size_t i = 0; i < system.coordinate_count(); ++i) {
    for (const double way : {1, -1}) {
      const auto zero_at = [&](double spread) {
        State state = trajectory.state_at(0);
        for (std::size_t k = 0; k < system.coordinate_count(); ++k)
          state[k] += spread * static_cast<double>(k + 1);
        return hanging_angle({system, state, 0}, link) - way * state[i];
      };
      if (std::abs(std::remainder(zero_at(0.01) - zero_at(0.03), 2 * pi)) < 1e-9)
        return {zero_at(0.01), system.structure().state[i].symbol};
    }
  }
  return {};
}

/// An annotation at one moment, before its label makes way for any other.
struct Placing {
  DisplayList marks;
  /// The point of the pendulum that the label is about.
  Point subject;
  Point offset;
  Presence presence;
  int side = 0;
};

struct Annotator {
  const Element& element;
  const Annotation& annotation;
  std::size_t link;
  const Pendulum& pendulum;
  const Trajectory& trajectory;
  Viewport viewport;
  Box bounds;
  Schedule schedule;
  /// Those of its pendulum and its panel.
  std::array<Schedule, 2> hosts;
  Lettering label;
  double unit;
  std::optional<Arrow> arrow;
  /// 0 for a label at its arrow's tip.
  int label_side;
  /// From this video time on, an angle stays too narrow to hold its label.
  double narrow_from = INFINITY;
  /// See AngleMeaning. Its angles count from there.
  double zero = 0;

  [[nodiscard]] Point direction(double theta) const {
    return {std::sin(zero + theta), std::cos(zero + theta)};
  }

  [[nodiscard]] bool starts_on_left() const {
    return std::sin(hanging_angle({trajectory, 0}, link) - zero) < 0;
  }

  [[nodiscard]] double arc_radius(Point hinge, Point bob) const {
    return std::min(0.36 * length(bob - hinge), 90 * unit);
  }
  /// How many times the label fits across an angle.
  [[nodiscard]] double room_in(double theta, double radius) const {
    return std::abs(theta) * (radius + label.size) / label.ink.width();
  }

  /// The offset that puts the label just clear of `from`, in the direction `out`.
  [[nodiscard]] Point beside(Point from, Point out, double gap) const {
    const Box box = label.line_box();
    return aligned(label,
                   from + (gap + (std::abs(out.x) * box.width() + std::abs(out.y) * box.height()) / 2) * out,
                   middle);
  }

  void add_arrow(const ArrowPose& pose, const Lens& view, Color color, Placing& placing) const {
    const Point from = placing.subject = view(pendulum.pivot + pose.from);
    const auto seen = [&](Vec3 vector) { return view(pendulum.pivot + pose.from + vector) - from; };
    const Point whole = seen(pose.vector);
    const double size = length(whole);
    if (size < 1e-6) {
      placing = {.presence = {0, 0}};
      return;
    }
    const Box& clip = viewport.clip();
    // A component that is all but the whole would only hide it.
    const double apart = pose.whole ? smoothstep(length(seen(*pose.whole) - whole) / (40 * unit)) : 1;
    if (pose.whole) {
      color = color.faded(0.65 * apart);
      placing.marks.push_back(stroked(Path().dashes(from + whole, from + seen(*pose.whole), 6 * unit),
                                      1.5 * unit, color.faded(0.7 * smoothstep(size / (30 * unit))), clip));
    }
    const double weight = pose.whole ? 0.8 : annotation.is_force() ? 1.5 : 1;
    const Point along = (1 / size) * whole;
    const double head = std::min(22 * std::sqrt(weight) * unit, size / 2);
    const Point neck = from + (size - head) * along;
    const Point wing = 0.42 * head * Point{-along.y, along.x};
    placing.marks.push_back(
        stroked(Path().segment(from, neck), std::min(4 * weight * unit, head / 2), color, clip));
    placing.marks.push_back(
        filled(Path().segment(neck + wing, from + whole).line_to(neck - wing).close(), color, clip));
    const double side = pose.whole ? 0 : (starts_on_left() ? -1 : 1) * label_side;
    placing.offset = side != 0 ? beside(neck, side * Point{-along.y, along.x}, 20 * unit)
                               : beside(from + whole, along, 6 * unit);
    placing.presence.opacity *= apart * smoothstep(size / (30 * unit));
  }

  [[nodiscard]] Placing placing(const Moment& moment) const {
    Placing placing{.presence = schedule.at(moment)};
    for (const Schedule& host : hosts) placing.presence.opacity *= host.at(moment).level();
    if (!placing.presence.visible() && annotation.kind != Annotation::Kind::angle) return placing;
    auto& [list, subject, offset, presence, side] = placing;
    const Lens view = viewport.at(moment.time, moment.sim_time);
    const Instant now(trajectory, moment.sim_time);
    const BobPose pose = now.poses()[link];
    const Bob& hung = now.system.structure().bobs[link];
    const Point hinge = view(pendulum.pivot + pose.hinge);
    const Point bob = view(pendulum.pivot + pose.end);
    const double turned = (view.projection.is_front() ? hanging_angle(now, link)
                                                      : std::atan2(bob.x - hinge.x, bob.y - hinge.y)) -
                          zero;
    const double theta = std::remainder(turned, 2 * pi);
    // Labels keep to the side of the link that is away from its arc at the start.
    const bool leftward = starts_on_left();
    const Point outside = direction(theta + (leftward ? -pi : pi) / 2);
    const Color color = annotation.color.faded(presence.level());
    const Box& clip = viewport.clip();
    subject = bob;
    if (annotation.kind == Annotation::Kind::angle) {
      // Over the top, the arc and its label change sides.
      side = static_cast<int>(std::fmod(std::round((turned - theta) / (2 * pi)), 1e6));
      if (!presence.visible()) return placing;
      subject = hinge;
      const double radius = arc_radius(hinge, bob);
      list.push_back(stroked(
          Path().dashes(hinge + 18 * unit * direction(0), hinge + 1.7 * radius * direction(0), 9 * unit),
          2 * unit, color.faded(0.6), clip));
      list.push_back(
          stroked(Path().arc(hinge, radius, pi / 2 - zero, pi / 2 - zero - theta), 3 * unit, color, clip));
      if (moment.time < narrow_from) {
        offset = beside(hinge, direction(theta / 2), radius + 8 * unit);
        // In a narrow angle the label would lie on the rod.
        presence.opacity *= smoothstep((room_in(theta, radius) - 0.7) / 0.6);
      } else {
        // It stands beside the arc, and the rod pushes it out when that swings to its side.
        const double way = leftward ? 1 : -1;
        const double edge = way * std::max(way * theta, 0.0);
        offset = beside(hinge + radius * direction(edge), direction(edge + way * pi / 2),
                        (hanger_width(pendulum, hung) / 2 + 8) * unit);
        side += 1 << 20;
      }
    } else if (annotation.kind == Annotation::Kind::length) {
      subject = between(hinge, bob, 0.5);
      offset = beside(subject, outside, (hanger_width(pendulum, hung) / 2 + 8) * unit);
    } else if (annotation.kind == Annotation::Kind::mass) {
      const bool last = link + 1 == now.system.bob_count();
      const bool is_bar = hung.hanger == Bob::Hanger::bar;
      if (is_bar) subject = between(hinge, bob, 0.5);
      offset = is_bar ? beside(subject, -1 * outside, (hanger_width(pendulum, hung) / 2 + 8) * unit)
                      : beside(bob, last ? direction(theta) : outside,
                               (bob_extent(pendulum.style, hung) + 8) * unit);
    } else {
      add_arrow(arrow.value().at(moment.sim_time), view, color, placing);
    }
    // A label stays whole in its panel, and goes once what it is about has left.
    offset = offset + label.ink.moved(offset).way_into(bounds);
    presence.opacity *= 1 - smoothstep(length(subject - bounds.nearest_to(subject)) / (60 * unit));
    return placing;
  }
};

/// A tension lies along its link, and a net force along its acceleration, so their labels go beside them.
int label_side_of(const Annotation& annotation, const Scene& scene) {
  using Which = Annotation::Kind;
  const auto has = [&](Annotation::Kind kind) {
    return std::ranges::any_of(scene.all<Annotation>(), [&](const auto& other) {
      return other.value.kind == kind && other.value.of == annotation.of;
    });
  };
  return annotation.kind == Which::tension ||
                 (annotation.kind == Which::net_force && has(Which::acceleration))
             ? 1
         : annotation.kind == Which::acceleration && has(Which::net_force) ? -1
                                                                           : 0;
}

/// See Annotator::narrow_from. An angle that is only passing through zero at the end does not count.
double start_of_narrow_swings(const Annotator& annotator, const Scene& scene) {
  const Trajectory& trajectory = annotator.trajectory;
  const double end = scene.timeline.sim_time(scene.duration);
  const double swing = 2 * pi / typical_rate(trajectory.system(), trajectory.state_at(0));
  for (auto look = static_cast<std::int64_t>(60 * scene.duration); look >= 0; --look) {
    const double time = static_cast<double>(look) / 60;
    const double sim_time = scene.timeline.sim_time(time);
    const Lens view = annotator.viewport.at(time, sim_time);
    const BobPose pose = Instant(trajectory, sim_time).poses()[annotator.link];
    const double radius = annotator.arc_radius(view(annotator.pendulum.pivot + pose.hinge),
                                               view(annotator.pendulum.pivot + pose.end));
    const double theta =
        std::remainder(hanging_angle({trajectory, sim_time}, annotator.link) - annotator.zero, 2 * pi);
    if (annotator.room_in(theta, radius) > 1.8) return std::abs(end - sim_time) > swing ? time : INFINITY;
  }
  return 0;
}

Annotator annotator_for(PictureBuilder& builder, const Instance<Annotation>& instance, MemberId of,
                        std::size_t link, const PanelView& view, const std::optional<Arrow>& arrow) {
  const Annotation& annotation = instance.value;
  const Viewport& viewport = view.viewport;
  const Box bounds = viewport.clip().within(view.placed ? builder.frame() : builder.safe_area());
  const Trajectory& trajectory = builder.motion[of];

  const bool is_angle = annotation.kind == Annotation::Kind::angle;
  const AngleMeaning angle = is_angle ? meaning_of_angle(trajectory, link) : AngleMeaning();
  const Text label = arrow ? arrow->label
                     : annotation.label.empty()
                         ? Text{.source = is_angle ? angle.symbol
                                                   : default_label(annotation, link, {trajectory, 0},
                                                                   builder.scene.language),
                                .style = annotation.label.style}
                         : annotation.label;
  Annotator annotator{instance.element,
                      annotation,
                      link,
                      builder.scene.pendulums[annotation.of.pendulum],
                      trajectory,
                      viewport,
                      bounds,
                      builder.schedule(instance.element),
                      {builder.member_schedule(of), view.schedule},
                      builder.letter(label, annotation.size, bounds.width(), bounds.height()),
                      builder.unit,
                      arrow,
                      label_side_of(annotation, builder.scene)};
  annotator.zero = angle.zero;
  if (is_angle) annotator.narrow_from = start_of_narrow_swings(annotator, builder.scene);
  return annotator;
}

/// Boxes along a line, as far as it can matter.
void add_line(Point from, Point to, double width, double unit, std::vector<Box>& boxes) {
  const int pieces = static_cast<int>(std::clamp(length(to - from) / (16 * unit), 1.0, 64.0));
  for (int i = 0; i <= pieces; ++i) {
    const Point at = between(from, to, 1.0 * i / pieces);
    boxes.push_back(Box{at.x, at.y, at.x, at.y}.grown(width / 2 + 2 * unit));
  }
}

LabelScene label_scene(PictureBuilder& builder, const Panel& panel, const std::vector<Annotator>& annotators,
                       double time) {
  const Moment moment{time, builder.scene.timeline.sim_time(time), builder.context};
  LabelScene scene{.last_cut = last_cut(builder.scene, time)};
  for (const Annotator& annotator : annotators) {
    const Placing placing = annotator.placing(moment);
    const bool shown = placing.presence.visible() && !annotator.label.glyphs.empty();
    scene.labels.push_back({shown ? annotator.label.ink.moved(placing.offset) : Box{}, placing.side});
    for (const Item& mark : placing.marks) {
      const std::vector<Point>& points = std::get<Figure>(mark.shape).path->points();
      for (std::size_t i = 1; i < points.size(); ++i)
        add_line(points[i - 1], points[i], 0, builder.unit, scene.marks);
    }
  }
  scene.words = builder.text_boxes(moment);
  const Lens view = annotators[0].viewport.at(time, moment.sim_time);
  for (const std::size_t index : panel.pendulums) {
    const Pendulum& pendulum = builder.scene.pendulums[index];
    const Instant now(builder.motion[builder.scene.shown_member({index}, time)], moment.sim_time);
    for (std::size_t i = 0; const BobPose& pose : poses_about(pendulum.pivot, now.poses())) {
      const Bob& hung = pendulum.structure().bobs[i++];
      const Point bob = view(pose.end);
      if (hung.hanger != Bob::Hanger::none)
        add_line(view(pose.hinge), bob, hanger_width(pendulum, hung) * builder.unit, builder.unit,
                 scene.marks);
      if (pendulum.style.show_bobs && hung.shape != Bob::Shape::none)
        scene.bobs.push_back(
            Box{bob.x, bob.y, bob.x, bob.y}.grown(pendulum.style.bob_radius * hung.size * builder.unit));
    }
  }
  return scene;
}

void add_to_panel(const std::vector<Instance<Annotation>>& annotations, const PanelView& view,
                  PictureBuilder& builder) {
  std::vector<Annotator> annotators;
  // An angle's label means little away from its arc, so those have the first choice of place.
  for (const bool angles : {true, false}) {
    for (const Instance<Annotation>& instance : annotations) {
      const Annotation& annotation = instance.value;
      if ((annotation.kind == Annotation::Kind::angle) != angles ||
          std::ranges::count(view.panel->pendulums, annotation.of.pendulum) == 0)
        continue;
      for (const auto& [of, link] : annotation.subjects(builder.scene)) {
        if (!annotation.is_arrow()) {
          annotators.push_back(annotator_for(builder, instance, of, link, view, {}));
          continue;
        }
        for (const Arrow& arrow :
             arrows_of(annotation, builder.motion, of, link, arrow_scale(annotation, builder)))
          annotators.push_back(annotator_for(builder, instance, of, link, view, arrow));
      }
    }
  }
  if (annotators.empty()) return;
  const std::vector<Box> bars = add_scale_bars(annotations, view, annotators[0].bounds, builder);
  const auto plan = std::make_shared<const LabelPlan>(
      [&](double time) {
        LabelScene scene = label_scene(builder, *view.panel, annotators, time);
        scene.words.insert(scene.words.end(), bars.begin(), bars.end());
        return scene;
      },
      builder.scene.duration, annotators[0].bounds, builder.unit, builder.context,
      builder.motion.options().drawn_until);
  for (std::size_t i = 0; i < annotators.size(); ++i) {
    const Annotator& annotator = annotators[i];
    if (plan->crowded_out(i)) {
      builder.warn(annotator.element.where, "a label of this annotation is hidden at times, for want of room",
                   "give it a smaller 'size', or show fewer at once");
    }
    builder.add(annotator.element, view.depth, [annotator](const Moment& moment, DisplayList& list) {
      add_faded(list, annotator.placing(moment).marks, 1);
    });
    builder.add(annotator.element, {view.depth.tier, view.depth.order + 0.5},
                [annotator, plan, i](const Moment& moment, DisplayList& list) {
                  Placing placing = annotator.placing(moment);
                  const auto [shift, opacity] = plan->at(i, moment.time);
                  placing.presence.opacity *= opacity;
                  const Point offset = placing.offset + shift;
                  write(list, annotator.label,
                        offset + annotator.label.ink.moved(offset).way_into(annotator.bounds),
                        annotator.annotation.color, placing.presence, annotator.viewport.clip());
                });
  }
}

}  // namespace

PictureBuilder::Finish prepare(const std::vector<Instance<Annotation>>& annotations,
                               PictureBuilder& builder) {
  return [annotations, &builder] {
    for (const PanelView& view : builder.published<PanelView>()) add_to_panel(annotations, view, builder);
  };
}

}  // namespace pendula
