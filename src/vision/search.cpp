#include "vision/search.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace pendula::vision {

std::vector<Point> likely_places(const Frame& frame, const Frame& background, const Appearance& appearance,
                                 Point sweep, const Box& area, const std::function<bool(Point)>& is_allowed) {
  const Box inside = area.within(frame.box());
  if (inside.empty()) return {};
  const int step = std::max(step_for(appearance.radius(), 5), appearance.step());
  const Smear at_origin{{}, appearance.radius(), sweep};
  const cv::Size half(static_cast<int>(at_origin.box().right / step) + 2,
                      static_cast<int>(at_origin.box().bottom / step) + 2);
  const int finer = step / appearance.step();
  cv::Mat4f bob = appearance.drawn_on(
      {cv::Mat4f(half * 2 * finer), -cv::Point(half * finer), appearance.step()}, at_origin);
  cv::resize(bob, bob, half * 2, 0, 0, cv::INTER_AREA);

  const Box wider{inside.left - half.width * step, inside.top - half.height * step,
                  inside.right + half.width * step, inside.bottom + half.height * step};
  const Patch seen = frame.patch(wider, step);
  cv::Mat4f wall = background.patch(wider, step).colors;
  cv::Mat4f change = seen.colors - wall;
  // A bob of colour c and cover a lowers the sum of the squares of the change d from the wall w by
  // 2 (c · d - a d · w) + 2 a c · w - a² w² - c², of which the first two terms are correlations.
  for (int y = 0; y < wall.rows; ++y) {
    for (int x = 0; x < wall.cols; ++x) {
      change(y, x)[3] = -change(y, x).dot(wall(y, x));
      wall(y, x)[3] = -square(wall(y, x)) / 2;
    }
  }
  cv::Mat4f covered = bob.clone();
  double own = 0;
  for (cv::Vec4f& cell : covered) {
    own += square(cell) - cell[3] * cell[3];
    cell *= cell[3];
  }
  cv::Mat1f gain;
  cv::Mat1f more;
  cv::matchTemplate(change, bob, gain, cv::TM_CCORR);
  cv::matchTemplate(wall, covered, more, cv::TM_CCORR);
  gain += more - own / 2;

  cv::dilate(gain, more, cv::Mat::ones(5, 5, CV_8U));
  std::vector<std::pair<float, Point>> peaks;
  for (int y = 0; y < gain.rows; ++y) {
    for (int x = 0; x < gain.cols; ++x) {
      if (gain(y, x) > 0 && gain(y, x) == more(y, x))
        peaks.emplace_back(-gain(y, x), seen.point_at({x + half.width - 0.5, y + half.height - 0.5}));
    }
  }
  std::ranges::sort(peaks);
  std::vector<Point> places;
  for (const auto& [loss, place] : peaks) {
    if (places.size() < 4 && is_allowed(place)) places.push_back(place);
  }
  return places;
}

}  // namespace pendula::vision
