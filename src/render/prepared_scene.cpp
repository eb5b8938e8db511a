#include "render/prepared_scene.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/diagnosis.hpp"

namespace pendula {

std::vector<Diagnostic> PreparedScene::warnings(const std::vector<Diagnostic>& more) const {
  std::vector<Diagnostic> all;
  for (const auto* source : {&scene.warnings, &motion.steps().warnings, &picture.warnings(), &more}) {
    for (const Diagnostic& warning : *source) {
      if (std::ranges::count(all, warning) == 0) all.push_back(warning);
    }
  }
  return all;
}

void report_warnings(const PreparedScene& prepared, const Context& context) {
  for (const Diagnostic& warning :
       prepared.warnings(step_warnings(prepared.scene, prepared.motion, prepared.with_cache(context))))
    context.report(warning);
}

void report_motion_warnings(const Scene& scene, const Motion& motion, const Context& context) {
  for (const auto& warnings :
       {scene.warnings, motion.steps().warnings, step_warnings(scene, motion, context)}) {
    for (const Diagnostic& warning : warnings) context.report(warning);
  }
}

}  // namespace pendula
