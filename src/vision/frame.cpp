#include "vision/frame.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

namespace pendula::vision {
namespace {

/// Past the plane's edge, that edge is repeated.
cv::Mat part_of(const cv::Mat& plane, const cv::Rect& wanted) {
  const cv::Rect whole({}, plane.size());
  if ((wanted & whole) == wanted) return plane(wanted);
  const cv::Rect inside = wanted & whole;
  if (inside.empty()) return cv::Mat::zeros(wanted.size(), plane.type());
  cv::Mat padded;
  cv::copyMakeBorder(plane(inside), padded, inside.y - wanted.y, wanted.br().y - inside.br().y,
                     inside.x - wanted.x, wanted.br().x - inside.br().x, cv::BORDER_REPLICATE);
  return padded;
}

}  // namespace

int step_for(double radius, double most_cells) {
  int step = 1;
  while (radius > step * most_cells) step *= 2;
  return step;
}

cv::Vec4f color_at(const cv::Mat4f& colors, Point index) {
  const double x = std::clamp(index.x, 0.0, colors.cols - 1.001);
  const double y = std::clamp(index.y, 0.0, colors.rows - 1.001);
  const int column = static_cast<int>(x);
  const int row = static_cast<int>(y);
  const auto right = static_cast<float>(x - column);
  const auto below = static_cast<float>(y - row);
  const auto along = [&](const cv::Vec4f* line) {
    return line[column] + (line[column + 1] - line[column]) * right;
  };
  return along(colors[row]) * (1 - below) + along(colors[row + 1]) * below;
}

Frame::Frame(const Planes& given) : gain(std::ldexp(1.0, 8 - given.bits)), owner(given.owner) {
  for (std::size_t i = 0; i < planes.size(); ++i) {
    const auto& [data, width, height, stride] = given.planes[i];
    planes[i] = cv::Mat(height, width, given.bits > 8 ? CV_16U : CV_8U, data, stride);
  }
}

cv::Size Frame::subsampling(std::size_t plane) const {
  return {planes[plane].cols < planes[0].cols ? 2 : 1, planes[plane].rows < planes[0].rows ? 2 : 1};
}

Patch Frame::patch(const Box& area, int step) const {
  // With even edges, it holds whole pixels of the colour planes.
  const auto below = [&](double place) { return 2 * static_cast<int>(std::floor(place / step / 2)); };
  const cv::Rect cells(cv::Point(below(area.left), below(area.top)),
                       cv::Point(below(area.right) + 2, below(area.bottom) + 2));
  std::array<cv::Mat1f, 3> values;
  for (std::size_t i = 0; i < planes.size(); ++i) {
    const auto [across, down] = subsampling(i);
    cv::Mat part = part_of(planes[i], {cells.x * step / across, cells.y * step / down,
                                       cells.width * step / across, cells.height * step / down});
    // Halving is much quicker than any other ratio.
    while (part.cols >= 2 * cells.width && part.rows >= 2 * cells.height)
      cv::resize(part, part, part.size() / 2, 0, 0, cv::INTER_AREA);
    part.convertTo(values[i], CV_32F, gain, i == 0 ? -16 : -128);
    if (part.size() != cells.size()) cv::resize(values[i], values[i], cells.size());
  }
  // Halved colour belongs to the left of two pixels in some files and between them in others, and most are
  // labelled as the first. Halfway, it is a quarter of a pixel out in either.
  const float shift = subsampling(1).width > 1 ? 0.25F / static_cast<float>(step) : 0;
  Patch result{cv::Mat4f(cells.size()), cells.tl(), step};
  for (int y = 0; y < cells.height; ++y) {
    const std::array<const float*, 3> lines{values[0][y], values[1][y], values[2][y]};
    for (int x = 0; x < cells.width; ++x) {
      const int next = std::min(x + 1, cells.width - 1);
      result.colors(y, x) = {lines[0][x], lines[1][x] + shift * (lines[1][next] - lines[1][x]),
                             lines[2][x] + shift * (lines[2][next] - lines[2][x]), 0};
    }
  }
  cv::GaussianBlur(result.colors, result.colors, {3, 3}, 0.6);
  return result;
}

bool Frame::looks_like(const Frame& other) const {
  cv::Mat change;
  cv::absdiff(planes[0], other.planes[0], change);
  for (int i = 0; i < 3; ++i)
    cv::resize(change(cv::Rect({}, change.size() / 2 * 2)), change, change.size() / 2, 0, 0, cv::INTER_AREA);
  return cv::norm(change, cv::NORM_INF) * gain < 16;
}

}  // namespace pendula::vision
