#include "vision/circles.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <opencv2/imgproc.hpp>

namespace pendula::vision {
namespace {

/// From 0 for none, towards 1 for a difference of colour that is beyond doubt.
float clearness(const cv::Vec4f& difference, float half) {
  const float size = std::sqrt(square(difference));
  return size / (size + half);
}

/// How a colour differs from the wall's, with little regard for what a shadow could explain.
cv::Vec4f novelty(const cv::Vec4f& color, const cv::Vec4f& wall) {
  const float shade = std::clamp(color.dot(wall) / (square(wall) + 1), 0.55F, 1.0F);
  return color - wall * (0.1F + 0.9F * shade);
}

/// Scores circles by their rims. A true one has an edge all round, with something new inside it and the
/// background outside, which neither a highlight nor a circle in the background has.
class RimScores {
 public:
  RimScores(const Frame& frame, const Frame& background, const Box& area, int step)
      : seen_(frame.patch(area, step)), known_(background.patch(area, step).colors) {
    for (std::size_t i = 0; i < rays_.size(); ++i) {
      const double angle = 2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(rays_.size());
      rays_[i] = {std::cos(angle), std::sin(angle)};
    }
  }

  void keep_better(Circle& best, Point center, double radius) const {
    if (const double score = score_of({center, radius}); score > best.score && radius >= 2)
      best = {center, radius, score};
  }

  void polish(Circle& circle) const {
    for (const double cells : {0.8, 0.5, 0.25, 0.125}) {
      const Circle start = circle;
      const std::array<double, 3> changes{-cells * seen_.step, 0, cells * seen_.step};
      for (const double x : changes) {
        for (const double y : changes) {
          for (const double more : changes)
            keep_better(circle, start.center + Point{x, y}, start.radius + more);
        }
      }
    }
  }

  /// Near 1 for the edge of a thing, and lower for the soft edge of a shadow.
  [[nodiscard]] double crispness(const Circle& circle) const {
    const Point center = seen_.index_of(circle.center);
    const double cells = circle.radius / seen_.step;
    const auto change_across = [&](double width) {
      double sum = 1e-9;
      for (const Point ray : rays_)
        sum += clearness(color_at(seen_.colors, center + (cells - width) * ray) -
                             color_at(seen_.colors, center + (cells + width) * ray),
                         100);
      return sum;
    };
    return std::min(change_across(1) / change_across(2.5) / 0.8, 1.0);
  }

 private:
  [[nodiscard]] double score_of(const Circle& circle) const {
    const Point center = seen_.index_of(circle.center);
    const double cells = circle.radius / seen_.step;
    double sum = 0;
    for (const Point ray : rays_) {
      const Point inside = center + (cells - 1) * ray;
      const Point outside = center + (cells + 1) * ray;
      const cv::Vec4f inner = color_at(seen_.colors, inside);
      const cv::Vec4f outer = color_at(seen_.colors, outside);
      const cv::Vec4f wall = color_at(known_, outside);
      const float is_new =
          clearness(novelty(inner, color_at(known_, inside)), 15) - clearness(novelty(outer, wall), 15);
      // Round a highlight is more of the bob, however like a shadow that looks.
      const float is_own = inner[0] > outer[0] ? 1 - 0.8F * clearness(outer - wall, 20) : 1;
      sum += std::sqrt(clearness(inner - outer, 60) * std::max(0.1F + is_new, 0.02F) * is_own);
    }
    return sum * std::pow(circle.radius, 0.1);
  }

