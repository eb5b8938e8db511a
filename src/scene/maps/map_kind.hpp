#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "physics/system.hpp"
#include "scene/quantity.hpp"
#include "scene/range.hpp"

/// Each kind of map has a file in this folder. Golden sets record its position here, so a new one goes last.
#define PENDULA_MAP_KINDS(KIND) KIND(flip) KIND(angles) KIND(divergence)

namespace pendula {

/// The colour bar of a map.
struct MapScale {
  /// With one, the values are this angle, and any others shade them. Otherwise they are shown by their
  /// logarithm.
  std::optional<Quantity> angle;
  /// Of the angle, or of the logarithm.
  Range range;
  /// The language's word for a value that is no angle, and its unit.
  std::string_view word;
  std::string_view unit;
};

/// All that sets one kind of map apart.
struct MapKind {
  /// The crowds that it steps along with the time: for each, what is added to every cell's last coordinate.
  /// With none, a cell's value is the time of its first flip, which is found once and shown when it has come.
  std::vector<double> nudges;
  /// What each of a cell's values is called.
  std::vector<std::string> (*names)(const System& system) = nullptr;
  /// Writes the values of some cells in turn. Each crowd's coordinates are as CrowdCursor::coordinates()
  /// gives them.
  void (*values)(const System& system, std::span<const std::vector<double>> coordinates,
                 double* out) = nullptr;
  /// `end` is the last simulated time that the video shows.
  MapScale (*scale)(const System& system, double end) = nullptr;
  /// Whether it has colours of its own, in place of the usual colour map.
  bool own_colors = false;
  /// Whether every coordinate must be an angle.
  bool needs_angles = false;

  [[nodiscard]] bool times_flips() const { return nudges.empty(); }
};

#define PENDULA_DECLARE_MAP(name) [[nodiscard]] MapKind name##_map();
PENDULA_MAP_KINDS(PENDULA_DECLARE_MAP)
#undef PENDULA_DECLARE_MAP

}  // namespace pendula
