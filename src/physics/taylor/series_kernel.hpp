#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <memory>
#include <vector>
#include "expressions/instruction_set.hpp"
#include "expressions/trig.hpp"
#include "physics/taylor/series_plan.hpp"

namespace pendula {

/// Where a plan's numbers lie among cells, each of which has one double for every lane.
struct SeriesLayout {
  struct Place {
    std::uint32_t first = 0;
    /// It is 0 for a series that keeps only its newest coefficient.
    std::uint32_t mask = 0;
    [[nodiscard]] std::size_t at(std::size_t k) const { return first + (k & mask); }
  };
  struct Term {
    std::uint32_t factor = 0;
    Place series;
  };
  struct Step {
    SeriesPlan::Step::Kind kind{};
    Op op{};
    Place to, a, b;
    /// A choice has one, for its factor.
    const Term* terms = nullptr;
    const Term* terms_end = nullptr;
  };

  /// For order 0, for the orders between, and for the last, which need not prepare for another.
  std::array<std::vector<Step>, 3> steps;
  /// The steps point into it.
  std::shared_ptr<const std::vector<Term>> terms;
  /// Each has its first cell in place of its series.
  std::vector<SeriesPlan::Steep> steep;
  std::uint32_t order = 0;
  double tolerance = 0;
  /// See Flow.
  std::size_t variables = 0;
  std::size_t coordinates = 0;
  std::size_t first_watched = 0;
  // The factors come first. A step starts from `next`, and leaves its end there, its length in `step`, and
  // the state at the time `target` in `sample`.
  std::size_t next = 0;
  std::size_t step = 0;
  std::size_t target = 0;
  std::size_t sample = 0;
  std::size_t series = 0;

  [[nodiscard]] std::size_t series_of(std::size_t variable) const { return series + variable * (order + 1); }
};

/// lanes.cpp is compiled once for each vector instruction set, and defines this for that set.
template <InstructionSet Set>
void expand_lanes(const SeriesLayout& layout, double* cells);

/// One step of the Taylor method, on a double or on lanes of them, which get the same bits.
template <class Value, std::size_t Width>
struct SeriesKernel {
  const SeriesLayout& layout;
  double* cells;

  [[nodiscard]] Value get(std::size_t cell) const {
    if constexpr (std::is_same_v<Value, double>) {
      return cells[cell * Width];
    } else {
      return Value::load(cells + cell * Width);
    }
  }
  void put(std::size_t cell, const Value& value) const {
    if constexpr (std::is_same_v<Value, double>) {
      cells[cell * Width] = value;
    } else {
      value.store(cells + cell * Width);
    }
  }

  /// Of one number of a state, so many seconds into the step.
  [[nodiscard]] Value number_after(std::size_t number, const Value& seconds) const {
    const bool is_rate = number + 1 >= layout.variables;
    const std::size_t series = layout.series_of(is_rate ? number - layout.coordinates : number);
    if (!is_rate) return polynomial(series, seconds);
    Value sum(0.0);
    for (std::uint32_t k = layout.order; k > 0; --k)
      sum = sum * seconds + Value(static_cast<double>(k)) * get(series + k);
    return sum;
  }

  [[gnu::flatten]] void take_step() const {
    for (std::size_t i = 0; i < layout.variables; ++i) put(layout.series_of(i), get(layout.next + i));
    // No store can reach a local copy, so its pointer stays in a register.
    const SeriesKernel own = *this;
    for (std::size_t k = 0; k < layout.order; ++k) {
      const Value share(1 / static_cast<double>(k + 1));
      for (const SeriesLayout::Step& step : layout.steps[k == 0 ? 0 : k + 1 < layout.order ? 1 : 2])
        own.run(step, k, share);
    }
    choose_step();
    const std::size_t time = layout.variables - 1;
    const Value seconds = get(layout.step);
    const Value to_target = get(layout.target) - get(layout.next + time);
    for (std::size_t i = 0; i < time; ++i) put(layout.next + i, polynomial(layout.series_of(i), seconds));
    put(layout.next + time, get(layout.next + time) + seconds);
    bool arrives = false;
    for (std::size_t lane = 0; lane < Width; ++lane)
      arrives |= cells[layout.target * Width + lane] < cells[(layout.next + time) * Width + lane];
    for (std::size_t i = 0; arrives && i < 2 * layout.coordinates; ++i)
      put(layout.sample + i, number_after(i, to_target));
  }

