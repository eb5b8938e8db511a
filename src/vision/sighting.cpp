#include "vision/sighting.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>
#include <vector>

namespace pendula::vision {
namespace {

/// What a cell of a drawn bob adds to the background there.
cv::Vec4f added_by(const cv::Vec4f& drawn, const cv::Vec4f& behind) {
  return {drawn[0] - drawn[3] * behind[0], drawn[1] - drawn[3] * behind[1], drawn[2] - drawn[3] * behind[2],
          0};
}

/// The normal equations of a move, in cells.
struct Normals {
  double xx = 1e-3, xy = 0, yy = 1e-3, x = 0, y = 0;
  /// The weighted mean square of the residuals.
  double scatter = 0;
  /// The products of the slopes of the bob with those of the frame.
  double shown = 0;

  [[nodiscard]] Point move() const {
    return (1 / (xx * yy - xy * xy)) * Point{yy * x - xy * y, xx * y - xy * x};
  }
  [[nodiscard]] double weakest() const { return (xx + yy) / 2 - std::hypot((xx - yy) / 2, xy); }
};

/// Residuals well above `scatter` count for less, since they are of something else, such as a finger.
Normals normals_of(const cv::Mat4f& seen, const cv::Mat4f& behind, const cv::Mat4f& drawn, double scatter) {
  Normals sums;
  double weights = 1e-9;
  const auto softness = static_cast<float>(1 / (6 * scatter + 40));
  for (int y = 1; y + 1 < seen.rows; ++y) {
    const cv::Vec4f* above = drawn[y - 1];
    const cv::Vec4f* line = drawn[y];
    const cv::Vec4f* below = drawn[y + 1];
    for (int x = 1; x + 1 < seen.cols; ++x) {
      if (above[x][3] + below[x][3] + line[x - 1][3] + line[x + 1][3] == 0) continue;
      const cv::Vec4f& wall = behind(y, x);
      const cv::Vec4f residual = seen(y, x) - wall - added_by(line[x], wall);
      const cv::Vec4f by_x = added_by(line[x - 1] - line[x + 1], wall) * 0.5F;
      const cv::Vec4f by_y = added_by(above[x] - below[x], wall) * 0.5F;
      const float weight = 1 / (1 + softness * square(residual));
      sums.xx += weight * square(by_x);
      sums.xy += weight * by_x.dot(by_y);
      sums.yy += weight * square(by_y);
      sums.x += weight * by_x.dot(residual);
      sums.y += weight * by_y.dot(residual);
      sums.shown += weight * 0.5F *
                    (by_x.dot(seen(y, x - 1) - seen(y, x + 1)) + by_y.dot(seen(y - 1, x) - seen(y + 1, x)));
      sums.scatter += weight * square(residual);
      weights += weight;
    }
  }
  sums.scatter /= weights;
  return sums;
}

/// The background with the bob's shadow on it, as far as the frame bears that out. The shadow is taken from
/// the light that the bob does not cover, and the picture has that light times the share that is not covered.
cv::Mat4f shaded(const cv::Mat4f& known, const cv::Mat1f& shadow, const cv::Mat4f& seen,
                 const cv::Mat4f& drawn) {
  if (shadow.empty()) return known;
  double shown = 0;
  double expected = 1;
  for (int y = 0; y < seen.rows; ++y) {
    for (int x = 0; x < seen.cols; ++x) {
      if (shadow(y, x) == 0 || drawn(y, x)[3] > 0.01F) continue;
      shown += shadow(y, x) * known(y, x).dot(known(y, x) - seen(y, x));
      expected += shadow(y, x) * shadow(y, x) * square(known(y, x));
    }
  }
  const auto depth = static_cast<float>(std::clamp((shown + 1) / expected, 0.0, 1.2));
  cv::Mat4f darker(known.size());
  for (int y = 0; y < seen.rows; ++y) {
    for (int x = 0; x < seen.cols; ++x)
      darker(y, x) = known(y, x) * (1 - std::min(depth * shadow(y, x) / (1.001F - drawn(y, x)[3]), 0.8F));
  }
  return darker;
}

/// The background, with whatever has changed round the bob carried on underneath it: the light, or something
/// that passes behind. `noise` gets the usual square of what then remains outside the bob.
cv::Mat4f as_it_is_now(const cv::Mat4f& known, const cv::Mat4f& seen, const cv::Mat4f& drawn, double cells,
                       double& noise) {
  cv::Mat1b is_covered(seen.size());
  std::transform(drawn.begin(), drawn.end(), is_covered.begin(),
                 [](const cv::Vec4f& cell) { return cell[3] > 0.01F; });
  cv::dilate(is_covered, is_covered, cv::Mat());
  cv::Mat4f changes = seen - known;
  for (int y = 0; y < seen.rows; ++y) {
    for (int x = 0; x < seen.cols; ++x)
      changes(y, x) = is_covered(y, x) != 0 ? cv::Vec4f() : changes(y, x) + cv::Vec4f(0, 0, 0, 1);
  }
  cv::Mat4f near;
  cv::Mat4f far;
  cv::blur(changes, near, {5, 5});
  const int width = 2 * static_cast<int>(cells) + 9;
  cv::blur(near, far, {width, width});
  cv::Mat4f now(seen.size());
  std::vector<float> remains;
  for (int y = 0; y < seen.rows; ++y) {
    for (int x = 0; x < seen.cols; ++x) {
      const cv::Vec4f sum = near(y, x) + far(y, x) * 0.1F;
      const float scale = 1 / (sum[3] + 1e-6F);
      now(y, x) = known(y, x) + cv::Vec4f(sum[0], sum[1], sum[2], 0) * scale;
      if (is_covered(y, x) == 0 && (x + y) % 4 == 0) remains.push_back(square(seen(y, x) - now(y, x)));
    }
  }
  const auto middle = remains.begin() + std::ssize(remains) / 2;
  std::nth_element(remains.begin(), middle, remains.end());
  noise = remains.empty() ? 0 : 1.4 * *middle;
  return now;
}

void assess(Sighting& found, const Patch& seen, double noise) {
  found.residuals = {cv::Mat4f::zeros(seen.colors.size()), seen.corner, seen.step};
  double before = 0, after = 0, shown = 0, cells = 0;
  for (int y = 0; y < seen.colors.rows; ++y) {
    for (int x = 0; x < seen.colors.cols; ++x) {
      const cv::Vec4f& drawn = found.drawn(y, x);
      const cv::Vec4f change = seen.colors(y, x) - found.behind(y, x);
      const cv::Vec4f added = added_by(drawn, found.behind(y, x));
      found.residuals.colors(y, x) = change - added;
      if (drawn[3] < 0.01F) continue;
      before += square(change);
      after += square(change - added);
      shown += change.dot(added);
      found.contrast += square(added);
      ++cells;
    }
  }
  found.strength = shown / (found.contrast + 1e-9);
  // A highlight that is too bright for the camera is not dimmed by blur, so too strong a bob is no fault.
  if (found.strength > 1) after = before - found.strength * shown;
  if (before > 2 * cells * noise + cells)
    found.misfit = std::max(after - cells * noise, 0.0) / (before - cells * noise);
}

}  // namespace

double Sighting::pull_towards(const Smear& other, const Appearance& appearance) const {
  const cv::Mat4f changed = appearance.drawn_on(residuals, other);
  double along = 0;
  // It is not pulled far by what it barely shows.
  double size = 1e-3 * contrast + 1e-9;
  for (int y = 0; y < drawn.rows; ++y) {
    for (int x = 0; x < drawn.cols; ++x) {
      if (changed(y, x)[3] == drawn(y, x)[3]) continue;
      const cv::Vec4f change = added_by(changed(y, x) - drawn(y, x), behind(y, x));
      along += change.dot(residuals.colors(y, x));
      size += square(change);
    }
  }
  return along / size;
}

Sighting sight(const Frame& frame, const Frame& background, const Appearance& appearance,
               const Smear& guess) {
  const int step = appearance.step();
  const double leeway = 0.4 * guess.radius + 2 * step;
  const Box area = guess.box().grown(leeway + 3 * step);
  const Patch seen = frame.patch(area, step);
  const cv::Mat4f known = background.patch(area, step).colors;
  Sighting found{.smear = guess, .behind = known};
  Normals normals{.scatter = 1e4};
  const auto settle = [&](int rounds, double enough) {
    for (int round = 0; round < rounds; ++round) {
      normals = normals_of(seen.colors, found.behind, found.drawn, normals.scatter);
      // Differences between cells understate the slopes, and so overstate the move.
      const Point move = 0.85 * normals.move();
      found.smear.center = found.smear.center + step * std::min(1.0, 2 / length(move)) * move;
      if (length(move) < 0.03) break;
      found.drawn = appearance.drawn_on(seen, found.smear);
      if (length(move) < enough) break;
    }
  };
  const auto shade = [&] {
    return shaded(known, appearance.shadow_on(seen, found.smear), seen.colors, found.drawn);
  };
  found.drawn = appearance.drawn_on(seen, guess);
  found.behind = shade();
  settle(8, 0.25);
  if (const Point way = found.smear.center - guess.center;
      std::max(std::abs(way.x), std::abs(way.y)) > leeway)
    return found;
  double noise = 0;
  found.behind = as_it_is_now(shade(), seen.colors, found.drawn, guess.radius / step, noise);
  settle(6, 0);
  assess(found, seen, noise);
  found.relief = normals.shown / (normals.xx + normals.yy);
  found.sharpness = normals.weakest() / (step * step);
  // Neighbouring cells share their noise.
  found.error = 2 * step * std::sqrt(normals.scatter / 3 / normals.weakest());
  return found;
}

}  // namespace pendula::vision
