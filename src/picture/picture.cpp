#include "picture/picture.hpp"

#include "picture/elements.hpp"
#include "picture/layout.hpp"

namespace pendula {

Picture::Picture(const Scene& scene, const Motion& motion, const Context& context)
    : scene_(scene), sequential_(!scene.maps.empty()), pixel_sizes_(scene.pendulums.size(), INFINITY) {
  Shaper shaper(scene.font.family, scene.font.file, scene.font.where);
  std::vector<FixedText> fixed_texts;
  const PictureBuilder builder{scene, motion, context, shaper, warnings_, fixed_texts};
  Box room = builder.frame().grown(-32 * builder.unit);
  elements_.push_back(title_element(builder, room));
  const Element header = header_element(builder, room);
  const Captions captions = captions_element(builder, room);
  const Layout layout = lay_out(builder, room);

  for (std::size_t i = 0; i < scene.panels.size(); ++i) {
    const Viewport& viewport = layout.viewports[i];
    elements_.push_back(pendulums_element(builder, scene.panels[i], viewport));
    for (const std::size_t index : scene.panels[i].pendulums) {
      pixel_sizes_[index] = std::min(pixel_sizes_[index], 1 / viewport.largest_scale());
      if (scene.pendulums[index].crowd) {
        sequential_ = true;
        elements_.push_back(crowd_element(builder, scene.pendulums[index], viewport));
      }
    }
    elements_.push_back(annotations_element(builder, scene.panels[i], viewport));
  }
  for (std::size_t i = 0; i < scene.pendulums.size(); ++i) {
    // One that is not drawn is judged as if it filled the frame.
    if (std::isinf(pixel_sizes_[i]))
      pixel_sizes_[i] = 2 * scene.member({i}).chain.reach() / (1080 * builder.unit);
  }
  elements_.emplace_back(
      [labels = layout.labels](const Moment&, DisplayList& list) { add_faded(list, labels, 1); });
  for (std::size_t i = 0; i < scene.maps.size(); ++i)
    elements_.push_back(map_element(builder, scene.maps[i], layout.maps[i]));
  for (std::size_t i = 0; i < scene.plots.size(); ++i) {
    const Plot& plot = scene.plots[i];
    elements_.push_back((plot.kind == Plot::Kind::energy ? energy_bars_element : plot_element)(
        builder, plot, layout.plots[i]));
  }
  elements_.push_back(header);
  elements_.push_back(captions.element);
  caption_schedules_ = captions.schedules;
  fonts_ = shaper.fonts();
}

DisplayList Picture::at(double time, const Context& context, double early) const {
  std::unique_lock lock(stepping_, std::defer_lock);
  if (sequential_) lock.lock();
  // An open shutter does not see back past a cut.
  const double seen = early > 0 ? std::max(last_cut(scene_, time), time - early) : time;
  const Moment moment{seen, scene_.timeline.sim_time(seen), context, time};
  DisplayList list;
  for (const Element& element : elements_) element(moment, list);
  return list;
}

}  // namespace pendula
