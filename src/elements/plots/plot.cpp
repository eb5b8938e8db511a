#include "elements/plots/plot.hpp"

#include <algorithm>

#include "scene/scene.hpp"

namespace pendula {

const PlotKind& Plot::traits() const {
#define PENDULA_MAKE_PLOT(name, series) name##_plot(),
  static const std::vector<PlotKind> all{PENDULA_PLOT_KINDS(PENDULA_MAKE_PLOT)};
#undef PENDULA_MAKE_PLOT
  return all[static_cast<std::size_t>(kind)];
}

Range swept_extent(const Plot& plot, const Scene& scene) {
  Range extent{INFINITY, -INFINITY};
  for (const MemberId id : plot.of) {
    const std::vector<Member>& members = scene.pendulums[id.pendulum].members;
    const auto [least, most] = std::ranges::minmax_element(members, {}, &Member::swept);
    extent = extent.joined({least->swept, most->swept});
  }
  return extent;
}

}  // namespace pendula
