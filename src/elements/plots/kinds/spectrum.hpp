#pragma once

#include "physics/measures/spectrum.hpp"

namespace pendula {

struct SpectrumOptions {
  Window window{};
};

}  // namespace pendula
