#include "motion/exact_motion.hpp"

#include <fmt/format.h>

#include <array>

#include "motion/placed_motion.hpp"
#include "motion/step_search.hpp"
#include "physics/measures/sensitivity.hpp"
#include "physics/taylor/taylor.hpp"

namespace pendula {
namespace {

constexpr double most_table_bytes = 2e9;
constexpr double most_bits = 20'000;

bool coordinates_agree(const std::vector<double>& a, const std::vector<double>& b, std::size_t count) {
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (i / count % 2 == 0 && !(std::abs(a[i] - b[i]) < 1e-7)) return false;
  }
  return true;
}

/// At a quarter of a step that suits RK4, Hermite interpolation between samples errs by far less than 1e-6
/// rad.
Stepping samples_for(const Stepping& rough) { return {rough.system, rough.step / 4, Method::exact}; }

Integration solve_exactly(const Context& context, const Stepping& rough, const State& start, double end,
                          Unkeyed<int> runs) {
  if (const Hazards* hazards = rough.system->hazards())
    hazards->look_ahead(start, {0, end}, [&](double) { context.check(); });
  const Stepping grid = samples_for(rough);
  const Precision precision = precision_for(log_growth(rough, start, end, [&](double) { context.check(); }));
  const double seconds =
      taylor_seconds(*grid.system, grid.step, end, {precision.first + 32, precision.last + 32});
  if (const double minutes = runs.value * seconds / 60 * (context.threads > 1 ? 1 : 1.7); minutes > 10) {
    context.report(
        note(fmt::format("the exact motion needs {:.0f} bits, and will take roughly {}", precision.first,
                         minutes < 90 ? fmt::format("{:.0f} minutes", minutes)
                                      : fmt::format("{:.1f} hours", minutes / 60)),
             "half the duration takes about a tenth of that"));
  }
  return integration_of(grid, verified_states(grid, start, end, precision, context));
}
constexpr CachedFunction exact_integration{"exact", keep::on_disk, solve_exactly};

}  // namespace

Precision precision_for(double log_growth) {
  // The growth is that of a similar motion, not of the true one, and it comes in bursts.
  constexpr double last = 56;
  return {last + 1.2 * log_growth / std::numbers::ln2, last};
}

std::vector<double> verified_states(const Stepping& grid, const State& start, double end, Precision precision,
                                    const Context& context) {
  for (; precision.first < most_bits; precision = {1.4 * precision.first + 16, precision.last + 24}) {
    const std::array precisions{Precision{precision.first + 32, precision.last + 32}, precision};
    std::array<std::vector<double>, 2> runs;
    std::array<std::atomic<double>, 2> done{};
    context.for_each(runs.size(), [&](std::size_t i) {
      runs[i] = taylor_states(*grid.system, start, grid.step, end, precisions[i], [&](double share) {
        done[i] = share;
        context.progress("solving exactly", (done[0] + done[1]) / 2, 1);
      });
    });
    if (coordinates_agree(runs[0], runs[1], start.size() / 2)) return std::move(runs[0]);
  }
  throw RunError({}, fmt::format("an exact motion of {} s needs more than {} bits", end, most_bits),
                 "shorten the duration");
}

Cached<Trajectory> exact_trajectory(const Run& run, double end, int runs, const Location& where,
                                    const Context& context) {
  const Stepping rough{run.stepping.system, safe_step(run.stepping.system, run.start, where, context)};
  const Stepping grid = samples_for(rough);
  if (end / grid.step * static_cast<double>(run.start.size() * sizeof(double)) > most_table_bytes) {
    throw InputError(where, R"('duration' is too long for method = "exact": the result would pass 2 GB)");
  }
  return trajectory_of(grid, exact_integration(context, rough, run.start, end, {runs}));
}

}  // namespace pendula
