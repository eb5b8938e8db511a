#include "data/arc.hpp"

#include <algorithm>
#include <cmath>

namespace pendula {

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
