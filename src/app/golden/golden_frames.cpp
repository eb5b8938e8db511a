#include "app/golden/golden_frames.hpp"

#include <algorithm>

#include "elements/bullets.hpp"
#include "elements/equation.hpp"
#include "elements/stage/panel.hpp"
#include "elements/subtitles.hpp"

namespace pendula {

namespace {

/// Ranges of frames. At least one frame must be chosen from each.
struct Wanted {
  const Scene& scene;
  /// Before this, the chapter is only partly seen.
  double clear_from;
  std::vector<FrameRange> ranges;

  void add(double from, double to) {
    const FrameRate rate = scene.video.rate;
    const std::int64_t first = std::max<std::int64_t>(rate.first_frame_from(from), 0);
    const std::int64_t end =
        std::isinf(to) ? scene.frame_count() : std::min(rate.first_frame_from(to), scene.frame_count());
    const std::int64_t nearest = scene.frame_at(std::clamp((from + to) / 2, 0.0, scene.duration));
    ranges.push_back(first < end ? FrameRange{first, end} : FrameRange{nearest, nearest + 1});
  }

  void add(const Timing& timing, double delay = 0) {
    if (timing.from >= scene.duration || timing.to <= 0) return;
    const double span = std::min(timing.transition, (timing.to - timing.from) / 2);
    const double whole_from = timing.from + delay + (timing.enter == Transition::none ? 0 : span);
    const double whole_to = timing.to - (timing.exit == Transition::none ? 0 : span);
    add(whole_to > clear_from ? std::max(whole_from, clear_from) : whole_from, whole_to);
  }

  /// Each at rest, and on its way there.
  void add_steps(const Equation& equation) {
    for (std::size_t i = 1; i < equation.steps.size(); ++i) {
      const double at = equation.steps[i].at;
      add(equation.steps[i - 1].at + equation.ease, at);
      add(at + equation.ease / 4, at + equation.ease * 3 / 4);
    }
    add(equation.steps.back().at + equation.ease, INFINITY);
  }

  template <class Move>
  void add_moves(const std::vector<Move>& moves) {
    for (std::size_t i = 0; i < moves.size(); ++i) {
      const Move& move = moves[i];
      const double next = i + 1 < moves.size() ? moves[i + 1].at : INFINITY;
      move.ease > 0 ? add(move.at + move.ease / 4, move.at + move.ease * 3 / 4) : add(move.at, next);
    }
  }
};

}  // namespace

std::set<std::int64_t> covering_frames(const PreparedScene& prepared, double crossfade, bool with_first) {
  const Scene& scene = prepared.scene;
  Wanted wanted{scene, crossfade};
  if (crossfade > 0) wanted.add(crossfade / 4, crossfade * 3 / 4);
  for (const Element& element : scene.elements) wanted.add(prepared.picture.schedule(element).timing);
  for (const Schedule& schedule : prepared.picture.pendulum_schedules()) wanted.add(schedule.timing);
  for (const auto& [element, bullets] : scene.all<Bullets>())
    wanted.add(prepared.picture.schedule(element).timing,
               std::ranges::max(bullets.entries, {}, &Bullets::Entry::delay).delay);
  for (const Instance<Panel>& panel : scene.all<Panel>()) wanted.add_moves(panel.value.camera(scene).moves);
  for (const StartGrid& grid : scene.grids) wanted.add_moves(grid.moves);
  for (const Animation& animation : scene.animations) wanted.add_moves(std::vector{animation});
  for (const Instance<Equation>& equation : scene.all<Equation>()) wanted.add_steps(equation.value);
  if (!scene.all<Subtitles>().empty() && !scene.script.empty())
    wanted.add(scene.script[0].start, scene.script[0].end());
  // The last frame of a loop is nearly its first.
  if (scene.loop) wanted.add(scene.duration / 4, scene.duration / 2);

  std::set<std::int64_t> frames{scene.frame_count() - 1};
  if (with_first) frames.insert(0);
  // Taking the last frame of the range that ends first covers all the ranges with the fewest frames.
  std::ranges::sort(wanted.ranges, {}, &FrameRange::end);
  for (const FrameRange range : wanted.ranges) {
    if (*frames.lower_bound(range.first) >= range.end) frames.insert(range.end - 1);
  }
  return frames;
}

std::set<std::int64_t> format_1_frames(const PreparedScene& prepared) {
  const Scene& scene = prepared.scene;
  std::set<std::int64_t> frames{scene.frame_count() - 1};
  for (int quarter = 0; quarter < 4; ++quarter) frames.insert(scene.frame_at(scene.duration * quarter / 4));
  for (const Element& element : scene.elements) {
    const Timing& timing = prepared.picture.schedule(element).timing;
    if (element.slot == Slot::foot && timing.from < scene.duration && timing.to > 0)
      frames.insert(scene.frame_at((std::max(0.0, timing.from) + std::min(timing.to, scene.duration)) / 2));
  }
  return frames;
}

}  // namespace pendula
