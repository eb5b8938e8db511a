#include <fmt/format.h>

#include <algorithm>

#include "elements/stage/panel.hpp"
#include "picture/elements/arrows.hpp"
#include "picture/elements/footage.hpp"
#include "picture/instruments/fixtures.hpp"
#include "picture/stage/bodies.hpp"
#include "picture/stage/panel_parts.hpp"

namespace pendula {
namespace {

using Panels = std::vector<Instance<Panel>>;

constexpr double label_size = 38;

/// Room for bobs, lines and labels, which stick out past the joints.
double overhang(const Scene& scene, const Panel& panel) {
  double points = 0;
  for (const std::size_t index : panel.pendulums) {
    const Pendulum& pendulum = scene.pendulums[index];
    const Style& style = pendulum.style;
    points = std::max({points, style.bob_radius, style.pivot_radius, style.rod_width / 2,
                       pendulum.trail.width / 2, pendulum.margin});
    for (const Bob& bob : pendulum.structure().bobs)
      points = std::max({points, bob_extent(style, bob), hanger_width(pendulum, bob) / 2});
  }
  return (points + 10) * scene.video.unit();
}

StageSet surroundings_of(const Panel& panel, const PictureBuilder& builder) {
  const Scene& scene = builder.scene;
  StageRegion region = region_of(scene, builder.motion, panel.pendulums,
                                 panel.camera(scene).fit != Camera::Fit::reach, builder.context);
  std::vector<MovingScenery> scenery = MovingScenery::in(panel, region, builder);
  const std::optional<LaidFloor> floor = LaidFloor::under(region, builder);
  region.include(arrow_extent(panel.pendulums, builder));
  region.include(instrument_extent(panel, scene));
  if (const StageRegion filmed = footage_extent(panel, builder);
      !filmed.front.empty() && panel.camera(scene).fit == Camera::Fit::reach)
    return {filmed, std::move(scenery), floor, true};
  return {std::move(region), std::move(scenery), floor};
}

/// Panels at one scale also get one height, so that their pivots are level.
void make_level(const Panels& panels, const Scene& scene, std::vector<Framing>& framings) {
  const auto level_of = [&](std::size_t i) {
    return flat(scene.pendulums[panels[i].value.pendulums[0]].pivot).y;
  };
  Box about_pivots;
  for (std::size_t i = 0; i < panels.size(); ++i)
    about_pivots.include(framings[i].all_seen().moved({0, -level_of(i)}));
  for (std::size_t i = 0; i < panels.size(); ++i) {
    for (Framing::Aim& aim : framings[i].aims) {
      aim.seen.top = about_pivots.top + level_of(i);
      aim.seen.bottom = about_pivots.bottom + level_of(i);
    }
  }
}

/// Draws the labels, and takes the height of the tallest from the top of every box.
void add_labels(const Panels& panels, std::vector<Box>& boxes, PictureBuilder& builder) {
  std::vector<Lettering> texts;
  double height = 0;
  for (std::size_t i = 0; i < panels.size(); ++i) {
    texts.push_back(builder.letter(panels[i].value.label, label_size, boxes[i].width(),
                                   std::min(boxes[i].height() / 4, 2.5 * label_size * builder.unit)));
    if (!texts.back().glyphs.empty())
      height = std::max(height, texts.back().line_box().height() + 40 * builder.unit);
  }
  for (std::size_t i = 0; i < panels.size(); ++i) {
    const Point origin =
        aligned(texts[i], {boxes[i].center().x, boxes[i].top + height / 2 + 8 * builder.unit}, middle);
    builder.add(panels[i].element, {Depth::panels + 1},
                [text = texts[i], origin, ink = builder.scene.theme.ink,
                 schedule = builder.schedule(panels[i].element)](const Moment& moment, DisplayList& list) {
                  write(list, text, origin, ink, schedule.at(moment));
                });
    boxes[i].top += std::round(height);
  }
}

Viewport::Areas areas_of(const Instance<Panel>& panel, const Box& box, bool is_filmed,
                         const PictureBuilder& builder) {
  const Scene& scene = builder.scene;
  // With nothing else on screen, a video fills the frame.
  const auto takes_room = [](const Element& element) { return element.slot != Slot::attached; };
  if (is_filmed && std::ranges::count_if(scene.elements, takes_room) == 1 && !panel.element.placed() &&
      panel.value.label.empty())
    return {builder.frame(), builder.frame(), everywhere};
  const Box fit =
      is_filmed ? box
                : box.grown(-std::min(overhang(scene, panel.value), std::min(box.width(), box.height()) / 3));
  if (fit.empty()) {
    throw InputError(scene.video.size_where,
                     fmt::format("panel {} has no room in a frame of {}x{}", panel.element.number,
                                 scene.video.size.width, scene.video.size.height),
                     "give it a larger 'place', or the video a larger 'size'");
  }
  const auto count = [&](Slot slot) { return std::ranges::count(scene.elements, slot, &Element::slot); };
  const auto laid_out_chart = [](const Element& element) {
    return element.slot == Slot::chart && !element.placed();
  };
  if (count(Slot::panel) > 1 || panel.element.placed() || !panel.value.label.empty() ||
      std::ranges::any_of(scene.elements, laid_out_chart)) {
    // Trails that a moving view leaves behind run on to the frame's edge, if nothing is beside the panel.
    const bool spans_frame = panel.value.camera(scene).fit == Camera::Fit::fill && !panel.element.placed() &&
                             box.width() > 0.85 * builder.frame().right;
    return {box, fit,
            spans_frame ? Box{0, box.top, builder.frame().right, box.bottom}.rounded() : box.rounded()};
  }
  // Alone, a camera has the whole frame, and passes over the title as it does in Manim.
  const Box band =
      Box{0, box.top, builder.frame().right, count(Slot::foot) == 0 ? builder.frame().bottom : box.bottom}
          .rounded();
  return {builder.frame(), fit, count(Slot::foot) + count(Slot::row) > 0 ? band : everywhere};
}

void add_bobs(const Scene& scene, const Motion& motion, const PanelView& view, std::size_t index,
              const Moment& moment, Handles& handles) {
  const Pendulum& pendulum = scene.pendulums[index];
  // The first of a family stands for it.
  const MemberId id = scene.shown_member({index}, moment.time);
  const Lens lens = view.viewport.at(moment.time, moment.sim_time);
  Handles::Bobs bobs{.member = id,
                     .view = {lens.transform(flat(pendulum.pivot)), lens.scale()},
                     .stance = lens.projection.stance(),
                     .bob_radius = pendulum.tip_radius ? *pendulum.tip_radius * lens.scale()
                                                       : pendulum.style.bob_radius * scene.video.unit()};
  bobs.stance.focus = bobs.stance.focus - pendulum.pivot;
  const Instant now(motion[id], moment.sim_time);
  bobs.points.push_back(lens(pendulum.pivot + now.points()[0]));
  for (std::size_t i = 0; const BobPose& pose : poses_about(pendulum.pivot, now.poses())) {
    bobs.points.push_back(lens(pose.end));
    bobs.hinges.push_back(
        lens(pendulum.structure().bobs[i++].hanger == Bob::Hanger::none ? pose.end : pose.hinge));
  }
  handles.pendulums.push_back(std::move(bobs));
}

void add_contents(const Element& element, const PanelView& view, const StageSet& surroundings,
                  PictureBuilder& builder) {
  const Camera& camera = view.panel->camera(builder.scene);
  if (camera.shot.follow || camera.moves_by_itself() || view.viewport.pans())
    builder.parts.camera_moves = true;
  builder.add(element, view.depth,
              timed(view.schedule, pendulums_painter(builder, *view.panel, view.viewport, surroundings)));
  for (const std::size_t index : view.panel->pendulums) {
    builder.parts.handle_finders.emplace_back(
        [&scene = builder.scene, &motion = builder.motion, view, index,
         own = builder.pendulum_schedule(index)](const Moment& moment, Handles& handles) {
          if (view.schedule.at(moment).visible() && own.at(moment).visible())
            add_bobs(scene, motion, view, index, moment, handles);
        });
    double& pixel_size = builder.parts.pixel_sizes[index];
    pixel_size = std::min(pixel_size, 1 / view.viewport.largest_scale());
    if (builder.scene.pendulums[index].is_crowd()) {
      builder.add_sequential(
          element, view.depth,
          [open = crowd_painters(builder, index, view.viewport), panel = view.schedule,
           own = builder.pendulum_schedule(index)] { return timed(panel, timed(own, open())); },
          timed_identity(view.schedule, timed_identity(builder.pendulum_schedule(index),
                                                       crowd_identity(builder, index, view.viewport))));
    }
  }
  builder.publish(view);
}

}  // namespace

PictureBuilder::Finish prepare(const Panels& panels, PictureBuilder& builder) {
  std::vector<std::size_t> requests;
  std::vector<StageSet> surroundings;
  std::vector<Framing> framings;
  for (const Instance<Panel>& panel : panels) {
    surroundings.push_back(surroundings_of(panel.value, builder));
    framings.emplace_back(panel.value.camera(builder.scene), surroundings.back().region,
                          builder.scene.duration);
    const Camera& camera = panel.value.camera(builder.scene);
    const auto is_front = [](const Framing::Aim& aim) { return Projection(aim.stance).is_front(); };
    if (const auto& held = builder.motion.options().held_cameras;
        held && held->framings.size() == panels.size())
      framings.back() = held->framings[framings.size() - 1];
    else if (camera.fit == Camera::Fit::fill && camera.orbit == 0 &&
             std::ranges::all_of(framings.back().aims, is_front))
      framings.back().sideways =
          sideways_extents(builder.scene, builder.motion, panel.value.pendulums, builder.context);
    requests.push_back(builder.request_box(panel.element, framings.back().all_seen()));
  }
  return [panels, requests, surroundings, framings, &builder]() mutable {
    const Scene& scene = builder.scene;
    std::vector<Box> boxes(panels.size());
    std::ranges::transform(requests, boxes.begin(),
                           [&](std::size_t request) { return builder.placement(request).box; });
    add_labels(panels, boxes, builder);
    const auto cameras = std::make_shared<HeldCameras>(HeldCameras{framings});
    builder.parts.handle_finders.emplace_back(
        [cameras](const Moment& /*moment*/, Handles& handles) { handles.cameras = cameras; });
    if (scene.arrangement.same_scale && panels.size() > 1) make_level(panels, scene, framings);
    std::vector<Viewport::Areas> areas;
    double shared_scale = INFINITY;
    for (std::size_t i = 0; i < panels.size(); ++i) {
      areas.push_back(areas_of(panels[i], boxes[i], surroundings[i].is_filmed, builder));
      areas[i].full = builder.eased(panels[i].element, "view", areas[i].full);
      if (scene.arrangement.same_scale && !panels[i].value.camera(scene).shot.height)
        shared_scale = std::min(shared_scale, framings[i].scale_for(framings[i].all_seen(), areas[i].fit));
    }
    for (std::size_t i = 0; i < panels.size(); ++i) {
      const Viewport viewport(scene, builder.motion, panels[i].value.camera(scene), areas[i], framings[i],
                              shared_scale);
      if (panels[i].value.camera(scene).shot.follow)
        cameras->framings[i].held_focus = viewport.at(0, 0).projection.stance().focus;
      add_contents(panels[i].element,
                   {&panels[i].value,
                    viewport,
                    {Depth::panels, static_cast<double>(i)},
                    builder.schedule(panels[i].element),
                    panels[i].element.placed()},
                   surroundings[i], builder);
    }
  };
}

}  // namespace pendula
