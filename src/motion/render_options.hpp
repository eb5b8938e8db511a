#pragma once

#include <cmath>
#include <memory>

namespace pendula {

struct Continuations;
struct HeldCameras;

/// What one command asks of a scene.
struct RenderOptions {
  /// No frame after this video time is asked for.
  double drawn_until = INFINITY;
  /// Whether frames may be asked for out of order, so that crowds should keep checkpoints.
  bool any_order = false;
  /// In place of fitting the motion, cameras do as in an earlier picture. So they keep still while a start is
  /// dragged.
  std::shared_ptr<const HeldCameras> held_cameras;
  /// Whether its energies are to be drawn, and so count from the same zero as the scene's energy bars.
  bool drawn = false;
  /// Whether the motion of every member is wanted over the video, in place of what plots and panels need.
  bool every_member = false;
  /// For a chapter that carries on, or that another carries on from.
  std::shared_ptr<Continuations> continuations;
};

}  // namespace pendula
