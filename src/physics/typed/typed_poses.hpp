#pragma once

#include <span>

#include "physics/typed/typed_model.hpp"

namespace pendula {

/// From the outputs of Routine::poses, writes each bob's pose, `stride` apart.
template <class Output>
void assemble_poses(std::span<const Bob> bobs, const Output& output, BobPose* poses, std::size_t stride) {
  constexpr std::size_t outputs_per_bob = 10;
  for (std::size_t i = 0; i < bobs.size(); ++i) {
    const auto point = [&](std::size_t first) {
      first += outputs_per_bob * i;
      return Vec3({output(first), output(first + 1)}, output(first + 2));
    };
    const Bob& bob = bobs[i];
    BobPose& pose = poses[i * stride];
    pose.place = point(0);
    pose.hinge = bob.anchored          ? point(3)
                 : bob.hangs_from == 0 ? Vec3()
                                       : poses[(bob.hangs_from - 1) * stride].end;
    pose.end = bob.has_end                      ? point(6)
               : bob.hanger == Bob::Hanger::bar ? 2 * pose.place - pose.hinge
                                                : pose.place;
    pose.angle = output(outputs_per_bob * i + 9);
  }
}

/// See System::dragged(). It changes the coordinates as little as it can.
[[nodiscard]] State dragged_start(const TypedValues& values, State start, std::size_t bob, const Ray& target);

}  // namespace pendula
