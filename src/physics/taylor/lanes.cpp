#include "expressions/register.hpp"
#include "physics/taylor/series_kernel.hpp"

namespace pendula {

template <InstructionSet Set>
void expand_lanes(const SeriesLayout& layout, double* cells) {
  SeriesKernel<Lanes, Lanes::width>{layout, cells}.take_step();
}

template void expand_lanes<this_set>(const SeriesLayout&, double*);

}  // namespace pendula
