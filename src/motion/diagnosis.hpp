#pragma once

#include "motion/motion.hpp"
#include "physics/sensitivity.hpp"

namespace pendula {

/// How far a scene's motion can be trusted.
struct Diagnosis {
  /// For a sweep or ensemble, the worst of its members.
  struct Verdict {
    double energy_error = 0;
    double true_until = 0;
  };
  std::vector<Verdict> pendulums;
  std::vector<std::string> warnings;
};

/// `pixels` holds, for each pendulum, the metres that an output pixel spans.
[[nodiscard]] Diagnosis diagnose(const Scene& scene, const Motion& motion, const std::vector<double>& pixels,
                                 const Work& work);

/// Warns of large energy errors. It costs nothing, and diagnose() includes it.
[[nodiscard]] std::vector<std::string> energy_warnings(const Scene& scene, const Motion& motion);

/// Of a pendulum's first member, with RK4 at a step that suits it.
[[nodiscard]] Lyapunov lyapunov_of(const Pendulum& pendulum, const Work& work);

}  // namespace pendula
