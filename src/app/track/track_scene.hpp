#pragma once

#include <string>

#include "app/track/track.hpp"

namespace pendula {

/// The text of a scene with the footage, the measured pendulum and a model of it. `marks` is the name of the
/// file of marks, which is beside the scene. It warns of what will stand in the way of a fit.
[[nodiscard]] std::string scene_of_tracks(const Footage& footage, const Tracks& tracks,
                                          const TrackRequest& request, const std::string& marks,
                                          const Context& context);

}  // namespace pendula
