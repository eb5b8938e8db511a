#pragma once

#include <optional>

#include "vision/background.hpp"

namespace pendula::vision {

/// What a bob looks like when it stands still: a disc with a picture on it. The picture is learnt from the
/// frames. Near the rim it only continues what lies inside, so the rim alone says where the centre is, and no
/// error can build up.
class Appearance {
 public:
  Appearance(const Frame& frame, const Frame& background, Point center, double radius);

  /// The size of the cells that it is compared in.
  [[nodiscard]] int step() const { return step_; }
  [[nodiscard]] double radius() const { return radius_; }
  /// It stays within a third or so of the first.
  void set_radius(double radius);

  /// For each cell of a patch, the bob's colour times the share of the exposure for which it covers that
  /// cell, and then that share. The picture is this, plus the background times the rest of the exposure.
  [[nodiscard]] cv::Mat4f drawn_on(const Patch& patch, const Smear& smear) const;
  /// For each cell of a patch, the share of the light that its shadow takes from the background.
  [[nodiscard]] cv::Mat1f shadow_on(const Patch& patch, const Smear& smear) const;

  /// Roughly where that shadow is, if it has one.
  [[nodiscard]] std::optional<Smear> shadow_of(const Smear& smear) const;

  /// Whether a frame with this smear shows its rim clearly.
  [[nodiscard]] bool is_sharp(const Smear& smear) const { return length(smear.sweep) < 0.35 * radius_ + 1; }
  /// Takes some of what a frame had, and drawn_on() lacked, into its picture. What it learns from a blurred
  /// frame is soon forgotten.
  void learn(const Patch& residuals, const Smear& smear);
  /// From a sharp frame.
  void learn_shadow(const Frame& frame, const Frame& background, Point center, float share);

 private:
  void continue_to_the_rim();
  [[nodiscard]] cv::Mat4f disc_of(double radius) const;

  int step_;
  double first_radius_;
  double radius_;
  /// A square, with the bob's centre in its middle cell.
  cv::Mat4f colors_;
  /// Those colours as they were after the last sharp frame.
  cv::Mat4f sharp_colors_;
  cv::Mat4f disc_;
  /// A larger square. It is empty if the bob has no shadow near it.
  cv::Mat1f shadow_;
};

}  // namespace pendula::vision
