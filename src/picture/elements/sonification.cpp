#include "elements/sonification.hpp"
#include "picture/builder.hpp"

namespace pendula {

// It has a schedule as other elements do, and nothing to draw.
PictureBuilder::Finish prepare(const std::vector<Instance<Sonification>>& /*sounds*/,
                               PictureBuilder& /*builder*/) {
  return [] {};
}

}  // namespace pendula
