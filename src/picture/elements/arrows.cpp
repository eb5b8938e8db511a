#include "picture/elements/arrows.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <utility>
#include "base/fingerprint.hpp"
#include "base/text.hpp"
#include "cache/cached_function.hpp"
#include "physics/instant.hpp"
#include "picture/quantities.hpp"
#include "picture/stage/viewport.hpp"

namespace pendula {
namespace {

using ArrowKind = Annotation::Kind;

Vec3 outward(const Instant& now, std::size_t link) {
  if (now.system.structure().has_depth) {
    const BobPose pose = now.poses()[link];
    return 1 / std::max(norm(pose.place - pose.hinge), 1e-300) * (pose.place - pose.hinge);
  }
  const double theta = hanging_angle(now, link);
  return Vec2{std::sin(theta), -std::cos(theta)};
}

/// In SI units. With `from_below`, it is the pull of the next link on this one's end.
ArrowPose physical_arrow(ArrowKind kind, const Instant& now, std::size_t link, bool from_below) {
  const std::vector<Vec3> places = now.points();
  const Vec3 end = places[link + 1];
  if (kind == ArrowKind::velocity) return {end, now.velocities()[link + 1]};
  const std::vector<Loads> all = now.loads();
  const Loads& own = all[link];
  if (from_below) return {end, all[link + 1].tension * outward(now, link + 1)};
  if (kind == ArrowKind::tension)
    return {now.system.structure().bobs[link].hanger == Bob::Hanger::bar ? places[link] : end,
            -own.tension * outward(now, link)};
  return {own.center, kind == ArrowKind::acceleration ? own.acceleration
                      : kind == ArrowKind::weight     ? own.weight
                      : kind == ArrowKind::drag       ? own.drag
                                                      : own.mass * own.acceleration};
}

std::vector<Signal> signals_of(const Annotation& annotation, const Motion& motion, MemberId id) {
  std::vector<Signal> parts;
  parts.reserve(annotation.parts.size());
  for (const Quantity& part : annotation.parts) parts.push_back(motion.signal(part, {id, id}));
  return parts;
}

/// One that is not finite is not drawn.
Vec3 finite_vector_at(const std::vector<Signal>& parts, double time) {
  const Vec3 vector = vector_at(parts, time);
  return std::isfinite(dot(vector, vector)) ? vector : Vec3();
}

std::string usual_symbol(ArrowKind kind, std::size_t link, std::size_t links) {
  const std::string number = links > 1 ? subscript(link) : "";
  if (kind == ArrowKind::weight) return "𝑚" + number + "𝑔";
  return (kind == ArrowKind::velocity       ? "𝑣"
          : kind == ArrowKind::acceleration ? "𝑎"
          : kind == ArrowKind::tension      ? "𝑇"
          : kind == ArrowKind::drag         ? "𝐷"
                                            : "𝐹") +
         number;
}

/// The label of the component along or across the link, or across or up the frame.
Text component_label(const Annotation& annotation, Text whole, std::size_t link, std::size_t links,
                     std::size_t part) {
  const std::size_t which = part + (annotation.components == Annotation::Components::xy ? 2 : 0);
  if (annotation.label.empty() && annotation.kind == ArrowKind::weight && which < 2) {
    whole.source += (which == 0 ? " cos 𝜃" : " sin 𝜃") + (links > 1 ? subscript(link) : "");
    return whole;
  }
  if (whole.form == Text::Form::tex) {
    whole.source = "{" + whole.source + "}_" + std::array{"\\parallel", "\\perp", "x", "y"}[which];
    return whole;
  }
  if (std::exchange(whole.form, Text::Form::markup) == Text::Form::plain)
    whole.source = replaced(replaced(whole.source, "&", "&amp;"), "<", "&lt;");
  whole.source += std::string("<sub>") + std::array{"∥", "⊥", "𝑥", "𝑦"}[which] + "</sub>";
  return whole;
}

/// The longest of a pendulum's arrows of one kind, in SI units.
double find_longest_arrow(const Context& /*context*/, ArrowKind kind, const Cached<Trajectory>& motion,
                          const std::vector<Signal>& parts, double end) {
  const Trajectory& trajectory = *motion;
  const auto longest = [&](double time) {
    const Instant now(trajectory, time);
    double most = 1e-9;
    if (!parts.empty()) return std::max(most, norm(finite_vector_at(parts, time)));
    for (std::size_t link = 0; link < trajectory.system().bob_count(); ++link)
      most = std::max(most, norm(physical_arrow(kind, now, link, false).vector));
    return most;
  };
  return extent_of(longest, 0, end).high;
}
constexpr CachedFunction longest_arrow{"longest arrow", keep::on_disk_if_slow, find_longest_arrow};

}  // namespace

double hanging_angle(const Instant& now, std::size_t bob) {
  if (const RigidLinks* rigid = now.system.rigid_links()) return rigid->angle(bob, now.coordinates());
  const BobPose pose = now.poses()[bob];
  const Vec3 way = pose.end - pose.hinge;
  return std::atan2(way.x, -way.y);
}

double arrow_scale(const Annotation& annotation, const PictureBuilder& builder) {
  // The longest is a good part of its pendulum's reach.
  const auto own_scale = [&](const Annotation& one, double share) {
    const std::vector<MemberId> ids = builder.scene.members_for(one.of);
    std::vector<decltype(longest_arrow)::Call> calls;
    calls.reserve(ids.size());
    for (const MemberId id : ids)
      calls.emplace_back(one.kind, builder.motion.trajectory(id), signals_of(one, builder.motion, id),
                         builder.motion.end());
    const auto longest = longest_arrow.each(builder.context, "finding ranges", calls);
    double most = 0;
    for (std::size_t i = 0; i < ids.size(); ++i)
      most = std::max(most, *longest[i] / (share * builder.scene.member(ids[i]).system->reach()));
    return most;
  };
  if (!annotation.has_scale_bar()) return annotation.scale ? *annotation.scale : own_scale(annotation, 0.45);
  double scale = 0;
  for (const auto& [element, other] : builder.scene.all<Annotation>()) {
    if (!other.has_scale_bar() || other.is_force() != annotation.is_force()) continue;
    if (other.scale) return *other.scale;
    scale = std::max(scale, own_scale(other, 0.7));
  }
  return scale;
}

std::vector<Arrow> arrows_of(const Annotation& annotation, const Motion& motion, MemberId id,
                             std::size_t link, double scale) {
  const Trajectory& trajectory = motion[id];
  const std::size_t links = trajectory.system().bob_count();
  const auto label_of = [&](std::size_t index) {
    return annotation.label.empty()
               ? Text{.source = usual_symbol(annotation.kind, index, links), .style = annotation.label.style}
               : annotation.label;
  };
  const auto pose = [&trajectory, kind = annotation.kind, link, scale,
                     parts = signals_of(annotation, motion, id)](bool from_below) {
    return [=, &trajectory](double time) {
      const ArrowPose arrow =
          parts.empty() ? physical_arrow(kind, {trajectory, time}, link, from_below)
                        : ArrowPose{trajectory.points_at(time)[link + 1], finite_vector_at(parts, time)};
      return ArrowPose{arrow.from, 1 / scale * arrow.vector};
    };
  };
  const bool bare = !annotation.has_scale_bar() && annotation.components == Annotation::Components::none;
  std::vector<Arrow> arrows{{pose(false), bare ? annotation.label : label_of(link)}};
  if (annotation.kind == ArrowKind::tension && link + 1 < links)
    arrows.push_back({pose(true), annotation.label.empty() ? label_of(link + 1) : Text{}});
  for (std::size_t part = 0; part < 2 && annotation.components != Annotation::Components::none; ++part) {
    arrows.push_back({[whole = pose(false), &trajectory, link, part,
                       own = annotation.components == Annotation::Components::link](double time) {
                        const ArrowPose arrow = whole(time);
                        const Vec3 first = own ? outward({trajectory, time}, link) : Vec2{1, 0};
                        const Vec3 along = dot(arrow.vector, first) * first;
                        const Vec3 across = own ? arrow.vector - along : Vec2{0, arrow.vector.y};
                        return ArrowPose{arrow.from, part == 0 ? along : across, arrow.vector};
                      },
                      component_label(annotation, label_of(link), link, links, part)});
  }
  return arrows;
}

StageRegion arrow_extent(const std::vector<std::size_t>& pendulums, const PictureBuilder& builder) {
  StageRegion extent;
  for (const auto& [element, annotation] : builder.scene.all<Annotation>()) {
    if (!annotation.is_arrow() || annotation.kind == ArrowKind::velocity ||
        std::ranges::count(pendulums, annotation.of.pendulum) == 0)
      continue;
    const double scale = arrow_scale(annotation, builder);
    for (const auto& [id, link] : annotation.subjects(builder.scene)) {
      for (const Arrow& arrow : arrows_of(annotation, builder.motion, id, link, scale)) {
        constexpr int looks = 1000;
        for (int i = 0; i <= looks; ++i) {
          const ArrowPose pose = arrow.at(builder.motion.end() * i / looks);
          extent.include(builder.scene.pendulums[id.pendulum].pivot + pose.from + pose.vector, false);
        }
      }
    }
  }
  return extent;
}

}  // namespace pendula
