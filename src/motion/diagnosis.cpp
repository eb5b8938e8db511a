#include "motion/diagnosis.hpp"

#include <fmt/core.h>

#include <map>

namespace pendula {
namespace {

constexpr double large_energy_error = 1e-3;

double energy_error_of(const Scene& scene, const Motion& motion, std::size_t pendulum) {
  double worst = 0;
  for (std::size_t m = 0; m < scene.pendulums[pendulum].members.size(); ++m)
    worst = std::max(worst, motion[{pendulum, m}].energy_error());
  return worst;
}

bool same_start(const Member& a, const Member& b) { return a.start == b.start && a.chain == b.chain; }

void warn_of_comparisons(const Scene& scene, const Motion& motion, const std::map<MemberId, double>& horizons,
                         std::vector<std::string>& warnings) {
  for (const Pair& pair : scene.pairs) {
    const Pendulum& second = scene.pendulums[pair.b.pendulum];
    // A comparison of methods is meant to show numerical error.
    if (second.method != scene.pendulums[pair.a.pendulum].method) continue;
    const std::string names = fmt::format(R"("{}" and "{}")", scene.name_of(pair.a), scene.name_of(pair.b));
    const double horizon = std::min(horizons.at(pair.a), horizons.at(pair.b));
    const auto parting = motion.parting(pair);
    if (same_start(scene.member(pair.a), scene.member(pair.b))) {
      if (second.pivot != scene.pendulums[pair.a.pendulum].pivot) continue;
      warnings.push_back(
          second.where.say(fmt::format("warning: {} start from the same numbers, so they never part; a "
                                       "difference past the 16th digit is too "
                                       "small to exist in a double",
                                       names)));
    } else if (parting && *parting > horizon) {
      warnings.push_back(second.where.say(fmt::format(
          "warning: {} part at {:.1f} s, but the motion is true only until {:.1f} s, so the clip shows "
          "numerical error, "
          "not the butterfly effect; use a larger difference, a shorter step or method = \"exact\"",
          names, *parting, horizon)));
    }
  }
}

}  // namespace

std::vector<std::string> energy_warnings(const Scene& scene, const Motion& motion) {
  std::vector<std::string> warnings;
  for (std::size_t p = 0; p < scene.pendulums.size(); ++p) {
    const Pendulum& pendulum = scene.pendulums[p];
    const double error = energy_error_of(scene, motion, p);
    // Euler's methods are there to be seen failing.
    if (error < large_energy_error || pendulum.method != Method::rk4) continue;
    // The error falls at least as the fourth power of the step.
    const double step =
        motion.step() / std::exp2(std::clamp(std::ceil(std::log2(error / 1e-5) / 4), 1.0, 10.0));
    warnings.push_back(pendulum.where.say(fmt::format(
        "warning: pendulum \"{}\" has a large energy error, {:.2g}; try step = {} under [physics]",
        pendulum.name, error, step)));
  }
  return warnings;
}

Diagnosis diagnose(const Scene& scene, const Motion& motion, const std::vector<double>& pixels,
                   const Work& work) {
  std::map<MemberId, double> horizons;
  for (std::size_t p = 0; p < scene.pendulums.size(); ++p) {
    for (std::size_t m = 0; m < scene.pendulums[p].members.size(); ++m) horizons[{p, m}] = motion.end();
  }
  work.for_each(horizons.size(), [&](std::size_t i) {
    auto& [id, horizon] = *std::next(horizons.begin(), static_cast<std::ptrdiff_t>(i));
    if (motion[id].stepping().method == Method::exact) return;
    horizon = true_until(
        motion[id].stepping(), scene.member(id).start, motion.end(), pixels[id.pendulum], [&](double done) {
          work.progress("finding the horizon",
                        (static_cast<double>(i) + done) / static_cast<double>(horizons.size()), 1);
        });
  });

  Diagnosis diagnosis{{}, energy_warnings(scene, motion)};
  for (std::size_t p = 0; p < scene.pendulums.size(); ++p)
    diagnosis.pendulums.push_back({energy_error_of(scene, motion, p), motion.end()});
  for (const auto& [id, horizon] : horizons) {
    double& least = diagnosis.pendulums[id.pendulum].true_until;
    least = std::min(least, horizon);
  }
  warn_of_comparisons(scene, motion, horizons, diagnosis.warnings);
  return diagnosis;
}

Lyapunov lyapunov_of(const Pendulum& pendulum, const Work& work) {
  const Member& member = pendulum.members[0];
  return lyapunov({member.chain, safe_step(member.chain, member.start, pendulum.where, work)}, member.start,
                  [&](double done) { work.progress("measuring chaos", done, 1); });
}

}  // namespace pendula