 private:
  [[nodiscard]] Value polynomial(std::size_t series, const Value& x) const {
    Value sum = get(series + layout.order);
    for (std::uint32_t k = layout.order; k-- > 0;) sum = sum * x + get(series + k);
    return sum;
  }

  /// Σ a[j] b[order - j], for j from 1 up to `end`. It leaves out the newest coefficients, so the processor
  /// can sum it while it still waits for them.
  [[nodiscard]] Value older_terms(std::size_t a, std::size_t b, std::size_t end, std::size_t order) const {
    Value sum(0.0);
    for (std::size_t j = 1; j < end; ++j) sum = sum + get(a + j) * get(b + order - j);
    return sum;
  }

  [[nodiscard]] Value product(std::size_t a, std::size_t b, std::size_t k) const {
    if (k == 0) return get(a) * get(b);
    const Value older = older_terms(a, b, k, k);
    return (older + get(a) * get(b + k)) + get(a + k) * get(b);
  }

  /// The older terms of a series with itself, most of which come twice. `k` is at least 1.
  [[nodiscard]] Value older_square(std::size_t a, std::size_t k) const {
    const Value half = older_terms(a, a, (k + 1) / 2, k);
    return k % 2 == 1 ? half + half : (half + half) + get(a + k / 2) * get(a + k / 2);
  }

  [[nodiscard]] Value square(std::size_t a, std::size_t k) const {
    if (k == 0) return get(a) * get(a);
    const Value older = older_square(a, k);
    return older + (get(a) + get(a)) * get(a + k);
  }

  /// The divisor's inverse is kept in the spare cell after the quotient's own.
  [[nodiscard]] Value quotient(const SeriesLayout::Step& step, std::size_t k) const {
    const std::size_t inverse = step.to.first + layout.order;
    if (k == 0) {
      put(inverse, Value(1.0) / get(step.b.first));
      return get(step.a.first) * get(inverse);
    }
    const Value older = older_terms(step.to.first, step.b.first, k, k);
    return (get(step.a.at(k)) - (older + get(step.to.first) * get(step.b.first + k))) * get(inverse);
  }

  [[nodiscard]] Value sum_of(const SeriesLayout::Step& step, std::size_t k) const {
    const SeriesLayout::Term* term = step.terms;
    Value sum = get(term->factor) * get(term->series.at(k));
    while (++term != step.terms_end) sum = sum + get(term->factor) * get(term->series.at(k));
    return sum;
  }

  void rotate(const SeriesLayout::Step& step, std::size_t k, const Value& share) const {
    Value sine(0.0);
    Value cosine(0.0);
    const auto add = [&](std::size_t j) {
      const Value rate = get(step.a.first + j);
      sine = sine + rate * get(step.b.first + k - j);
      cosine = cosine - rate * get(step.to.first + k - j);
    };
    for (std::size_t j = 0; j < k; ++j) add(j);
    add(k);
    put(step.to.first + k + 1, share * sine);
    put(step.b.first + k + 1, share * cosine);
  }

