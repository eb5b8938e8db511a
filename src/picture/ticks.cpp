#include "picture/ticks.hpp"

#include <fmt/format.h>

#include <numbers>
#include <numeric>

#include "base/text.hpp"
#include "picture/quantities.hpp"

namespace pendula {
namespace {

using std::numbers::pi;

std::vector<Tick> multiples(const Range& range, double step,
                            const std::function<std::string(long long)>& label) {
  std::vector<Tick> found;
  const double first = std::ceil(range.low / step - 1e-9);
  // Past this, whole numbers are no longer told apart.
  if (std::abs(first) > 1e15) return found;
  for (auto k = static_cast<long long>(first); static_cast<double>(k) <= range.high / step + 1e-9; ++k) {
    found.push_back({static_cast<double>(k) * step, label(k)});
  }
  return found;
}

std::string in_pi(long long numerator, long long denominator) {
  if (numerator == 0) return "0";
  const long long common = std::gcd(numerator, denominator);
  const long long top = std::abs(numerator) / common;
  return fmt::format("{}{}𝜋{}", numerator < 0 ? "−" : "", top == 1 ? "" : std::to_string(top),
                     denominator == common ? "" : fmt::format("/{}", denominator / common));
}

std::vector<Tick> logarithmic_ticks(const Range& range, double most) {
  const double decades = range.high - range.low;
  if (decades > std::clamp(most, 4.0, 10.0) / 2) return ticks(range, Scale::decades, most);
  std::vector<Tick> found;
  if (decades < 1) {
    for (const Tick& tick :
         ticks({std::pow(10, range.low), std::pow(10, range.high)}, Scale::linear, 0.7 * most))
      found.push_back({std::log10(tick.value), tick.label});
    return found;
  }
  for (auto decade = static_cast<int>(std::floor(range.low)); decade <= range.high + 1e-9; ++decade) {
    for (const double factor : {1, 2, 5}) {
      const Tick tick = tick_at(factor * std::pow(10, decade), Scale::logarithmic);
      if (tick.value >= range.low - 1e-9 && tick.value <= range.high + 1e-9 &&
          (factor == 1 || 3 * decades <= most || decades < 2))
        found.push_back(tick);
    }
  }
  return found;
}

/// The round values that are at least `least` apart.
std::vector<Tick> spaced(const Range& range, Scale scale, double least) {
  if (scale == Scale::radians && least > pi / 64 && least < 1e12) {
    const long long parts = least > pi / 2 ? 1 : 1LL << static_cast<int>(std::log2(pi / least) + 1e-9);
    const long long wholes = parts > 1 ? 1 : std::llround(round_step(std::max(1.0, least / pi)));
    return multiples(range, pi * static_cast<double>(wholes) / static_cast<double>(parts),
                     [&](long long k) { return in_pi(k * wholes, parts); });
  }
  double step = round_step(least);
  if (scale == Scale::decades) {
    step = least < 5 ? std::ceil(least) : step;
    return multiples(range, step, [&](long long k) {
      return k == 0 ? "1" : "10" + superscript(static_cast<int>(static_cast<double>(k) * step));
    });
  }
  if (scale == Scale::degrees && least > 10) {
    step = 180 * round_step(least / 180);
    for (const double part : {180, 90, 45, 30, 15}) {
      if (part >= least) step = part;
    }
  }
  const int digits = std::max(0, static_cast<int>(-std::floor(std::log10(step) + 1e-9)));
  return multiples(range, step,
                   [&](long long k) { return decimal(static_cast<double>(k) * step, k == 0 ? 0 : digits); });
}

}  // namespace

Scale scale_of(const Quantity& quantity) {
  return !quantity.is_angle() ? Scale::linear : quantity.degrees ? Scale::degrees : Scale::radians;
}

std::vector<Tick> ticks(const Range& range, Scale scale, double most) {
  if (scale == Scale::logarithmic) return logarithmic_ticks(range, most);
  const double span = range.high - range.low;
  std::vector<Tick> found = spaced(range, scale, span / std::clamp(most, 2.0, 10.0));
  // One number alone gives no scale.
  for (int intervals = 3; found.size() < 2 && intervals <= 6; ++intervals)
    found = spaced(range, scale, span / intervals);
  return found;
}

Tick tick_at(double value, Scale scale) {
  for (long long parts = 1; scale == Scale::radians && parts <= 64; ++parts) {
    const double count = value / pi * static_cast<double>(parts);
    if (std::abs(count - std::round(count)) < 1e-9) return {value, in_pi(std::llround(count), parts)};
  }
  std::string label = replaced(fmt::format("{:.6g}", value), "-", "−");
  if (const std::string digits = fmt::format("{:.6g}", value); digits.find('e') != std::string::npos) {
    const std::string factor = label.substr(0, label.find('e'));
    label = (factor == "1" ? "" : factor + "·") + "10" +
            superscript(std::stoi(digits.substr(digits.find('e') + 1)));
  }
  return {scale >= Scale::decades ? std::log10(value) : value, label};
}

double round_step(double least) {
  const double decade = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * decade >= least * (1 - 1e-9)) return factor * decade;
  }
  return 10 * decade;
}

}  // namespace pendula
