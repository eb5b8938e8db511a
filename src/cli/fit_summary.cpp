#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/text.hpp"
#include "cli/summaries.hpp"

namespace pendula {
namespace {

/// To the second digit of its error.
std::string with_error(const Fit::Value& one) {
  const int digits = one.error > 0 && one.value != 0
                         ? static_cast<int>(std::floor(std::log10(std::abs(one.value))) -
                                            std::floor(std::log10(one.error))) +
                               2
                         : 6;
  return fmt::format("{:.{}g} ± {:.2g} {}", one.value, std::clamp(digits, 2, 10), one.error, one.unit);
}

std::string in_degrees(const std::vector<double>& errors) {
  std::vector<std::string> all(errors.size());
  std::ranges::transform(errors, all.begin(),
                         [](double error) { return fmt::format("{:.3g}°", error * 180 / std::numbers::pi); });
  return listed(all, "and");
}

}  // namespace

std::string summary_of(const FitResult& result) {
  const Fit& fit = result.fit;
  std::string text = fmt::format("\"{}\" fitted to {:.4g} s of \"{}\", with one standard error:\n",
                                 result.pendulum, fit.seconds, result.measured);
  for (const Fit::Value& one : fit.values) {
    const auto set = std::ranges::find_if(fit.tied, [&](const std::vector<std::string>& names) {
      return std::ranges::count(names, one.name) > 0;
    });
    const bool idle = set != fit.tied.end() && set->size() == 1;
    text += fmt::format("  {:<16}{}{}\n", one.name,
                        idle ? fmt::format("{:.6g} {}", one.value, one.unit) : with_error(one),
                        set != fit.tied.end() ? "  *" : "");
  }
  for (const std::vector<std::string>& names : fit.tied)
    text += names.size() == 1
                ? fmt::format("* the data cannot tell {}: it does not change the motion\n", names[0])
                : fmt::format(
                      "* the data cannot tell {} apart: they can change together, and the motion stays the "
                      "same. Their errors leave that out, so measure one and vary the rest\n",
                      listed(names, "and"));
  for (const std::vector<std::string>& names : fit.alike)
    text += fmt::format("the data can barely tell {} apart\n", listed(names, "and"));
  text += fmt::format("RMS error: {} before, {} after\n", in_degrees(result.rms_before),
                      in_degrees(result.rms_after));
  if (fit.pieces > 1)
    text += fmt::format(
        "the motion is chaotic, and one start follows it for {:.3g} s; fitted in {} pieces with starts of "
        "their own, the RMS error is {}\n",
        result.follows_until, fit.pieces, in_degrees(fit.rms_in_pieces));
  return text + fmt::format("wrote {}{}\n", result.file.string(),
                            fit.failure.empty() ? "" : ", with values that are not to be trusted");
}

}  // namespace pendula
