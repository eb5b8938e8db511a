#pragma once

#include <algorithm>
#include <cmath>
#include <fstream>
#include <map>
#include <numbers>
#include <random>
#include <sstream>
#include <string>

#include "physics/chain/chain_system.hpp"
#include "physics/taylor/taylor.hpp"
#include "physics/trajectory.hpp"

namespace pendula::test {

using std::numbers::pi;

struct Reference {
  Chain chain;
  State start;

  [[nodiscard]] SystemPtr system() const { return chain_system(chain); }
};

inline std::vector<double> coordinates_in(const State& state) {
  return {state.begin(), state.begin() + std::ssize(state) / 2};
}

/// A motion from the Taylor series, with its states on this grid.
inline Trajectory taylor_trajectory(const Stepping& grid, const State& start, double end,
                                    Precision precision) {
  return {grid, taylor_states(*grid.system, start, grid.step, end, precision, {})};
}

inline Reference reference(const std::string& name) {
  static const std::map<std::string, Reference> all{
      {"single", {{{1}, {1}, 9.8}, {pi / 2, 0}}},
      {"double", {{{1.6, 1.6}, {1, 1}, 9.8067}, {pi + 0.01, pi, 0, 0}}},
      {"triple", {{{1, 1, 1}, {1, 1, 1}, 9.8067}, {pi, pi, pi + 0.01, 0, 0, 0}}},
      {"uneven", {{{1.3, 0.6}, {0.7, 2.1}, 9.81}, {2, -1, 0.5, -1.5}}},
      {"five-links",
       {{{0.9, 0.7, 0.5, 0.4, 0.3}, {2, 1.5, 1, 0.8, 0.6}, 9.81}, {1.2, 1, 0.6, 0.9, 1.4, 0, 0, 0, 0, 0}}},
      {"uniform-rods", {{{1, 0.7}, {1.5, 0.5}, 9.81, LinkKind::rod}, {2.2, 1.1, 0, 0}}},
      {"butterfly-a", {{{1, 1}, {1, 1}, 9.8}, {0.5 * pi, 0.5 * pi, 0, 0}}},
      {"butterfly-b", {{{1, 1}, {1, 1}, 9.8}, {0.499999 * pi, 0.499999 * pi, 0, 0}}},
  };
  return all.at(name);
}

/// The true state at each time.
inline std::map<double, State> true_motion(const std::string& name) {
  std::ifstream file(PENDULA_SOURCE_DIR "/tests/physics/reference/" + name + ".csv");
  std::map<double, State> motion;
  std::string line;
  std::getline(file, line);
  while (std::getline(file, line)) {
    std::istringstream cells(line);
    std::vector<double> row;
    for (std::string cell; std::getline(cells, cell, ',');) row.push_back(std::stod(cell));
    motion[row[0]] = {row.begin() + 1, row.end()};
  }
  if (motion.empty()) throw std::runtime_error("no reference motion for " + name);
  return motion;
}

inline double largest_difference(const std::vector<double>& a, const std::vector<double>& b) {
  double worst = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const double difference = std::abs(a[i] - b.at(i));
    worst = std::isnan(difference) ? INFINITY : std::max(worst, difference);
  }
  return worst;
}

/// The largest error of any angle up to `until`.
inline double angle_error(const Trajectory& trajectory, const std::string& name, double until) {
  double worst = 0;
  for (const auto& [time, state] : true_motion(name)) {
    if (time <= until)
      worst = std::max(worst, largest_difference(trajectory.coordinates_at(time), coordinates_in(state)));
  }
  return worst;
}

inline Reference random_pendulum(std::mt19937& random, std::size_t links) {
  const auto between = [&](double low, double high) {
    return std::uniform_real_distribution<double>(low, high)(random);
  };
  Reference pendulum{.start = State(2 * links)};
  pendulum.chain.forces.get<Gravity>().acceleration = between(1, 20);
  pendulum.chain.kind = random() % 2 == 0 ? LinkKind::point : LinkKind::rod;
  for (std::size_t i = 0; i < links; ++i) {
    pendulum.chain.lengths.push_back(between(0.4, 2));
    pendulum.chain.masses.push_back(between(0.4, 3));
    pendulum.start[i] = between(-pi, pi);
    pendulum.start[links + i] = between(-1, 1);
  }
  return pendulum;
}

}  // namespace pendula::test
