#pragma once

#include "fit/fit.hpp"
#include "fit/shooting.hpp"

namespace pendula {

/// Fills in a fit's values and, unless it has failed, their errors and its verdict. It needs the fit's noise.
/// The longest run lasts for so many `swings`.
void assess_fit(const Shooting& best, double swings, const std::vector<Assignment>& uncertainties, Fit& fit);

}  // namespace pendula