  Patch seen_;
  cv::Mat4f known_;
  std::array<Point, 24> rays_;
};

void add_blobs(const cv::Mat1f& change, float threshold, const Patch& patch, std::vector<Circle>& blobs) {
  cv::Mat1b is_new = change > threshold;
  cv::morphologyEx(is_new, is_new, cv::MORPH_CLOSE, cv::Mat());
  std::vector<std::vector<cv::Point>> outlines;
  cv::findContours(is_new, outlines, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
  for (int i = 0; i < std::ssize(outlines); ++i) {
    cv::Rect box;
    for (const cv::Point corner : outlines[i]) box |= cv::Rect(corner, cv::Size(1, 1));
    if (std::min(box.width, box.height) < 3) continue;
    // It is filled, since a shiny bob has parts that look like the wall.
    cv::Mat1b shape(box.size() + cv::Size(2, 2), 0);
    cv::drawContours(shape, outlines, i, 1, cv::FILLED, cv::LINE_8, cv::noArray(), 0,
                     cv::Point(1, 1) - box.tl());
    cv::Mat1f depth;
    cv::distanceTransform(shape, depth, cv::DIST_L2, cv::DIST_MASK_5);
    double cells = 0;
    cv::Point middle;
    cv::minMaxLoc(depth, nullptr, &cells, nullptr, &middle);
    middle += box.tl() - cv::Point(1, 1);
    if (cells < 1.9) continue;
    const double compactness = std::min(std::numbers::pi * cells * cells / cv::countNonZero(shape), 1.0);
    const double contrast = cv::mean(change(box), shape(cv::Rect({1, 1}, box.size())))[0];
    blobs.push_back({patch.point_at({1.0 * middle.x, 1.0 * middle.y}), cells * patch.step,
                     contrast * std::sqrt(compactness * cells)});
  }
}

}  // namespace

Circle circle_round(const Frame& frame, const Frame& background, Point point, double least_radius,
                    double most_radius) {
  Circle best;
  // Each octave of radii is looked for in cells of its own size.
  for (int step = step_for(least_radius, 8); step == 1 || 4.0 * step < most_radius; step *= 2) {
    const double from = std::max(least_radius, step > 1 ? 4.0 * step : 0);
    const double to = std::max(from, std::min(most_radius, 8.0 * step));
    const RimScores score(frame, background, around(point, 2 * to + 4 * step), step);
    Circle own;
    for (int size = 0; from + size * 0.7 * step <= to; ++size) {
      const double radius = from + size * 0.7 * step;
      const int reach = static_cast<int>(radius / step);
      for (int y = -reach; y <= reach; ++y) {
        for (int x = -reach; x <= reach; ++x) {
          if (x * x + y * y <= reach * reach)
            score.keep_better(own, point + step * Point{1.0 * x, 1.0 * y}, radius);
        }
      }
    }
    score.polish(own);
    if (own.score > best.score) best = own;
  }
  const int step = step_for(best.radius, 17);
  Circle finer{best.center, best.radius};
  const RimScores score(frame, background, around(best.center, best.radius + 8 * step), step);
  score.polish(finer);
  return {finer.center, finer.radius, best.score * score.crispness(finer)};
}

std::vector<Circle> blobs_in(const Frame& frame, const Frame& background) {
  const int step = step_for(std::max(frame.box().right, frame.box().bottom), 1000);
  const Box whole = frame.box().grown(-0.01);
  const Patch seen = frame.patch(whole, step);
  const cv::Mat4f changes = seen.colors - background.patch(whole, step).colors;
  // The exposure may have changed.
  const cv::Vec4f overall(static_cast<float>(cv::mean(changes)[0]), 0, 0, 0);
  cv::Mat1f change(changes.size());
  for (int y = 0; y < change.rows; ++y) {
    for (int x = 0; x < change.cols; ++x) change(y, x) = std::sqrt(square(changes(y, x) - overall));
  }
  std::vector<Circle> blobs;
  // The higher threshold parts a bob from its shadow.
  const auto least = static_cast<float>(std::max(10.0, 4 * cv::mean(change)[0]));
  for (const float threshold : {least, 2.2F * least, 5 * least}) add_blobs(change, threshold, seen, blobs);
  std::ranges::stable_sort(blobs, std::greater(), &Circle::score);
  return blobs;
}

}  // namespace pendula::vision
