#pragma once

#include <vector>

#include "elements/annotation.hpp"
#include "picture/builder.hpp"
#include "picture/stage/panel_parts.hpp"

namespace pendula {

/// Says in a corner of a panel what its arrows' lengths stand for: a bar for forces, and one for
/// accelerations. Returns the room that they take.
std::vector<Box> add_scale_bars(const std::vector<Instance<Annotation>>& annotations, const PanelView& view,
                                const Box& bounds, PictureBuilder& builder);

}  // namespace pendula
