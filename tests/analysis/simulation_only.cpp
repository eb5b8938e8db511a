// Reads, moves and checks a scene with the simulation library alone.
#include <cstdio>
#include <exception>

#include "analysis/diagnosis.hpp"
#include "resolve/load.hpp"

int main() try {
  const pendula::Scene scene =
      *pendula::parse_lesson("duration = 2\npendulum = [{ lengths = [1, 1], angles_deg = [120, 150] }]",
                             "s.toml")
           .chapters.at(0)
           .scene;
  const pendula::Motion motion(scene, {});
  return pendula::diagnose(scene, motion, {0.001}, {}).pendulums.at(0).true_until == 2 ? 0 : 1;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
