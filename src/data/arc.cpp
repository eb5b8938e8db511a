#include "data/arc.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace pendula {
namespace {

using Triple = std::array<double, 3>;

double inner_product_of(const Triple& a, const Triple& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

Triple cross_product_of(const Triple& a, const Triple& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// Taubin's fit, which noise does not shrink on a short arc. About the points' mean, with s as their mean x²
/// + y², a circle is a (x² + y² - s) / 2√s + b x + c y = 0, and the best (a, b, c) is the least eigenvector
/// of those terms' moments.
FittedCircle taubin_circle(const std::vector<ArcCenter>& points) {
  const auto count = static_cast<double>(points.size());
  ArcCenter mean;
  for (const auto& [x, y] : points) mean = {mean.x + x / count, mean.y + y / count};
  double spread = 0;
  for (const auto& [x, y] : points)
    spread += ((x - mean.x) * (x - mean.x) + (y - mean.y) * (y - mean.y)) / count;
  const double root = std::sqrt(spread);
  std::array<Triple, 3> moments{};
  for (const ArcCenter& point : points) {
    const double x = (point.x - mean.x) / root;
    const double y = (point.y - mean.y) / root;
    const Triple terms{(x * x + y * y - 1) / 2, x, y};
    for (std::size_t i = 0; i < 3; ++i) {
      for (std::size_t k = 0; k < 3; ++k) moments[i][k] += terms[i] * terms[k] / count;
    }
  }
  // Inverse iteration. The adjugate serves even for exact points, whose moments have no inverse.
  const std::array<Triple, 3> adjugate{cross_product_of(moments[1], moments[2]),
                                       cross_product_of(moments[2], moments[0]),
                                       cross_product_of(moments[0], moments[1])};
  const auto times = [](const std::array<Triple, 3>& matrix, const Triple& vector) {
    return Triple{inner_product_of(matrix[0], vector), inner_product_of(matrix[1], vector),
                  inner_product_of(matrix[2], vector)};
  };
  Triple best = std::ranges::max(adjugate, {}, [](const Triple& row) { return inner_product_of(row, row); });
  for (int i = 0; i < 30; ++i) {
    best = times(adjugate, best);
    const double size = std::sqrt(inner_product_of(best, best));
    for (double& part : best) part /= size;
  }
  const double least = std::max(inner_product_of(best, times(moments, best)), 1e-16);
  const double second =
      (adjugate[0][0] + adjugate[1][1] + adjugate[2][2]) / (moments[0][0] + moments[1][1] + moments[2][2]);
  return {{mean.x - root * best[1] / best[0], mean.y - root * best[2] / best[0]},
          root / std::abs(best[0]),
          // A cloud that is as thick as it is long is no arc, however many points it has.
          least < 0.1 * second ? std::sqrt(least / second / count) / std::abs(best[0]) : INFINITY};
}

}  // namespace

FittedCircle circle_through(std::vector<ArcCenter> points) {
  constexpr std::size_t fewest = 12;
  if (points.size() < fewest) return {.error = INFINITY};
  // One point that is far from all the rest would bend even the first fit.
  FittedCircle circle;
  for (const auto side : {&ArcCenter::x, &ArcCenter::y}) {
    std::vector<double> values(points.size());
    std::ranges::transform(points, values.begin(), side);
    std::ranges::sort(values);
    circle.center.*side = values[values.size() / 2];
  }
  for (int round = 0; round < 3; ++round) {
    const auto miss_of = [&](const ArcCenter& point) {
      const double x = point.x - circle.center.x;
      const double y = point.y - circle.center.y;
      return std::abs(std::sqrt(x * x + y * y) - circle.radius);
    };
    std::vector<double> misses(points.size());
    std::ranges::transform(points, misses.begin(), miss_of);
    std::ranges::sort(misses);
    const double most = 4 * misses[misses.size() * 19 / 20];
    std::erase_if(points, [&](const ArcCenter& point) { return miss_of(point) > most; });
    circle = taubin_circle(points);
    if (!std::isfinite(circle.radius)) break;
  }
  return circle;
}

// On a circle round (a, b), r² = 2 a x + 2 b y + c, which is a straight line to fit.
Arc arc_through(std::span<const double> angles, std::span<const double> distances) {
  const auto count = static_cast<double>(angles.size());
  const auto for_each_point = [&](const auto& visit) {
    for (std::size_t i = 0; i < angles.size(); ++i)
      visit(distances[i] * std::sin(angles[i]), -distances[i] * std::cos(angles[i]),
            distances[i] * distances[i] / 2);
  };
  double mean_x = 0, mean_y = 0, mean_z = 0;
  for_each_point([&](double x, double y, double z) {
    mean_x += x / count;
    mean_y += y / count;
    mean_z += z / count;
  });
  double xx = 0, xy = 0, yy = 0, xz = 0, yz = 0, zz = 0;
  for_each_point([&](double x, double y, double z) {
    x -= mean_x;
    y -= mean_y;
    z -= mean_z;
    xx += x * x;
    xy += x * y;
    yy += y * y;
    xz += x * z;
    yz += y * z;
    zz += z * z;
  });
  const double determinant = xx * yy - xy * xy;
  const ArcCenter center{(xz * yy - yz * xy) / determinant, (yz * xx - xz * xy) / determinant};
  const double unexplained = std::max(zz - center.x * xz - center.y * yz, 0.0);
  const double offset = std::hypot(center.x, center.y);
  const double radius = std::sqrt(2 * (mean_z - center.x * mean_x - center.y * mean_y) + offset * offset);
  // In a short arc, noise alone pulls the centre towards the points. The arc's depth must stand well above
  // it.
  const double noise_squared = unexplained / count / (radius * radius);
  const double depth_squared = determinant / (xx + yy) / count;
  if (count < 20) return {};
  if (zz - unexplained > 40 * unexplained / count && depth_squared > 8 * noise_squared &&
      offset > 4 * radius * noise_squared / depth_squared && offset > radius / 100)
    return {true, center};

  // A short arc shows its centre only roughly, but that may still be far from the origin.
  std::vector<ArcCenter> points;
  for_each_point([&](double x, double y, double /*z*/) { points.push_back({x, y}); });
  if (const FittedCircle circle = circle_through(points);
      circle.shows_its_center() &&
      std::hypot(circle.center.x, circle.center.y) > (0.5 + 5 * circle.error) * circle.radius)
    return {true, circle.center};

  // Round the origin, the distance does not change along the arc, however short that is.
  const double direction = std::atan2(2 * xy, xx - yy) / 2;
  const double along_x = std::cos(direction);
  const double along_y = std::sin(direction);
  const double along_squares = along_x * along_x * xx + 2 * along_x * along_y * xy + along_y * along_y * yy;
  const double aside = (along_x * xz + along_y * yz) / along_squares;
  return {aside * aside * along_squares > 0.8 * zz && std::abs(aside) > std::sqrt(2 * mean_z) / 10 &&
          along_squares > 0.98 * (xx + yy)};
}

}  // namespace pendula
