#include "app/fit/fit_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/text.hpp"

namespace pendula {
namespace {

/// Both numbers end at the second digit of the error.
std::string with_error(const Fit::Value& one) {
  if (!one.error) return trimmed(fmt::format("{:.6g} {}", one.value, one.unit));
  const double error = std::max(*one.error, 1e-10 * std::abs(one.value) + 1e-99);
  const auto exponent_of = [](double size) { return static_cast<int>(std::floor(std::log10(size * 1.005))); };
  const int last = exponent_of(error) - 1;
  const int first = exponent_of(std::max(std::abs(one.value), error));
  if (first >= -4)
    return trimmed(fmt::format("{0:.{2}f} ± {1:.{2}f} {3}", one.value, error, std::max(-last, 0), one.unit));
  const double power = std::pow(10, first);
  return trimmed(fmt::format("{0:.{2}f}e{3} ± {1:.{2}f}e{3} {4}", one.value / power, error / power,
                             first - last, first, one.unit));
}

/// One for each coordinate.
std::string amounts_of(const Fit& fit, const std::vector<double>& values) {
  std::vector<std::string> all(values.size());
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = amount_text(values[i], fit.observed[i], 3);
  return listed(all, "and");
}

std::string table_of(const Fit& fit) {
  std::string text;
  std::vector<std::string> without_error;
  for (const Fit::Value& one : fit.values) {
    const bool tied = std::ranges::any_of(fit.tied, [&](const std::vector<std::string>& names) {
      return std::ranges::count(names, one.name) > 0;
    });
    if (!one.error && !tied && fit.failure.empty()) without_error.push_back(one.name);
    text += fmt::format("  {:<15} {}{}\n", one.name, with_error(one),
                        tied || (!one.error && fit.failure.empty()) ? "  *" : "");
  }
  for (const std::vector<std::string>& names : fit.tied)
    text += names.size() == 1
                ? fmt::format("* the data cannot tell {}: it does not change the motion\n", names[0])
                : fmt::format(
                      "* the data cannot tell {} apart: they can change together, and the motion stays the "
                      "same. These values come from your guess, so measure one and vary the rest\n",
                      listed(names, "and"));
  if (!without_error.empty())
    text += fmt::format("* the data say too little of {} to give an error\n", listed(without_error, "and"));
  if (!fit.combinations.empty()) text += "the data do fix:\n";
  for (const Fit::Value& one : fit.combinations)
    text += fmt::format("  {:<14}  {}\n", one.name, with_error(one));
  for (const std::vector<std::string>& names : fit.alike)
    text += fmt::format("the data can barely tell {} apart\n", listed(names, "and"));
  return text;
}

std::string outliers_line(const Fit& fit) {
  std::vector<std::string> rows;
  for (const Observation& one : fit.outliers) {
    if (rows.empty() || rows.back() != std::to_string(one.row)) rows.push_back(std::to_string(one.row));
  }
  if (rows.empty()) return "";
  const std::size_t count = rows.size();
  if (count > 12) {
    rows.resize(10);
    rows.push_back(fmt::format("{} more", count - 10));
  }
  return count == 1 ? fmt::format("row {} is far from the rest, and was left out\n", rows[0])
                    : fmt::format("rows {} are far from the rest, and were left out\n", listed(rows, "and"));
}

std::string bias_line(const Fit& fit) {
  if (!fit.member.system->in_full()) return "";
  std::vector<std::string> biases;
  for (const auto* values : {&fit.values, &fit.combinations}) {
    for (const Fit::Value& one : *values) {
      if (!one.bias || !one.error || one.value == *one.bias) continue;
      biases.push_back(fmt::format("{} {:.2g}% too {}", one.name,
                                   100 * std::abs(*one.bias / (one.value - *one.bias)),
                                   *one.bias > 0 ? "large" : "small"));
    }
  }
  if (biases.empty()) return "";
  return fmt::format(
      "at this swing of {:.3g}°, the small-angle model makes {}. The errors include that bias; to be rid of "
      "it, "
      "remove 'model' from the pendulum\n",
      std::ranges::max(fit.amplitude) * 180 / std::numbers::pi, listed(biases, "and"));
}

std::string verdict_line(const Fit& fit) {
  if (!fit.structured) return "the model follows the data: what it misses looks like noise\n";
  double ratio = 0;
  for (std::size_t i = 0; i < fit.noise.size(); ++i)
    ratio = std::max(ratio, fit.rms_in_pieces[i] / std::max(fit.noise[i], 1e-12));
  return fmt::format(
      "the model does not explain all of the data: what it misses is {} the noise, and has a pattern. The "
      "errors "
      "have been widened to allow for that{}\n",
      ratio < 1.15 ? "about as large as" : fmt::format("{:.{}f} times", ratio, ratio < 10 ? 1 : 0),
      fit.remedy.empty() ? "" : ". For a better fit, " + fit.remedy);
}

std::string releases_lines(const FitResult& result) {
  std::string text;
  for (const Release& release : result.releases)
    text += fmt::format(
        "{}the pendulum is first held still, so the fit starts at its release, after {:.2f} s, in row {}\n",
        result.fit.runs > 1 ? fmt::format("in run {}, ", release.run + 1) : "", release.seconds, release.row);
  return text;
}

std::string frictions_table(const std::vector<FrictionTrial>& trials) {
  if (trials.empty()) return "";
  std::string text = "the RMS error with each kind of friction:\n";
  std::vector<std::string> supported;
  for (const FrictionTrial& trial : trials) {
    text += fmt::format("    {:<23} {}{}\n", trial.name, amounts_of(trial.fit, trial.fit.rms_in_pieces),
                        trial.fit.failure.empty() ? "" : ", and the fit has not converged");
    if (trial.is_supported) supported.push_back(trial.name + " friction");
  }
  if (supported.empty()) return text;
  if (supported.size() == 1) return text + fmt::format("the data support {}\n", supported[0]);
  return text + fmt::format("the data cannot decide whether it is {}; the values below are for {} friction\n",
                            fmt::format("{}", fmt::join(supported, ", or ")), best_trial_of(trials).name);
}

/// Of the values to whose errors more than the fit matters.
std::string budgets_of(const Fit& fit) {
  std::string text;
  for (const auto* values : {&fit.values, &fit.combinations, &fit.of_swing}) {
    for (const Fit::Value& one : *values) {
      if (one.budget.empty() || one.error < 1.05 * one.budget[0].second) continue;
      text += fmt::format("the error of {} comes from:\n", one.name);
      for (const auto& [source, share] : one.budget)
        text += "    " + trimmed(fmt::format("{:<23} {:.2g} {}", source, share, one.unit)) + "\n";
    }
  }
  return text;
}

/// Seen from the side or from above, an arc gives an amplitude that is wrong by the cosine of that angle, and
/// g by a quarter of the amplitude's square times that. The data cannot show it.
std::string camera_line(const FitResult& result) {
  const Fit& fit = result.fit;
  const auto gravity = std::ranges::find(fit.values, "gravity", &Fit::Value::name);
  if (!result.is_filmed || fit.amplitude.size() != 1 || gravity == fit.values.end() || !gravity->error)
    return "";
  const double bias =
      gravity->value * std::pow(fit.amplitude[0], 2) / 4 * (1 / std::cos(std::numbers::pi / 9) - 1);
  if (bias < gravity->error.value()) return "";
  return fmt::format(
      "that error of g takes the camera to face the swing squarely; at 20° from that, g would be out by "
      "{:.2g} m/s², "
      "or with half this swing by a quarter as much\n",
      bias);
}

std::string result_line(const FitResult& result) {
  const std::vector<std::string> parts = headlines_of(result);
  if (parts.empty()) return "";
  std::string text = fmt::format("result: {}\n", fmt::join(parts, ", "));
  if (parts[0].starts_with("g = ") && !result.exact_lengths.empty())
    text += fmt::format(
        "that error of g takes {} to be exact; give the model its error, as in uncertainty = {{ lengths = "
        "[0.001] }}\n",
        listed(result.exact_lengths, "and"));
  return text + camera_line(result);
}

std::string written_lines(const FitResult& result) {
  std::string text;
  for (const std::filesystem::path& file : {result.file, result.report}) {
    if (!file.empty())
      text += fmt::format("wrote {}{}\n", file.string(),
                          result.fit.failure.empty() ? "" : ", with values that are not to be trusted");
  }
  return text;
}

std::string scatter_line(const FitResult::Points& points) {
  if (!points.chi_squared)
    return "the points have no errors of their own, so the errors above come from their scatter\n";
  if (points.degrees_of_freedom == 0) return "there are too few points to test the model\n";
  const auto count = static_cast<double>(points.degrees_of_freedom);
  // By Wilson and Hilferty, this is nearly a standard normal variable.
  const double surprise =
      (std::cbrt(*points.chi_squared / count) - 1 + 2 / (9 * count)) / std::sqrt(2 / (9 * count));
  return fmt::format(
      "χ² = {:.3g} with {} of freedom: {}\n", *points.chi_squared,
      counted(static_cast<long long>(count), "degree"),
      surprise > 2    ? "the points scatter by more than their errors, so the errors above have been widened"
      : surprise < -2 ? "the points scatter by less than their errors, which may be too large"
      : *points.chi_squared > count
          ? "the model follows the points, whose scatter has widened the errors above a little"
          : "the model follows the points within their errors");
}

std::string stray_point_line(const Fit& fit) {
  const auto errors_off = [](const Fit::Sample& one) {
    return one.error > 0 ? std::abs(one.measured - one.modelled) / one.error : 0;
  };
  const Fit::Sample worst = std::ranges::max(fit.samples, {}, errors_off);
  if (errors_off(worst) < 4) return "";
  return fmt::format(
      "the point at {:g} is {:.0f} times its error from the model; check it, or measure it again\n", worst.at,
      errors_off(worst));
}

std::string summary_of_points(const FitResult& result, const FitResult::Points& points) {
  const Fit& fit = result.fit;
  const bool failed = !fit.failure.empty();
  const std::string text = fmt::format("\"{}\" fitted to {} of {}{}:\n{}", result.pendulum,
                                       counted(std::ssize(fit.samples), "point"), result.measured,
                                       failed ? "" : ", with one standard error", table_of(fit));
  return text +
         (failed ? ""
                 : budgets_of(fit) + result_line(result) + scatter_line(points) + stray_point_line(fit)) +
         written_lines(result);
}

}  // namespace

std::vector<std::string> headlines_of(const FitResult& result) {
  std::vector<std::string> parts;
  for (const Fit::Value& one : result.fit.values) {
    if (one.name == "gravity" && one.error) parts.push_back("g = " + with_error(one));
  }
  const System& system = *result.fit.member.system;
  const auto drag = system.structure().find_parameter("quadratic_drag");
  const std::string quality = drag && system.parameter(*drag) != 0 ? "Q of the first swing" : "Q";
  for (const Fit::Value& one : result.fit.of_swing)
    parts.push_back((one.name == "period" ? "period of small swings" : quality) + " = " + with_error(one));
  return parts;
}

std::string summary_of(const FitResult& result) {
  if (result.points) return summary_of_points(result, *result.points);
  const Fit& fit = result.fit;
  const bool failed = !fit.failure.empty();
  std::string text = releases_lines(result) + frictions_table(result.frictions);
  text += fmt::format("\"{}\" fitted to {:.4g} s of \"{}\"{}{}:\n{}", result.pendulum, fit.seconds,
                      result.measured, fit.runs > 1 ? fmt::format(" in {} runs", fit.runs) : "",
                      failed ? "" : ", with one standard error", table_of(fit));
  if (!failed) text += budgets_of(fit) + result_line(result);
  text += fmt::format("RMS error: {} before, {} after; the data's own noise is {}\n",
                      amounts_of(fit, result.rms_before), amounts_of(fit, result.rms_after),
                      amounts_of(fit, fit.noise));
  if (fit.pieces > 1 && !failed)
    text += fmt::format(
        "the motion is {}, and one start follows it for {:.3g} s; fitted in {} pieces with starts of "
        "their own, the RMS error is {}\n",
        can_be_chaotic(*fit.member.system) ? "chaotic" : "very sensitive to its start", result.follows_until,
        fit.pieces, amounts_of(fit, fit.rms_in_pieces));
  text += written_lines(result);
  return failed ? text : text + outliers_line(fit) + verdict_line(fit) + bias_line(fit);
}

}  // namespace pendula
