#pragma once

#include <string>
#include <vector>

#include "raster/vector.hpp"
#include "typeset/typesetter.hpp"

namespace pendula {

/// A graph on paper, whose axes hold all that is on it.
struct ReportChart {
  struct Dot {
    Point at;
    double error = 0;
  };

  std::string x_name;
  std::string y_name;
  std::vector<Dot> dots;
  /// Each is drawn as one line.
  std::vector<std::vector<Point>> lines;

  void draw(const Box& box, Typesetter& typesetter, DisplayList& list) const;
};

constexpr Color report_dot_color = Color::from_hex(0x1F5FBF);
constexpr Color report_line_color = Color::from_hex(0xE8710A);

}  // namespace pendula
