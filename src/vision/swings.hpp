#pragma once

#include <vector>

#include "vision/follower.hpp"

// Telling a pendulum from other things that move.
namespace pendula::vision {

/// Of the latest swings that were as regular as a pendulum's.
struct Rhythm {
  std::size_t turns = 0;
  double period = 0;
};

[[nodiscard]] Rhythm rhythm_of(const Follower& follower, Point down);

/// Of several things that swing, those that are not just a shadow or a part of another, or plainly less like
/// a bob on a string.
[[nodiscard]] std::vector<Follower> bobs_among(std::vector<Follower> swinging, Point down);

}  // namespace pendula::vision
