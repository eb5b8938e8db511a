#pragma once

#include <string>

#include "physics/recorded/recording.hpp"
#include "reading/systems/system_keys.hpp"

namespace pendula {

struct Measured {
  Recording recording;
  /// Its further quantities.
  std::vector<Variable> others;
  /// See Pendulum::likely_fault.
  std::string likely_fault;
};

/// Reads the file that a [pendulum.measured] names, as the motion of a system of this kind.
[[nodiscard]] Measured read_measured(const Table& table, const SystemKeys& kind, const System& system);

}  // namespace pendula
