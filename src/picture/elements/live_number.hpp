#pragma once

#include <cmath>
#include <functional>
#include <string>
#include "elements/readout.hpp"
#include "picture/builder.hpp"

namespace pendula {

/// A number that changes from frame to frame.
struct LiveNumber {
  /// At a video time.
  std::function<double(double time)> value;
  /// Of all that it shows, which gives its field a width.
  Range extent;
  bool has_gaps = false;
  /// Unless its readout has a label.
  std::string usual_label;
  /// Perhaps draws a picture for a value in a square before the label.
  std::function<void(double value, const Box& square, double opacity, DisplayList&)> icon;
};

/// With the label, the unit and the look of a readout.
[[nodiscard]] PictureBuilder::Finish prepare_number(const Element& element, const Readout& readout,
                                                    const LiveNumber& number, PictureBuilder& builder);

/// The same for the readout's own quantity, which it shows up to `most`.
[[nodiscard]] PictureBuilder::Finish prepare_readout(const Element& element, const Readout& readout,
                                                     PictureBuilder& builder, double most = INFINITY);

}  // namespace pendula
