#pragma once

#include <memory>
#include <optional>
#include <vector>
#include "picture/builder.hpp"
#include "picture/stage/viewport.hpp"
#include "shapes/curve.hpp"

namespace pendula {

/// The path of one bob, ready to be seen through a viewport.
class TrailCurve {
 public:
  struct Sight {
    /// In flat() metres.
    std::shared_ptr<const Curve> curve;
    /// Of its farthest point.
    double depth = 0;
  };
  struct Vertex {
    Vec3 at;
    double time = 0;
  };

  /// For the simulated times in `span`. With a `level`, it is laid flat at that height.
  TrailCurve(const PictureBuilder& builder, const Viewport& viewport, MemberId id, std::size_t bob,
             Range span, std::optional<double> level);

  /// It has at least the part between these times.
  [[nodiscard]] Sight seen_by(const Projection& projection, Range times) const;

 private:
  std::shared_ptr<const std::vector<Vertex>> in_depth_;
  /// While the camera rests, the curve is the same one, so that only its newest piece need be drawn.
  std::vector<std::pair<Projection, Sight>> resting_;
};

}  // namespace pendula
