#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "shapes/geometry.hpp"

namespace pendula {

/// An outline of lines and cubic Bézier curves.
class Path {
 public:
  enum class Verb : std::uint8_t { move, line, curve, close };

  Path& move_to(Point to) { return add(Verb::move, {to}); }
  Path& line_to(Point to) { return add(Verb::line, {to}); }
  Path& curve_to(Point first, Point second, Point to) { return add(Verb::curve, {first, second, to}); }
  Path& close() { return add(Verb::close, {}); }

  Path& segment(Point from, Point to) { return move_to(from).line_to(to); }
  Path& dashes(Point from, Point to, double dash);
  Path& rectangle(const Box& box);
  Path& rounded_rectangle(const Box& box, double radius);
  /// Starts a new piece. Angles run from the +x axis towards +y.
  Path& arc(Point center, double radius, double from, double to);
  Path& circle(Point center, double radius);
  Path& append(const Path& other, const Transform& transform = {});

  [[nodiscard]] const std::vector<Verb>& verbs() const { return verbs_; }
  [[nodiscard]] const std::vector<Point>& points() const { return points_; }
  [[nodiscard]] bool empty() const { return verbs_.empty(); }
  /// Holds the control points too, which for glyphs is the same as holding the ink.
  [[nodiscard]] Box bounds() const;
  /// The same lines and curves through as many other points.
  [[nodiscard]] Path through(std::vector<Point> points) const;
  /// The first `share` of its lines and curves, as a pen would have drawn it so far.
  [[nodiscard]] Path beginning(double share) const;

 private:
  Path& add(Verb verb, std::initializer_list<Point> points);

  std::vector<Verb> verbs_;
  std::vector<Point> points_;
};

/// A path that is shared never changes, so what was drawn of it can be kept for the next frame.
using SharedPath = std::shared_ptr<const Path>;
inline SharedPath shared(Path path) { return std::make_shared<const Path>(std::move(path)); }

}  // namespace pendula
