#pragma once

#include "physics/typed/typed_system.hpp"

namespace pendula::test {

/// An elastic pendulum on a moving support, with drag and a first-order variable.
inline Apparatus shaken_spring() {
  Apparatus apparatus{.coordinates = {{"r"}, {"theta"}},
                      .parameters = {{"k", {"40"}}},
                      .start = {{"r", {"1.4"}}, {"theta", {"2"}}},
                      .forces = {{"theta", {"-0.01 * tanh(theta_dot) - 0.001 * sum"}}},
                      .rates = {{"sum", {"sin(theta) - sum"}}},
                      .potential = {{"k * (r - 1)^2 / 2 + exp(-r) / r^2.5"}}};
  apparatus.bobs.push_back({{{"0.1 * cos(5 * t) + r * sin(theta)"}, {"-r * cos(theta)"}}, {{"1"}}});
  return apparatus;
}

}  // namespace pendula::test
