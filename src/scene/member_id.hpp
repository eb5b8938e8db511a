#pragma once

#include <compare>
#include <cstddef>

namespace pendula {

/// Indices into Scene::pendulums and its members.
struct MemberId {
  std::size_t pendulum = 0;
  std::size_t member = 0;
  auto operator<=>(const MemberId&) const = default;
};

struct Pair {
  MemberId a;
  MemberId b;
  bool operator==(const Pair&) const = default;
};

}  // namespace pendula
