#pragma once

#include "picture/builder.hpp"
#include "picture/camera.hpp"

// Each kind of element is one file. Those that take `Box& room` claim a part of it for themselves.
namespace pendula {

[[nodiscard]] Element title_element(const PictureBuilder& builder, Box& room);

struct Captions {
  Element element;
  /// In the order of the scene's.
  std::vector<Schedule> schedules;
};
[[nodiscard]] Captions captions_element(const PictureBuilder& builder, Box& room);

/// The legend and the readouts.
[[nodiscard]] Element header_element(const PictureBuilder& builder, Box& room);

/// A panel's pivots, trails, rods and bobs.
[[nodiscard]] Element pendulums_element(const PictureBuilder& builder, const Panel& panel,
                                        const Viewport& viewport);
[[nodiscard]] Element crowd_element(const PictureBuilder& builder, const Pendulum& pendulum,
                                    const Viewport& viewport);
[[nodiscard]] Element annotations_element(const PictureBuilder& builder, const Panel& panel,
                                          const Viewport& viewport);

[[nodiscard]] Element plot_element(const PictureBuilder& builder, const Plot& plot, const Box& box);
[[nodiscard]] Element energy_bars_element(const PictureBuilder& builder, const Plot& plot, const Box& box);
[[nodiscard]] Element map_element(const PictureBuilder& builder, const Map& map, const Box& box);

/// The colour that stands for a pendulum in legends and plots: that of its trail.
[[nodiscard]] inline Color color_of(const Scene& scene, MemberId id) {
  return scene.pendulums[id.pendulum].trail.color.value_or(scene.member(id).colors.back());
}

}  // namespace pendula
