#include "vision/appearance.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

namespace pendula::vision {
namespace {

constexpr double most_growth = 1.4;
/// The cells over which a sharp edge fades in a patch.
constexpr double edge_width = 2.2;

/// Calls visit(part of a square, the part of the patch that it lies on, weight) for each whole cell that the
/// square's middle passes.
template <class Visit>
void for_each_place(int side, const Patch& patch, const Smear& smear, const Visit& visit) {
  const int middle = side / 2;
  const Point sweep = (1.0 / patch.step) * smear.sweep;
  const Point center = patch.index_of(smear.center) - Point{1.0 * middle, 1.0 * middle};
  const cv::Point first(static_cast<int>(std::floor(center.x - std::abs(sweep.x) / 2)),
                        static_cast<int>(std::floor(center.y - std::abs(sweep.y) / 2)));
  cv::Mat1f weights(static_cast<int>(std::abs(sweep.y)) + 3, static_cast<int>(std::abs(sweep.x)) + 3, 0.0F);
  const int count = 2 + static_cast<int>(2 * length(sweep));
  for (int i = 0; i < count; ++i) {
    const Point at = center + ((i + 0.5) / count - 0.5) * sweep - Point{1.0 * first.x, 1.0 * first.y};
    const int x = static_cast<int>(at.x);
    const int y = static_cast<int>(at.y);
    for (const int right : {0, 1}) {
      for (const int below : {0, 1})
        weights(y + below, x + right) +=
            static_cast<float>((1 - std::abs(at.x - x - right)) * (1 - std::abs(at.y - y - below)) / count);
    }
  }
  for (int y = 0; y < weights.rows; ++y) {
    for (int x = 0; x < weights.cols; ++x) {
      const cv::Point corner = first + cv::Point(x, y);
      const cv::Rect on_patch = cv::Rect(corner, cv::Size(side, side)) & cv::Rect({}, patch.colors.size());
      if (weights(y, x) > 0 && !on_patch.empty()) visit(on_patch - corner, on_patch, weights(y, x));
    }
  }
}

/// OpenCV's scaleAdd() spends longer on each row of so small a part than on its sums.
void add_scaled(const cv::Mat& from, const cv::Rect& its_part, float scale, cv::Mat& to,
                const cv::Rect& part) {
  const int count = part.width * from.channels();
  for (int y = 0; y < part.height; ++y) {
    const float* source = from.ptr<float>(its_part.y + y, its_part.x);
    auto* target = to.ptr<float>(part.y + y, part.x);
    for (int i = 0; i < count; ++i) target[i] += scale * source[i];
  }
}

}  // namespace

Appearance::Appearance(const Frame& frame, const Frame& background, Point center, double radius)
    : step_(step_for(radius, 17)), first_radius_(radius), radius_(radius) {
  const int middle = static_cast<int>(most_growth * radius / step_) + 3;
  const Patch patch = frame.patch(around(center, (middle + 1) * step_), step_);
  colors_.create(2 * middle + 1, 2 * middle + 1);
  for (int y = -middle; y <= middle; ++y) {
    for (int x = -middle; x <= middle; ++x)
      colors_(y + middle, x + middle) =
          color_at(patch.colors, patch.index_of(center) + Point{1.0 * x, 1.0 * y});
  }
  continue_to_the_rim();
  sharp_colors_ = colors_.clone();
  learn_shadow(frame, background, center, 1);
}

void Appearance::set_radius(double radius) {
  radius_ = std::clamp(radius, first_radius_ / most_growth, first_radius_ * most_growth);
  continue_to_the_rim();
}

void Appearance::continue_to_the_rim() {
  const double cells = radius_ / step_;
  const double inner = std::max(cells - 1.8, 0.55 * cells);
  const cv::Mat4f learnt = colors_.clone();
  const int middle = colors_.rows / 2;
  const Point center{1.0 * middle, 1.0 * middle};
  for (int y = 0; y < colors_.rows; ++y) {
    for (int x = 0; x < colors_.cols; ++x) {
      const Point way = Point{1.0 * x, 1.0 * y} - center;
      if (const double distance = length(way); distance > inner && distance < cells + edge_width)
        colors_(y, x) = color_at(learnt, center + inner / distance * way);
    }
  }
  disc_ = disc_of(radius_);
}

cv::Mat4f Appearance::disc_of(double radius) const {
  const double cells = radius / step_;
  const int middle = colors_.rows / 2;
  const int reach = std::min(static_cast<int>(cells + edge_width / 2), middle);
  cv::Mat4f disc(2 * reach + 1, 2 * reach + 1);
  for (int y = -reach; y <= reach; ++y) {
    for (int x = -reach; x <= reach; ++x) {
      const auto cover =
          static_cast<float>(std::clamp(0.5 + (cells - std::sqrt(x * x + y * y)) / edge_width, 0.0, 1.0));
      const cv::Vec4f& color = colors_(y + middle, x + middle);
      disc(y + reach, x + reach) = cv::Vec4f(color[0], color[1], color[2], 1) * cover;
    }
  }
  return disc;
}

cv::Mat4f Appearance::drawn_on(const Patch& patch, const Smear& smear) const {
  const cv::Mat4f disc = smear.radius == radius_ ? disc_ : disc_of(smear.radius);
  cv::Mat4f drawn = cv::Mat4f::zeros(patch.colors.size());
  for_each_place(disc.rows, patch, smear, [&](const cv::Rect& own, const cv::Rect& on_patch, float weight) {
    add_scaled(disc, own, weight, drawn, on_patch);
  });
  return drawn;
}

cv::Mat1f Appearance::shadow_on(const Patch& patch, const Smear& smear) const {
  if (shadow_.empty()) return {};
  cv::Mat1f drawn = cv::Mat1f::zeros(patch.colors.size());
  for_each_place(shadow_.rows, patch, smear,
                 [&](const cv::Rect& own, const cv::Rect& on_patch, float weight) {
                   add_scaled(shadow_, own, weight, drawn, on_patch);
                 });
  return drawn;
}

std::optional<Smear> Appearance::shadow_of(const Smear& smear) const {
  if (shadow_.empty()) return std::nullopt;
  const cv::Moments moments = cv::moments(shadow_);
  const double middle = (shadow_.rows - 1) / 2.0;
  const Point offset = step_ * Point{moments.m10 / moments.m00 - middle, moments.m01 / moments.m00 - middle};
  return Smear{smear.center + offset, step_ * std::sqrt(2 * (moments.mu20 + moments.mu02) / moments.m00),
               smear.sweep};
}

void Appearance::learn(const Patch& residuals, const Smear& smear) {
  // This is a new matrix, since a copy of the appearance may share the old one.
  cv::Mat4f colors = 0.8 * colors_ + 0.2 * sharp_colors_;
  const cv::Point corner((colors_.cols - disc_.cols) / 2, (colors_.rows - disc_.rows) / 2);
  for_each_place(disc_.rows, residuals, smear,
                 [&](const cv::Rect& own, const cv::Rect& on_patch, float weight) {
                   add_scaled(residuals.colors, on_patch, 0.4F * weight, colors, own + corner);
                 });
  colors_ = colors;
  continue_to_the_rim();
  if (is_sharp(smear)) sharp_colors_ = colors_.clone();
}

void Appearance::learn_shadow(const Frame& frame, const Frame& background, Point center, float share) {
  const double cells = radius_ / step_;
  const int middle = static_cast<int>(3.2 * first_radius_ / step_) + 6;
  const Box area = around(center, (middle + 2) * step_);
  const Patch seen = frame.patch(area, step_);
  const cv::Mat4f known = background.patch(area, step_).colors;
  cv::Mat1f shade(2 * middle + 1, 2 * middle + 1);
  for (int y = -middle; y <= middle; ++y) {
    for (int x = -middle; x <= middle; ++x) {
      // Under the bob and its soft edge, the shadow is taken to go on as it is just outside.
      const Point way{x + 1e-6, 1.0 * y};
      const Point index = seen.index_of(center) + std::max((cells + 1.8) / length(way), 1.0) * way;
      const cv::Vec4f color = color_at(seen.colors, index);
      const cv::Vec4f wall = color_at(known, index);
      const float darkening = (wall - color).dot(wall) / (square(wall) + 400);
      const bool is_shadow = darkening > 0.04F && square(color - wall * (1 - darkening)) < 150;
      shade(y + middle, x + middle) = is_shadow ? darkening : 0;
    }
  }
  // A string is too thin to be a shadow, and turns as the bob swings.
  cv::morphologyEx(shade, shade, cv::MORPH_OPEN, cv::Mat::ones(5, 5, CV_8U));
  for (int y = -middle; y <= middle; ++y) {
    for (int x = -middle; x <= middle; ++x)
      shade(y + middle, x + middle) *=
          static_cast<float>(std::clamp(0.5 + (std::sqrt(x * x + y * y) - cells) / edge_width, 0.0, 1.0));
  }
  if (!shadow_.empty()) shade = share * shade + (1 - share) * shadow_;
  shadow_ = cv::sum(shade)[0] > 0.02 * cells * cells ? shade : cv::Mat1f();
}

}  // namespace pendula::vision
