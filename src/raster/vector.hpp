#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "base/context.hpp"
#include "shapes/display_list.hpp"
#include "shapes/selectable_line.hpp"

namespace pendula {

enum class VectorFormat { svg, pdf };

/// In PostScript points.
struct Paper {
  double width = 0;
  double height = 0;
  /// Whether it is turned to suit the frame.
  bool turns = false;
};

constexpr double points_per_mm = 72 / 25.4;
constexpr Paper a4_paper{210 * points_per_mm, 297 * points_per_mm, true};

struct VectorPage {
  struct Layer {
    DisplayList list;
    Color background;
    double opacity = 1;
  };
  /// Back to front.
  std::vector<Layer> layers;
  /// In the frame's pixels, but below it.
  DisplayList footer;
  std::string bookmark;
  /// In black over the layers, each from its point.
  std::vector<std::pair<Point, SelectableLine>> lines;
};

/// Light and bitmaps are embedded images, and all else is paths and gradients. A glow is left out.
class VectorDocument {
 public:
  /// The share of the frame's width that paper keeps below it, for a footer.
  static constexpr double footer_share = 0.035;

  /// With no paper, a page is the frame. An SVG has one page.
  VectorDocument(VectorFormat format, Size frame, std::optional<Paper> paper);
  ~VectorDocument();

  void add(const VectorPage& page, const Context& context);
  /// Returns its bytes.
  [[nodiscard]] std::string finish();

 private:
  struct Contents;
  std::unique_ptr<Contents> contents_;
};

}  // namespace pendula
