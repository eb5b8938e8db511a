#include "physics/trig.hpp"

#include <sleef.h>

namespace pendula {

SinCos<double> sin_cos(double angle) {
  const auto both = Sleef_cinz_sincosd1_u35purec(angle);
  return {both.x, both.y};
}

}  // namespace pendula
