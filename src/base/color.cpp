#include "base/color.hpp"

#include <array>
#include <cmath>
#include <numbers>

#include <fmt/format.h>

namespace pendula {
namespace {

/// Oklab to linear sRGB, with Björn Ottosson's matrices.
std::array<double, 3> linear_of_oklab(double lightness, double a, double b) {
  const auto cube = [](double x) { return x * x * x; };
  const double l = cube(lightness + 0.3963377774 * a + 0.2158037573 * b);
  const double m = cube(lightness - 0.1055613458 * a - 0.0638541728 * b);
  const double s = cube(lightness - 0.0894841775 * a - 1.2914855480 * b);
  return {4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s,
          -1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s,
          -0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s};
}

}  // namespace

std::string hex_of(const Color& color) {
  return fmt::format("#{:02x}{:02x}{:02x}{}", to_level(color.red), to_level(color.green),
                     to_level(color.blue),
                     color.alpha < 1 ? fmt::format("{:02x}", to_level(color.alpha)) : "");
}

double to_linear(double encoded) {
  return encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
}

double to_srgb(double linear) {
  return linear <= 0.0031308 ? linear * 12.92 : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
}

Color from_oklch(double lightness, double chroma, double hue_deg) {
  const double hue = hue_deg * std::numbers::pi / 180;
  const auto at = [&](double c) { return linear_of_oklab(lightness, c * std::cos(hue), c * std::sin(hue)); };
  const auto fits = [&](double c) {
    return std::ranges::all_of(at(c), [](double v) { return v >= 0 && v <= 1; });
  };
  double inside = fits(chroma) ? chroma : 0;
  for (double outside = chroma; outside - inside > 1e-4;) {
    const double middle = (inside + outside) / 2;
    (fits(middle) ? inside : outside) = middle;
  }
  const auto [red, green, blue] = at(inside);
  const auto encode = [](double v) { return to_srgb(std::clamp(v, 0.0, 1.0)); };
  return {encode(red), encode(green), encode(blue)};
}

}  // namespace pendula
