// Reads, moves and checks a scene with the simulation library alone. Given scene files, it prints their last
// states exactly, for comparing one processor with another.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdio>
#include <exception>
#include <span>

#include "analysis/diagnosis.hpp"
#include "motion/crowd.hpp"
#include "resolve/load.hpp"

namespace pendula {
namespace {

void print_last_states(const char* file) {
  const Scene scene = *load_lesson(file).chapters.at(0).scene;
  const Motion motion(scene, {});
  for (const MemberId id : motion.traced())
    fmt::print("{} {:a}\n", file, fmt::join(motion[id].state_at(motion.end()), " "));
  for (std::size_t i = 0; i < scene.pendulums.size(); ++i) {
    if (!scene.pendulums[i].is_crowd()) continue;
    CrowdCursor cursor(crowd_of(scene, motion, i, {}), {});
    cursor.seek(motion.end(), {});
    for (std::size_t member = 0; member < cursor.crowd().size(); ++member)
      fmt::print("{} {:a}\n", file, fmt::join(cursor.state(member), " "));
  }
}

}  // namespace
}  // namespace pendula

int main(int count, char** words) try {
  for (const char* file : std::span(words, count).subspan(1)) pendula::print_last_states(file);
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
