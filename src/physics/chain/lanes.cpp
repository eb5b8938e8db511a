#include "physics/chain/lanes.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "expressions/register.hpp"
#include "physics/chain/stepper.hpp"

namespace pendula {
namespace {

/// Several registers side by side. A step is one long chain of dependent operations, so a single
/// register would leave the processor waiting for each result.
struct Lanes {
  static constexpr std::size_t registers = 2;
  static constexpr std::size_t width = registers * Register::size;
  std::array<Register, registers> part;

  Lanes() = default;
  explicit Lanes(double value) { part.fill(Register(value)); }
  // Left to itself, GCC copies in halves of a register, and the next whole load then stalls.
  Lanes(const Lanes& other) { *this = other; }
  Lanes& operator=(const Lanes& other) {  // NOLINT(bugprone-unhandled-self-assignment)
    for (std::size_t i = 0; i < registers; ++i) part[i] = Register(other.part[i].data);
    return *this;
  }

  template <class Make>
  static Lanes each(const Make& make) {
    Lanes result;
    for (std::size_t i = 0; i < registers; ++i) result.part[i] = make(i);
    return result;
  }
  static Lanes load(const double* from) {
    return each([&](std::size_t i) { return Register::load_unaligned(from + i * Register::size); });
  }
  void store(double* to) const {
    for (std::size_t i = 0; i < registers; ++i) part[i].store_unaligned(to + i * Register::size);
  }
};
static_assert(widest_lanes % Lanes::width == 0);

Lanes operator+(const Lanes& a, const Lanes& b) {
  return Lanes::each([&](std::size_t i) { return a.part[i] + b.part[i]; });
}
Lanes operator-(const Lanes& a, const Lanes& b) {
  return Lanes::each([&](std::size_t i) { return a.part[i] - b.part[i]; });
}
Lanes operator*(const Lanes& a, const Lanes& b) {
  return Lanes::each([&](std::size_t i) { return a.part[i] * b.part[i]; });
}
Lanes operator/(const Lanes& a, const Lanes& b) {
  return Lanes::each([&](std::size_t i) { return a.part[i] / b.part[i]; });
}
Lanes operator-(const Lanes& a) {
  return Lanes::each([&](std::size_t i) { return -a.part[i]; });
}

Lanes sqrt(const Lanes& a) {
  return Lanes::each([&](std::size_t i) { return xsimd::sqrt(a.part[i]); });
}

SinCos<Lanes> sin_cos(const Lanes& angle) {
  SinCos<Lanes> result;
  for (std::size_t i = 0; i < Lanes::registers; ++i) {
    const auto both = register_sin_cos(angle.part[i]);
    result.sin.part[i] = both.x;
    result.cos.part[i] = both.y;
  }
  return result;
}

}  // namespace

template <InstructionSet Set>
void advance_lanes(std::span<const Chain* const> chains, Scheme scheme, StepRange steps, Rows rows,
                   double* history) {
  with_link_count(chains[0]->links(), [&](auto links) {
    std::optional<Stepper<Lanes, decltype(links)::value>> kept;
    for (std::size_t first = 0; first < rows.count; first += Lanes::width) {
      const auto spread = [&](const auto& number) {
        std::array<double, Lanes::width> values;
        for (std::size_t i = 0; i < values.size(); ++i)
          values[i] = number(*chains[std::min(first + i, chains.size() - 1)]);
        return Lanes::load(values.data());
      };
      auto& stepper = kept && chains.size() == 1 ? *kept : kept.emplace(*chains[0], scheme, spread);
      const Eigen::Index n = stepper.links();
      const auto store = [&](double* to) {
        for (Eigen::Index i = 0; i < n; ++i) {
          stepper.theta[i].store(to + i * rows.stride + first);
          stepper.omega[i].store(to + (n + i) * rows.stride + first);
        }
      };
      for (Eigen::Index i = 0; i < n; ++i) {
        stepper.theta[i] = Lanes::load(rows.values + i * rows.stride + first);
        stepper.omega[i] = Lanes::load(rows.values + (n + i) * rows.stride + first);
      }
      for (std::int64_t k = 0; k < steps.count; ++k) {
        stepper.step(steps.first + k);
        if (history != nullptr) store(history + 2 * n * k * rows.stride);
      }
      store(rows.values);
    }
  });
}

template void advance_lanes<this_set>(std::span<const Chain* const>, Scheme, StepRange, Rows, double*);

}  // namespace pendula
