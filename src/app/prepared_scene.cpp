#include "app/prepared_scene.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pendula {

std::vector<Diagnostic> PreparedScene::warnings(const std::vector<Diagnostic>& more) const {
  std::vector<Diagnostic> all;
  for (const auto* source : {&scene.warnings, &picture.warnings(), &more}) {
    for (const Diagnostic& warning : *source) {
      if (std::ranges::count(all, warning) == 0) all.push_back(warning);
    }
  }
  return all;
}

std::int64_t frame_for(const Scene& scene, double time, const std::string& what, const Location& where) {
  const double end = scene.duration + scene.hold;
  if (!(time >= 0 && time <= end + 1e-9)) {
    throw InputError(where, fmt::format("{} is {} s, but the video runs from 0 to {:g} s", what, time, end));
  }
  return scene.frame_at(time);
}

}  // namespace pendula
