#pragma once

#include "physics/chain/chain_system.hpp"
#include "resolve/load.hpp"

namespace pendula::test {

/// A double pendulum named "a", with more lines after it.
inline std::string double_pendulum(const std::string& more = "") {
  return "duration = 4\n[[pendulum]]\nname = \"a\"\nlengths = [1, 1]\nangles_deg = [120, 120]\n" + more +
         "\n";
}

inline Scene scene_of(const std::string& text, const std::vector<std::string>& settings = {}) {
  return *parse_lesson(text, "s.toml", {settings}).chapters.at(0).scene;
}

inline Chain chain_in(const Scene& scene, MemberId id = {}) { return *chain_of(*scene.member(id).system); }

/// As release 1.0 shipped it, so that the gallery can change.
inline Scene released(const std::string& name, const std::vector<std::string>& settings = {}) {
  return *load_lesson(PENDULA_SOURCE_DIR "/tests/released/scenes/" + name + ".toml", {settings})
              .chapters.at(0)
              .scene;
}

}  // namespace pendula::test
