#pragma once

#include <string>
#include <vector>

#include "reading/pendulum/written_physics.hpp"

namespace pendula {

struct ResolvedStart {
  /// The one that was written, with its recording if it is measured.
  SystemPtr system;
  State state;
  /// See Pendulum::likely_fault.
  std::string likely_fault;
};

/// Reads measured files and finds normal modes, and hands starts on through `like` and `start_from`.
[[nodiscard]] std::vector<ResolvedStart> resolve_starts(const std::vector<Table>& tables,
                                                        const std::vector<WrittenPhysics>& written);

/// Its coordinates, and then any rates that it has. Empty if the system has no such mode.
[[nodiscard]] State mode_state(const System& system, const ModeStart& mode);

}  // namespace pendula
