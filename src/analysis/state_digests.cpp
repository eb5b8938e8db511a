#include "analysis/state_digests.hpp"

#include <fmt/format.h>

#include <bit>
#include <cstdint>

#include "base/text.hpp"
#include "motion/grid_motion.hpp"

namespace pendula {

namespace {

/// By their bits, since the versions of fmt differ in how they write a zero.
std::string number_words(const std::vector<double>& numbers) {
  std::string words;
  for (const double number : numbers)
    words += fmt::format("{:x} ", std::bit_cast<std::uint64_t>(number + 0.0));
  return words + ';';
}

/// The parameters that say where the points are in a state.
std::vector<double> dimensions_of(const System& system) {
  std::vector<double> all;
  for (std::size_t i = 0; i < system.structure().parameters.size(); ++i) {
    if (system.structure().parameters[i].moves_points) all.push_back(system.parameter(i));
  }
  return all;
}

}  // namespace

StateDigests::StateDigests(const Scene& scene, const Motion& motion) : scene_(scene), motion_(motion) {
  constexpr std::size_t cells = 16;
  for (const StartGrid& grid : scene.grids) {
    const std::vector<MapView> views = grid.rests();
    const auto place_of = [&grid, views](std::size_t sample) {
      const std::size_t i = sample % cells;
      return grid.showing(views[sample / cells])
          .position_of((2 * (i * 7 % cells) + 1) * grid.cells.height / (2 * cells) * grid.cells.width +
                       (2 * i + 1) * grid.cells.width / (2 * cells));
    };
    samples_.emplace_back(
        std::make_shared<const Crowd>(
            stepping_of(motion, grid), cells * views.size(),
            [&grid, place_of](std::size_t i) { return grid.start_at(place_of(i)); }, Crowd::Checkpoints{},
            [&grid, place_of](std::size_t i) { return grid.system_at(place_of(i)); }),
        grid.where);
  }
}

std::string StateDigests::of_pendulum(std::size_t pendulum, double sim_time) const {
  const std::vector<Member>& members = scene_.pendulums[pendulum].members;
  std::string words;
  for (std::size_t m = 0; m < members.size(); ++m)
    words += fmt::format("{} {} {}", members[m].number, number_words(dimensions_of(*members[m].system)),
                         members[m].traced ? number_words(motion_[{pendulum, m}].state_at(sim_time))
                                           : number_words({members[m].swept}));
  return digest(words).substr(0, 16);
}

std::string StateDigests::of_grid(std::size_t grid, double sim_time, const Context& context) {
  const StartGrid& starts = scene_.grids[grid];
  CrowdCursor& sample = samples_[grid];
  sample.seek(sim_time, context);
  std::string words =
      fmt::format("{}x{} {} ", starts.cells.width, starts.cells.height, static_cast<int>(starts.measure));
  for (std::size_t i = 0; i < sample.crowd().size(); ++i) words += number_words(sample.state(i));
  return digest(words).substr(0, 16);
}

}  // namespace pendula
