#include "picture/trails/trail_colors.hpp"
#include <cmath>
#include "base/fingerprint.hpp"
#include "cache/cached_function.hpp"
#include "picture/axes.hpp"
#include "picture/quantities.hpp"

namespace pendula {
namespace {

Range find_color_range(const Context& /*context*/, const Signal& signal, Range span) {
  return extent_of(signal, span.low, span.high);
}
constexpr CachedFunction color_range{"trail range", keep::on_disk_if_slow, find_color_range};

/// `blank` has all but the shares.
RibbonColors sample_colors(const Context& context, const RibbonColors& blank, const Signal& signal,
                           Range range, double end, const Repetition& repetition) {
  RibbonColors colors = blank;
  colors.shares.resize(static_cast<std::size_t>(std::max(end - colors.start, 0.0) / colors.interval) + 2);
  for (std::size_t i = 0; i < colors.shares.size(); ++i) {
    context.check();
    const double share = range.share_of(
        signal(repetition.folded(std::min(colors.start + static_cast<double>(i) * colors.interval, end))));
    colors.has_gaps = colors.has_gaps || !std::isfinite(share);
    colors.shares[i] = std::isnan(share) ? 0 : static_cast<float>(std::clamp(share, -1e6, 1e6));
  }
  return colors;
}
constexpr CachedFunction sampled_colors{"trail colours", keep::in_memory, sample_colors};

}  // namespace

Range trail_color_range(const PictureBuilder& builder, const Pendulum& pendulum) {
  const Scene& scene = builder.scene;
  const Motion& motion = builder.motion;
  const TrailColoring& coloring = pendulum.trail.coloring.value();
  if (coloring.range) return *coloring.range;
  if (!coloring.quantity)
    return {0, std::isfinite(pendulum.trail.fade) ? pendulum.trail.fade : std::max(motion.end(), 1e-3)};
  const Quantity& quantity = *coloring.quantity;
  std::vector<MemberId> ids = scene.traced_members();
  std::erase_if(ids, [&](MemberId id) {
    const Pendulum& other = scene.pendulums[id.pendulum];
    const auto& own = other.trail.coloring;
    return !own || !other.shows_colored_trail() || own->range || !own->quantity ||
           own->quantity->name() != quantity.name();
  });
  std::vector<decltype(color_range)::Call> calls;
  for (const MemberId id : ids) {
    const Signal signal = motion.signal(quantity, {id, id});
    const Range shown = shown_times(scene, id);
    const double end = std::min(shown.high, signal.known_until());
    calls.emplace_back(signal, Range{std::min(shown.low, end), end});
  }
  const Range range = joined_ranges(color_range.each(builder.context, "finding ranges", calls));
  if (range.low > range.high) return {0, 1};
  // A value that only wobbles by numerical error has the middle colour.
  return range.varies(range.magnitude()) ? range : padded(range);
}

RibbonColors trail_palette(const PictureBuilder& builder, const Pendulum& pendulum, const Range& range) {
  const Colormap& map = pendulum.trail.coloring.value().colormap;
  RibbonColors colors{.cyclic = map.cyclic(), .youngest = range.low, .oldest = range.high};
  for (std::size_t i = 0; i < colors.palette.size(); ++i)
    colors.palette[i] = to_pixel(map.line_at(static_cast<double>(i) / 255, builder.scene.theme.dark));
  return colors;
}

std::shared_ptr<const RibbonColors> trail_colors(const PictureBuilder& builder, MemberId id,
                                                 RibbonColors palette, const Range& range, double from) {
  const Motion& motion = builder.motion;
  const auto& wanted = builder.scene.pendulums[id.pendulum].trail.coloring.value().quantity;
  if (!wanted) return std::make_shared<const RibbonColors>(std::move(palette));
  palette.start = from;
  palette.interval = std::min(8 * motion[id].stepping().step, 0.02);
  return sampled_colors(builder.context, palette, motion.signal(*wanted, {id, id}), range,
                        motion.needed_until(), builder.scene.repetition())
      .value;
}

}  // namespace pendula
