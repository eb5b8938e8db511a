#pragma once

#include <span>
#include <string>
#include <vector>

#include "physics/chain/chain.hpp"
#include "physics/system.hpp"

// The numbers of a chain that a sweep or a fit can vary. See System for what each call does.

namespace pendula {

[[nodiscard]] std::vector<Parameter> chain_parameters(std::size_t links);

[[nodiscard]] double parameter_of(Chain chain, const Variable& variable);

[[nodiscard]] Chain chain_with(Chain chain, const std::vector<Parameter>& parameters,
                               std::span<const Assignment> assignments);

/// `rate` is the typical_rate() of its motion.
[[nodiscard]] FitScale fit_scale_of(const Chain& chain, const Parameter& parameter, double rate);

[[nodiscard]] std::vector<std::string> keys_worth_fitting(const Chain& chain);

}  // namespace pendula
