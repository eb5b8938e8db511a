#include "physics/chain/lanes.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "expressions/register.hpp"
#include "physics/chain/stepper.hpp"

namespace pendula {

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
