#include "typeset/tex/winding.hpp"

#include <cstddef>
#include <span>
#include <vector>

namespace pendula {
namespace {

using Verb = Path::Verb;

/// One closed piece of an outline: its start, and then the points of its lines and curves.
struct Contour {
  std::vector<Verb> verbs;
  std::vector<Point> points;
};

std::vector<Contour> closed_contours(const Path& outline) {
  std::vector<Contour> contours;
  auto next = outline.points().begin();
  for (const Verb verb : outline.verbs()) {
    if (verb == Verb::close) continue;
    Contour& contour = verb == Verb::move || contours.empty() ? contours.emplace_back() : contours.back();
    if (verb != Verb::move) contour.verbs.push_back(verb);
    for (int count = verb == Verb::curve ? 3 : 1; count > 0; --count) contour.points.push_back(*next++);
  }
  return contours;
}

/// The shoelace formula, on the control points.
double signed_area(std::span<const Point> points) {
  double twice = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Point next = points[(i + 1) % points.size()];
    twice += points[i].x * next.y - next.x * points[i].y;
  }
  return twice / 2;
}

}  // namespace

Path wound_like_glyphs(const Path& outline) {
  const std::vector<Contour> contours = closed_contours(outline);
  double area = 0;
  for (const Contour& contour : contours) area += signed_area(contour.points);
  if (area <= 0) return outline;
  Path reversed;
  for (const Contour& contour : contours) {
    auto next = contour.points.rbegin();
    reversed.move_to(*next++);
    for (auto verb = contour.verbs.rbegin(); verb != contour.verbs.rend(); ++verb) {
      if (*verb == Verb::line) {
        reversed.line_to(*next++);
      } else {
        reversed.curve_to(next[0], next[1], next[2]);
        next += 3;
      }
    }
    reversed.close();
  }
  return reversed;
}

}  // namespace pendula
