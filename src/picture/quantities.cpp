#include "picture/quantities.hpp"

#include <fmt/format.h>

#include <array>

namespace pendula {

std::string subscript(std::size_t link) {
  constexpr std::array digits{"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"};
  std::string text;
  for (const char digit : std::to_string(link + 1)) text += digits[digit - '0'];
  return text;
}

std::string superscript(int number) {
  constexpr std::array digits{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string text;
  for (const char digit : std::to_string(number)) text += digit == '-' ? "⁻" : digits[digit - '0'];
  return text;
}

std::string decimal(double value, int digits) {
  const std::string size = fmt::format("{:.{}f}", std::abs(value), digits);
  return value < 0 && size.find_first_not_of("0.") != std::string::npos ? "−" + size : size;
}

std::string symbol_of(const Quantity& quantity, const Language& language) {
  return language.word(quantity.kind->symbol) +
         (quantity.kind->of == QuantityKind::Of::link ? subscript(quantity.link) : "");
}

std::string unit_of(const Quantity& quantity, const Language& language) {
  return language.unit(quantity.degrees ? quantity.kind->degree_unit : quantity.kind->unit);
}

std::string axis_name(const Quantity& quantity, const Language& language) {
  return fmt::format("{} ({})", symbol_of(quantity, language), unit_of(quantity, language));
}

Range extent_of(const std::function<double(double)>& value, double from, double to, int samples) {
  Range extent{INFINITY, -INFINITY};
  for (int i = 0; i <= samples; ++i) {
    const double sample = value(std::lerp(from, to, static_cast<double>(i) / samples));
    extent = {std::min(extent.low, sample), std::max(extent.high, sample)};
  }
  return extent;
}

Range shown_extent(const std::function<double(double)>& value, const Scene& scene) {
  Range extent{INFINITY, -INFINITY};
  for (std::int64_t frame = 0; frame <= scene.frame_at(scene.duration); ++frame) {
    const double sample = value(scene.timeline.sim_time(scene.time_of(frame)));
    extent = extent.joined({sample, sample});
  }
  return extent;
}

}  // namespace pendula
