#include "motion/flips.hpp"

#include <atomic>
#include <numbers>
#include <optional>

#include "motion/step_search.hpp"

namespace pendula {
namespace {

using std::numbers::pi;

/// Steps one batch until every member has flipped, dropping each as it does.
/// Returns a member whose state stopped being finite, if there is one.
std::optional<std::size_t> run_to_flips(const Stepping& stepping, Batch& batch,
                                        std::vector<std::size_t>& cells, double end,
                                        std::vector<double>& times, const Context& context) {
  const std::size_t n = stepping.system->coordinate_count();
  const std::int64_t steps = StepTime(end, stepping.step).steps_needed();
  for (std::int64_t k = 0; k < steps && batch.size() > 0; ++k) {
    context.check();
    batch.advance(stepping, {k, 1});
    for (std::size_t row = 0; row < n; ++row) {
      const double* theta = batch.row(row);
      for (std::size_t i = batch.size(); i-- > 0;) {
        const double past = std::abs(theta[i]) - pi;
        if (past <= 0) continue;
        if (!std::isfinite(past)) return cells[i];
        const double since = std::min(past / std::abs(batch.row(n + row)[i]), stepping.step);
        times[cells[i]] = static_cast<double>(k + 1) * stepping.step - since;
        batch.remove(i);
        cells[i] = cells[batch.size()];
      }
    }
  }
  return std::nullopt;
}

}  // namespace

bool cannot_flip(const Stepping& stepping, const State& start) {
  // A drive adds energy, and so do the errors of Euler's methods.
  const Energetics* energetics = stepping.system->energetics();
  return energetics != nullptr && !stepping.system->drive().acts && stepping.method == Method::rk4 &&
         energetics->energy(start, 0).total() < energetics->turning_energy();
}

std::vector<double> flip_times(const Stepping& stepping, std::size_t count, const Crowd::Starts& starts,
                               double end, const Location& where, const Context& context, bool shortcut) {
  std::vector<double> times(count, INFINITY);
  constexpr std::size_t block_size = 1024;
  const std::size_t blocks = (count + block_size - 1) / block_size;
  std::atomic<std::size_t> finished = 0;
  context.for_each(blocks, [&](std::size_t block) {
    std::vector<std::size_t> cells;
    std::vector<State> states;
    for (std::size_t cell = block * block_size; cell < std::min(count, (block + 1) * block_size); ++cell) {
      State start = starts(cell);
      for (double& angle : std::span(start).first(start.size() / 2)) angle = std::remainder(angle, 2 * pi);
      if (shortcut && cannot_flip(stepping, start)) continue;
      cells.push_back(cell);
      states.push_back(std::move(start));
    }
    Batch batch(stepping.system->state_size(), cells.size());
    for (std::size_t i = 0; i < cells.size(); ++i) batch.set(i, states[i]);
    if (const auto lost = run_to_flips(stepping, batch, cells, end, times, context)) {
      throw divergence(stepping, starts(*lost), where, end, context);
    }
    context.progress("mapping", static_cast<double>(++finished) / static_cast<double>(blocks), 1);
  });
  return times;
}

}  // namespace pendula
