#include "resolve/variants.hpp"
#include "resolve/loop.hpp"

#include <algorithm>
#include <cmath>

namespace pendula {
namespace {

/// In one crowd or map.
double most_previewed_coordinates(Fidelity fidelity) { return fidelity == Fidelity::coarse ? 3'000 : 24'000; }

int most_previewed_members(const Pendulum& pendulum, Fidelity fidelity) {
  return std::max(static_cast<int>(most_previewed_coordinates(fidelity) /
                                   static_cast<double>(pendulum.system().coordinate_count())),
                  Ensemble::most_drawn_singly + 1);
}

bool has_too_many_members(const Pendulum& pendulum, Fidelity fidelity) {
  return pendulum.ensemble && pendulum.ensemble->count > most_previewed_members(pendulum, fidelity);
}

bool has_too_slow_a_method(const Pendulum& pendulum, Fidelity fidelity) {
  return pendulum.method == Method::exact && fidelity == Fidelity::coarse;
}

/// The share of the cells along each side that a preview can afford. It may be more than 1.
double previewed_share(const StartGrid& grid, Fidelity fidelity) {
  return std::sqrt(most_previewed_coordinates(fidelity) /
                   (static_cast<double>(grid.subdivided().cells.area() * grid.base.size()) / 2));
}

void lower_fidelity(Scene& scene, Fidelity fidelity) {
  if (fidelity == Fidelity::exact) return;
  scene.video.motion_blur = 0;
  for (Pendulum& pendulum : scene.pendulums) {
    if (has_too_many_members(pendulum, fidelity))
      pendulum.ensemble.value().count = most_previewed_members(pendulum, fidelity);
    if (has_too_slow_a_method(pendulum, fidelity)) pendulum.method = Method::rk4;
  }
  for (StartGrid& grid : scene.grids) {
    if (previewed_share(grid, fidelity) < 1) grid.sample_side = 1;
    const double share = std::min(previewed_share(grid, fidelity), 1.0);
    for (int* side : {&grid.cells.width, &grid.cells.height})
      *side = static_cast<int>(std::ceil(*side * share));
  }
}

void keep_sizes(const Pendulum& before, Pendulum& pendulum) {
  for (Member& member : pendulum.members) {
    if (!before.structure().has_state_of(member.system->structure())) return;
    if (SystemPtr sized = member.system->started_at(before.members[0].start))
      member.system = std::move(sized);
  }
}

Lesson with_scenes(Lesson lesson, const std::function<void(Scene&)>& change) {
  for (Chapter& chapter : lesson.chapters) {
    Scene changed = *chapter.scene;
    change(changed);
    chapter.scene = std::make_shared<const Scene>(std::move(changed));
  }
  return lesson;
}

}  // namespace

Lesson with_video(Lesson lesson, const std::function<void(Video&)>& change) {
  return with_scenes(std::move(lesson), [&](Scene& scene) {
    change(scene.video);
    fit_loop_to_frames(scene);
  });
}

Lesson preview_of(Lesson lesson, Fidelity fidelity, Size size) {
  return with_scenes(std::move(lesson), [&](Scene& scene) {
    lower_fidelity(scene, fidelity);
    scene.video.size = size;
  });
}

Lesson posed(Lesson lesson, const Lesson& before) {
  std::size_t chapter = 0;
  return with_scenes(std::move(lesson), [&](Scene& scene) {
    const Scene& earlier = *before.chapters[std::min(chapter++, before.chapters.size() - 1)].scene;
    for (std::size_t i = 0; i < scene.pendulums.size(); ++i) {
      scene.pendulums[i].timing = {};
      if (i < earlier.pendulums.size()) keep_sizes(earlier.pendulums[i], scene.pendulums[i]);
    }
    if (scene.timeline.sim_time(0) != 0) scene.timeline = Timeline({}, scene.duration);
  });
}

bool is_above_fidelity(const Scene& scene, Fidelity fidelity) {
  const auto too_slow = [&](const Pendulum& pendulum) {
    return has_too_many_members(pendulum, fidelity) || has_too_slow_a_method(pendulum, fidelity);
  };
  const auto too_fine = [&](const StartGrid& grid) { return previewed_share(grid, fidelity) < 1; };
  return fidelity != Fidelity::exact &&
         (scene.video.motion_blur > 0 || std::ranges::any_of(scene.pendulums, too_slow) ||
          std::ranges::any_of(scene.grids, too_fine));
}

}  // namespace pendula
