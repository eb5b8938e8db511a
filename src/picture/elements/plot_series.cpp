#include "picture/elements/plot_series.hpp"

#include <algorithm>

#include "base/fingerprint.hpp"
#include "base/memo.hpp"
#include "picture/plot_data.hpp"
#include "picture/quantities.hpp"

namespace pendula {
namespace {

using Kind = Plot::Kind;

/// An angle and a rate leave two states of one energy, and the momentum tells them apart where the rate does
/// not.
Crossing crossing_of(const Plot& plot) {
  const bool has_rate = plot.x.is_rate() || plot.y.front().is_rate();
  return has_rate ? Crossing::positive_momentum : Crossing::positive_rate;
}

}  // namespace

std::vector<Series> series_of(const PictureBuilder& builder, const Plot& plot) {
  const Scene& scene = builder.scene;
  const Motion& motion = builder.motion;
  const auto value = [&motion](const Quantity& quantity, MemberId id) {
    return [&motion, quantity, id](double time) { return motion.value(quantity, id, time); };
  };
  if (plot.kind == Kind::separation) {
    const Pair pair{plot.of[0], plot.of[1]};
    // Below the rounding of a position, a separation means nothing.
    const double least = 1e-16 * scene.member(pair.a).chain.reach();
    const auto decades = [&motion, pair, least](double time) {
      return std::log10(std::max(motion.separation(pair, time), least));
    };
    return {{pair.a,
             value(plot.x, pair.a),
             decades,
             color_of(scene, pair.b),
             "",
             {},
             fingerprint(motion.key(pair.a), motion.key(pair.b), plot.sim_from)}};
  }
  std::vector<Series> all;
  for (const MemberId id : plot.of) {
    const std::vector<Color>& bobs = scene.member(id).colors;
    // Several quantities of a pendulum take their links' colours, if those tell them apart.
    std::vector<Color> colors;
    for (const Quantity& quantity : plot.y) {
      const Color own = quantity.kind->of == QuantityKind::Of::link ? bobs[quantity.link]
                                                                    : scene.theme.color(colors.size());
      colors.push_back(plot.of.size() > 1
                           ? color_of(scene, id).faded(1.0 / static_cast<double>(colors.size() + 1))
                       : plot.y.size() == 1 && plot.kind != Kind::time ? color_of(scene, id)
                       : std::ranges::count(colors, own) == 0          ? own
                                                              : scene.theme.color(colors.size() + 1));
      Series& series = all.emplace_back(Series{id, value(plot.x, id), value(quantity, id), colors.back()});
      if (plot.y.size() > 1 && id == plot.of.front()) series.name = symbol_of(quantity, scene.language);
      const Vec2 pivot = scene.pendulums[id.pendulum].pivot;
      series.key = fingerprint(motion.key(id), pivot.x, pivot.y, plot.kind, plot.x, quantity, plot.section,
                               plot.sim_from);
      if (plot.kind != Kind::poincare) continue;
      series.dots = *memoised(builder.context, "section", series.key, [&] {
        return section_times(motion[id], plot.section, crossing_of(plot), plot.sim_from, motion.end());
      });
    }
  }
  return all;
}

}  // namespace pendula
