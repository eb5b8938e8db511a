#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "motion/refined_moments.hpp"
#include "picture/maps/map_look.hpp"

namespace pendula {

/// The cells of one stage of a map's route, as a picture at any time. One consumer may use it.
class StagePainter {
 public:
  /// The setting must outlive it.
  StagePainter(const MapSetting& setting, std::size_t stage, const Context& context);

  /// `before` is a stage that may have computed some of the same starts, or null.
  const std::shared_ptr<const Image>& at(double sim_time, StagePainter* before, const Context& context);

 private:
  template <class Value>
  [[nodiscard]] std::vector<Pixel> colors_of(const std::vector<Value>& values, std::size_t cells,
                                             const Context& context) const;
  /// Of a map that times a moment.
  template <class Value>
  void paint_moments(const std::vector<Value>& moments, double sim_time, Image& image,
                     const Context& context);
  void refine_moments(double sim_time, Image& image, const Context& context);
  /// Of any other.
  void refine_values(double sim_time, Image& image, const Context& context);

  const MapSetting& setting_;
  GridMotion motion_;
  double until_;
  /// Whether the video shows only one simulated time, so that nothing need be kept for another.
  bool is_frozen_;
  std::optional<GridCursor> cursor_;
  std::shared_ptr<const RefinedMoments> refined_;
  /// Once their moments have come, the colours of the cells, and of their further starts.
  std::vector<Pixel> cell_colors_;
  std::vector<Pixel> start_colors_;
  /// The further starts of a square of cells are stepped only once some of those cells need them.
  std::vector<std::optional<GridCursor>> tiles_;
  double sim_time_ = -1;
  std::shared_ptr<const Image> image_;
};

}  // namespace pendula
