#include "resolve/steps.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cache/memory_cache.hpp"
#include "motion/step_search.hpp"

namespace pendula {
namespace {

/// Whether the two have the same motion, if they have the same step.
bool moves_alike(const Pendulum& a, const Pendulum& b) {
  const auto alike = [](const Member& one, const Member& other) {
    return one.number == other.number && one.start == other.start && one.system->key() == other.system->key();
  };
  return a.method == b.method && a.tolerance == b.tolerance && a.pivot == b.pivot &&
         std::ranges::equal(a.members, b.members, alike);
}

}  // namespace

Steps resolve_steps(const Lesson& lesson, std::size_t chapter, const Context& context) {
  return resolve_steps(lesson, lesson.chapters[chapter], *lesson.chapters[chapter].scene, context);
}

Steps resolve_steps(const Lesson& lesson, const Chapter& own, const Scene& scene, const Context& context) {
  if (!own.carries_on) return choose_steps(scene, context);
  if (context.memory_cache == nullptr) {
    // The chapters before mostly have the same step, which is then chosen once.
    MemoryCache memory_cache;
    Context keeping = context;
    keeping.memory_cache = &memory_cache;
    return resolve_steps(lesson, own, scene, keeping);
  }

  const Chapter& before = lesson.chapters[*own.carries_on];
  const std::vector<Pendulum>& carried = before.scene->pendulums;
  const Steps steps_before = resolve_steps(lesson, *own.carries_on, context);
  Steps steps = choose_steps(scene, context);
  for (std::size_t i = 0; i < scene.pendulums.size(); ++i) {
    const Pendulum& pendulum = scene.pendulums[i];
    const auto earlier = std::ranges::find(carried, pendulum.name, &Pendulum::name);
    if (earlier == carried.end()) continue;
    const double step = steps_before.of(earlier - carried.begin());
    const bool same = moves_alike(pendulum, *earlier);
    if (same && pendulum.is_measured()) continue;
    if (same && !scene.step && !pendulum.step && step != steps.usual) steps.own[i] = step;
    if (same && (uses_series(pendulum.method) || steps.of(i) == step)) continue;
    steps.warnings.push_back(warning(
        own.where,
        fmt::format(
            R"(pendulum "{}" has other physics, or another pivot or step, than in chapter "{}", so it jumps at the cut)",
            pendulum.name, before.name),
        "a motion is always computed from time 0, so give both chapters the same"));
  }
  return steps;
}

}  // namespace pendula
