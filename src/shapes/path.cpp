#include "shapes/path.hpp"

#include <array>
#include <numbers>
#include <utility>

namespace pendula {

Path& Path::add(Verb verb, std::initializer_list<Point> points) {
  verbs_.push_back(verb);
  points_.insert(points_.end(), points);
  return *this;
}

Path& Path::dashes(Point from, Point to, double dash) {
  const int count = static_cast<int>(std::clamp(std::round(length(to - from) / dash / 2), 1.0, 1000.0));
  const double pieces = 2.0 * count - 1;
  for (int i = 0; i < count; ++i)
    segment(between(from, to, 2 * i / pieces), between(from, to, (2 * i + 1) / pieces));
  return *this;
}

Path& Path::rectangle(const Box& box) {
  return segment({box.left, box.top}, {box.right, box.top})
      .line_to({box.right, box.bottom})
      .line_to({box.left, box.bottom})
      .close();
}

Path& Path::rounded_rectangle(const Box& box, double radius) {
  const std::array<Point, 4> corners{
      {{box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}}};
  const auto towards = [&](std::size_t corner, std::size_t other, double distance) {
    const Point way = corners[other % 4] - corners[corner];
    return corners[corner] + std::min(distance / std::max(length(way), 1e-9), 0.5) * way;
  };
  for (std::size_t i = 0; i < 4; ++i) {
    add(i == 0 ? Verb::move : Verb::line, {towards(i, i + 3, radius)});
    curve_to(towards(i, i + 3, 0.448 * radius), towards(i, i + 1, 0.448 * radius), towards(i, i + 1, radius));
  }
  return close();
}

Path& Path::arc(Point center, double radius, double from, double to) {
  const int pieces = std::max(1, static_cast<int>(std::ceil(std::abs(to - from) / 1.1)));
  const double sweep = (to - from) / pieces;
  // Control points this far along the tangents put the middle of each curve on the circle.
  const double handle = 4.0 / 3 * std::tan(sweep / 4) * radius;
  const auto at = [&](double angle, double along) {
    const Point out{std::cos(angle), std::sin(angle)};
    return center + radius * out + along * Point{-out.y, out.x};
  };
  move_to(at(from, 0));
  for (int i = 0; i < pieces; ++i) {
    const double start = from + i * sweep;
    curve_to(at(start, handle), at(start + sweep, -handle), at(start + sweep, 0));
  }
  return *this;
}

Path& Path::circle(Point center, double radius) {
  return arc(center, radius, 0, 2 * std::numbers::pi).close();
}

Path& Path::append(const Path& other, const Transform& transform) {
  verbs_.insert(verbs_.end(), other.verbs_.begin(), other.verbs_.end());
  for (const Point point : other.points_) points_.push_back(transform(point));
  return *this;
}

Box Path::bounds() const {
  Box box;
  for (const Point point : points_) box.include(point);
  return box;
}

Path Path::through(std::vector<Point> points) const {
  Path moved;
  moved.verbs_ = verbs_;
  moved.points_ = std::move(points);
  return moved;
}

Path Path::beginning(double share) const {
  Path drawn;
  double left = share * static_cast<double>(verbs_.size());
  const Point* next = points_.data();
  for (std::size_t i = 0; i < verbs_.size() && left > 0; ++i, left -= 1) {
    const double t = std::min(left, 1.0);
    if (verbs_[i] == Verb::close) {
      drawn.close();
    } else if (verbs_[i] == Verb::move) {
      drawn.move_to(*next++);
    } else if (verbs_[i] == Verb::line) {
      drawn.line_to(between(next[-1], next[0], t));
      ++next;
    } else {
      // De Casteljau's construction.
      const Point a = between(next[-1], next[0], t);
      const Point b = between(next[0], next[1], t);
      const Point ab = between(a, b, t);
      drawn.curve_to(a, ab, between(ab, between(b, between(next[1], next[2], t), t), t));
      next += 3;
    }
  }
  return drawn;
}

}  // namespace pendula