  void run(const SeriesLayout::Step& step, std::size_t k, const Value& share) const {
    using std::sqrt;
    using Doing = SeriesPlan::Step::Kind;
    const std::size_t to = step.to.at(k);
    switch (step.kind) {
      case Doing::sum: return put(to, sum_of(step, k));
      case Doing::product: return put(to, product(step.a.first, step.b.first, k));
      case Doing::square: return put(to, square(step.a.first, k));
      case Doing::quotient: return put(to, quotient(step, k));
      case Doing::root:
        return put(to, k == 0 ? sqrt(get(step.a.at(k)))
                              : (get(step.a.at(k)) - older_square(step.to.first, k)) /
                                    (get(step.to.first) + get(step.to.first)));
      case Doing::choice:
        for (std::size_t i = 0; i < Width; ++i)
          cells[to * Width + i] =
              cells[(cells[step.terms->factor * Width + i] != 0 ? step.a.at(k) : step.b.at(k)) * Width + i];
        return;
      case Doing::function:
        for (std::size_t i = 0; i < Width; ++i)
          cells[to * Width + i] =
              result_of(step.op, cells[step.a.first * Width + i], cells[step.b.first * Width + i], 0);
        return;
      case Doing::sin_cos: {
        const SinCos<Value> both = sin_cos(get(step.a.at(k)));
        put(to, both.sin);
        return put(step.b.first, both.cos);
      }
      case Doing::integral: return put(to + 1, share * sum_of(step, k));
      case Doing::rotation: return rotate(step, k, share);
    }
  }

  /// A share of the radius of convergence that the last two terms show, as Jorba and Zou choose it. The top
  /// bits of a double are nearly its logarithm, and unlike a library's they are the same everywhere.
  void choose_step() const {
    const auto logarithm = [](double x) {
      return static_cast<double>(static_cast<std::int32_t>(std::bit_cast<std::uint64_t>(x) >> 32U));
    };
    constexpr double of_one = 0x3FF00000;
    std::array<std::array<double, Width>, 3> sizes{};
    for (std::size_t i = layout.first_watched; i + 1 < layout.variables; ++i) {
      const double* series = cells + layout.series_of(i) * Width;
      // A rate may err in proportion to its size, but an angle that has wound up may not.
      const double counts = i >= layout.coordinates ? 1 : 0;
      for (std::size_t lane = 0; lane < Width; ++lane) {
        sizes[0][lane] += counts * std::abs(series[lane]);
        sizes[1][lane] += std::abs(series[(layout.order - 1) * Width + lane]);
        sizes[2][lane] += std::abs(series[layout.order * Width + lane]);
      }
    }
    const double inverse = 1.0 / layout.order;
    const double inverse_before = 1.0 / (layout.order - 1);
    const double share = (logarithm(layout.tolerance) - of_one) * inverse_before;
    std::array<double, Width> longest;
    longest.fill(logarithm(0.25) - of_one);
    for (const auto& [first, slack] : layout.steep) {
      const double* series = cells + first * Width;
      for (std::size_t k = 1; k <= SeriesPlan::steep_orders; ++k) {
        for (std::size_t lane = 0; lane < Width; ++lane) {
          const double own = (logarithm(std::abs(series[lane]) / 2 + slack) -
                              logarithm(std::abs(series[k * Width + lane]))) /
                                 static_cast<double>(k) +
                             (logarithm(0.5) - of_one);
          longest[lane] = own < longest[lane] ? own : longest[lane];
        }
      }
    }
    for (std::size_t lane = 0; lane < Width; ++lane) {
      const double scale = logarithm(1 + sizes[0][lane]);
      const double before = (scale - logarithm(std::abs(sizes[1][lane]))) * inverse_before;
      const double last = (scale - logarithm(std::abs(sizes[2][lane]))) * inverse;
      const double least = (before < last ? before : last) + share;
      const auto bits = static_cast<std::int32_t>(of_one + (least < longest[lane] ? least : longest[lane]));
      // It has so few bits that the clock adds it without rounding.
      cells[layout.step * Width + lane] =
          std::bit_cast<double>(static_cast<std::uint64_t>(static_cast<std::uint32_t>(bits)) << 32U);
    }
  }
};

}  // namespace pendula
