#include "analysis/firings.hpp"

#include <fmt/format.h>
#include <algorithm>
#include "cache/cached_function.hpp"
#include "physics/measures/history.hpp"

namespace pendula {
namespace {

std::vector<Firing> find_firings(const Context& context, const Run& run, double end) {
  return firings_in(run, end, [&](double) { context.check(); });
}
constexpr CachedFunction cached_firings{"firings", keep::in_memory, find_firings};

}  // namespace

Cached<std::vector<Firing>> firings_of(const Motion& motion, MemberId id, const Context& context) {
  return cached_firings(context, motion.run(id), motion.end());
}

void warn_of_idle_events(const Scene& scene, const Motion& motion, std::vector<Diagnostic>& warnings,
                         const Context& context) {
  for (std::size_t p = 0; p < scene.pendulums.size() && motion.needed_until() >= motion.end(); ++p) {
    const Pendulum& pendulum = scene.pendulums[p];
    const Events* events = pendulum.system().events();
    if (events == nullptr || pendulum.members.size() > 1 || pendulum.is_joined() || !pendulum.visible)
      continue;
    const std::vector<FiringSource> sources = events->sources();
    for (std::size_t i = 0; i < sources.size(); ++i) {
      if (sources[i].where.line > 0 &&
          std::ranges::count(*firings_of(motion, {p}, context), i, &Firing::source) == 0)
        warnings.push_back(
            warning(sources[i].where,
                    fmt::format(R"(this event of "{}" never fires within the video)", pendulum.name),
                    "it fires when its 'when' falls through zero, and angles in it are in radians"));
    }
  }
}

}  // namespace pendula
