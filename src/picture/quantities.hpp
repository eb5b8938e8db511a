#pragma once

#include "base/lasting.hpp"
#include "motion/motion.hpp"

// How quantities are written.
namespace pendula {

/// "₁₂" for link 11: links are shown counted from 1.
[[nodiscard]] std::string subscript(std::size_t link);
[[nodiscard]] std::string superscript(int number);
/// With a true minus sign, and none before a zero.
[[nodiscard]] std::string decimal(double value, int digits);

[[nodiscard]] std::string symbol_of(const Quantity& quantity, const Language& language);
[[nodiscard]] std::string unit_of(const Quantity& quantity, const Language& language);
/// "θ₁ (rad)".
[[nodiscard]] std::string axis_name(const Quantity& quantity, const Language& language);

/// The least and greatest of a value, where it is finite, over simulated times `from` to `to`, from `samples`
/// looks at it.
[[nodiscard]] Range extent_of(const std::function<double(double)>& value, double from, double to,
                              int samples = 4000);
/// The same over the frames of the video, which can catch a spike that those looks miss.
[[nodiscard]] Range shown_extent(const std::function<double(double)>& value, const Scene& scene);

/// What holds the ranges that `compute` finds for all the items: see remembered_each(). Of none, its low is
/// above its high.
template <class Item, class KeyOf, class Compute>
[[nodiscard]] Range remembered_range(const Context& context, const std::string& stage,
                                     const std::vector<Item>& items, const KeyOf& key_of,
                                     const Compute& compute) {
  Range all{INFINITY, -INFINITY};
  for (const auto& range : remembered_each(context, stage, "finding ranges", items, key_of, compute))
    all = all.joined(*range);
  return all;
}

[[nodiscard]] Diagnostic gap_warning(const Quantity& quantity, const Location& where);

}  // namespace pendula
