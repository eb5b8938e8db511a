#include "physics/versions.hpp"

#include <mpfr.h>
#include <sleef.h>

#include <Eigen/Core>

namespace pendula {

std::string numeric_versions_text() {
  const auto dotted = [](int a, int b, int c) {
    return std::to_string(a) + "." + std::to_string(b) + "." + std::to_string(c);
  };
#ifdef EIGEN_PATCH_VERSION
  const std::string eigen = dotted(EIGEN_MAJOR_VERSION, EIGEN_MINOR_VERSION, EIGEN_PATCH_VERSION);
#else
  const std::string eigen = dotted(EIGEN_WORLD_VERSION, EIGEN_MAJOR_VERSION, EIGEN_MINOR_VERSION);
#endif
  return "Eigen " + eigen + "\nSLEEF " +
         dotted(SLEEF_VERSION_MAJOR, SLEEF_VERSION_MINOR, SLEEF_VERSION_PATCHLEVEL) + "\nMPFR " +
         mpfr_get_version();
}

}  // namespace pendula
