#include "vision/swings.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace pendula::vision {
namespace {

using Marks = std::span<const Follower::Mark>;

double sideways(const Follower::Mark& mark, Point down) { return dot(mark.place, {down.y, -down.x}); }

/// The marks at which it was furthest to one side, and then came back by more than `slack`.
std::vector<std::size_t> turns_in(Marks marks, Point down, double slack) {
  std::vector<std::size_t> turns;
  std::size_t extreme = 0;
  double way = 0;
  for (std::size_t i = 1; i < marks.size(); ++i) {
    const double moved = sideways(marks[i], down) - sideways(marks[extreme], down);
    if (moved * way > 0) {
      extreme = i;
    } else if (std::abs(moved) > slack) {
      if (way != 0) turns.push_back(extreme);
      way = moved;
      extreme = i;
    }
  }
  return turns;
}

/// Whether it goes from rest to rest as a cosine does, and is seen nearly all the way.
bool is_half_swing(Marks marks, Point down) {
  const double from = sideways(marks.front(), down);
  const double width = sideways(marks.back(), down) - from;
  const double seconds = marks.back().time - marks.front().time;
  double squares = 0;
  Box box;
  for (const Follower::Mark& mark : marks) {
    const double expected = (1 - std::cos(CV_PI * (mark.time - marks.front().time) / seconds)) / 2;
    squares += std::pow((sideways(mark, down) - from) / width - expected, 2);
    box.include(mark.place);
  }
  const auto count = static_cast<double>(marks.size());
  return count >= 5 && count > 0.45 * static_cast<double>(marks.back().frame - marks.front().frame) &&
         squares / count < 0.1 * 0.1 &&
         std::abs(dot({box.width(), box.height()}, down)) < 0.9 * std::abs(width);
}

struct Regularity {
  /// From the first of the turns to the last.
  Marks marks;
  std::size_t turns = 0;
};

Regularity regular_part(const Follower& follower, Point down) {
  const Marks marks = follower.marks();
  const std::vector<std::size_t> turns =
      turns_in(marks, down, std::max(2.0, 0.04 * follower.route().extent()));
  if (turns.empty()) return {};
  const auto between = [&](std::size_t first, std::size_t last) {
    return marks.subspan(turns[first], turns[last] - turns[first] + 1);
  };
  const auto is_alike = [&](Marks a, Marks b) {
    const auto ratio = [&](const auto& of) {
      return std::abs(std::log(std::abs((of(a.back()) - of(a.front())) / (of(b.back()) - of(b.front())))));
    };
    return ratio([](const Follower::Mark& mark) { return mark.time; }) < 0.35 &&
           ratio([&](const Follower::Mark& mark) { return sideways(mark, down); }) < 0.35;
  };
  const std::size_t last = turns.size() - 1;
  std::size_t first = last;
  while (first > 0 && is_half_swing(between(first - 1, first), down) &&
         is_alike(between(first - 1, first), between(last - 1, last)))
    --first;
  return {between(first, last), last - first + 1};
}

/// The parabola that is nearest to a path, in pixels.
struct Sag {
  double width = 0;
  /// How much lower its middle is than its ends, and how far the path scatters about it.
  double depth = 0;
  double scatter = 0;
};

Sag sag_of(Marks marks, Point down) {
  const int count = static_cast<int>(marks.size());
  cv::Mat1d terms(count, 3);
  cv::Mat1d depths(count, 1);
  for (int i = 0; i < count; ++i) {
    const double x = sideways(marks[i], down) - sideways(marks[0], down);
    terms(i, 0) = 1;
    terms(i, 1) = x;
    terms(i, 2) = x * x;
    depths(i) = dot(marks[i].place, down);
  }
  double least = 0, most = 0;
  cv::minMaxLoc(terms.col(1), &least, &most);
  cv::Mat1d parabola(3, 1, 0.0);
  cv::solve(terms, depths, parabola, cv::DECOMP_QR);
  return {most - least, -parabola(2) * (most - least) * (most - least) / 4,
          cv::norm(terms * parabola, depths) / std::sqrt(count)};
}

/// Whether its path is plainly lowest in the middle.
bool hangs(const Follower& follower, Point down) {
  const Sag sag = sag_of(regular_part(follower, down).marks, down);
  return sag.depth > 0.3 + 3 * sag.scatter;
}

/// If the two go from side to side together, the mean distance between them.
std::optional<double> distance_in_step(const Follower& a, const Follower& b, Point down) {
  double count = 0, apart = 0, sum_a = 0, sum_b = 0, aa = 0, ab = 0, bb = 0;
  for (const Follower::Mark& mark : a.marks()) {
    const auto other = std::ranges::lower_bound(b.marks(), mark.frame, {}, &Follower::Mark::frame);
    if (other == b.marks().end() || other->frame != mark.frame) continue;
    const double x = sideways(mark, down);
    const double y = sideways(*other, down);
    ++count;
    apart += length(mark.place - other->place);
    sum_a += x;
    sum_b += y;
    aa += x * x;
    ab += x * y;
    bb += y * y;
  }
  const bool keeps_step = count * ab - sum_a * sum_b >
                          0.985 * std::sqrt((count * aa - sum_a * sum_a) * (count * bb - sum_b * sum_b));
  return keeps_step ? std::optional(apart / count) : std::nullopt;
}

/// Whether it is a shadow, a highlight or a part of the other.
bool belongs_to(const Follower& one, const Follower& other, Point down) {
  const std::optional<double> apart = distance_in_step(one, other, down);
  return apart &&
         one.rim_score() < (*apart < 1.3 * (one.radius() + other.radius()) ? 1 : 0.8) * other.rim_score();
}

}  // namespace

Rhythm rhythm_of(const Follower& follower, Point down) {
  const auto [marks, turns] = regular_part(follower, down);
  if (turns < 2) return {};
  // A pendulum comes back the way that it went, which a waving hand or the hand of a clock does not.
  const Sag sag = sag_of({marks.data(), &follower.marks().back() + 1}, down);
  if (sag.scatter > 0.7 + 0.025 * sag.width || sag.depth < -1 - 0.02 * sag.width ||
      sag.width < std::max({4.0, follower.radius() / 2, follower.route().extent() / 3}))
    return {};
  return {turns, 2 * (marks.back().time - marks.front().time) / static_cast<double>(turns - 1)};
}

std::vector<Follower> bobs_among(std::vector<Follower> swinging, Point down) {
  const auto keep = [&](const auto& is_kept) {
    std::vector<Follower> kept;
    std::ranges::copy_if(swinging, std::back_inserter(kept), is_kept);
    if (!kept.empty()) swinging = std::move(kept);
  };
  keep([&](const Follower& one) {
    return std::ranges::none_of(
        swinging, [&](const Follower& other) { return &other != &one && belongs_to(one, other, down); });
  });
  const double best = std::ranges::max(swinging, {}, &Follower::rim_score).rim_score();
  keep([&](const Follower& one) {
    return one.rim_score() > (rhythm_of(one, down).turns > 2 ? 0.6 : 0.8) * best;
  });
  keep([&](const Follower& one) { return hangs(one, down); });
  return swinging;
}

}  // namespace pendula::vision
