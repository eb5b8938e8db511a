#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "physics/system.hpp"
#include "scene/quantities/quantity.hpp"
#include "scene/range.hpp"

/// Each kind of map has a file in this folder. Golden sets record its position here, so a new one goes last.
#define PENDULA_MAP_KINDS(KIND) KIND(flip) KIND(angles) KIND(divergence) KIND(value) KIND(until) KIND(nearest)

namespace pendula {

struct StartGrid;

/// The colour bar of a map.
struct MapScale {
  /// Angles go round, and any values before the last shade them. A `choice` is a whole number from 1.
  enum class Form { logarithm, angle, linear, choice };

  Form form = Form::logarithm;
  /// Of the values, or of their logarithm. That of a linear scale is left to be found.
  Range range;
  /// What it shows: a quantity, or else a word of the language and a unit.
  std::optional<Quantity> quantity;
  std::string_view word;
  std::string_view unit;
};

/// All that sets one kind of map apart.
struct MapKind {
  /// The crowds that it steps along with the time: for each, what is added to every cell's last coordinate.
  /// With none, a cell's value is the first time that its test holds, or with no test that of its first flip.
  /// That is found once, and shown when it has come.
  std::vector<double> nudges;
  /// What each of a cell's values is called.
  std::vector<std::string> (*names)(const StartGrid& grid) = nullptr;
  /// Writes the values of some cells in turn, from their states in each crowd.
  void (*values)(const StartGrid& grid, std::span<const StateRows> crowds, double* out) = nullptr;
  /// `end` is the last simulated time that the video shows.
  MapScale (*scale)(const StartGrid& grid, double end) = nullptr;
  /// Whether it has colours of its own, in place of the usual colour map.
  bool own_colors = false;
  /// Whether every coordinate must be an angle.
  bool needs_angles = false;
  /// Whether its states need their rates too.
  bool needs_rates = false;

  [[nodiscard]] bool times_a_moment() const { return nudges.empty(); }
};

/// Times of waiting spread over decades, from the time of a fall to the end of the video.
[[nodiscard]] Range decades_of_waiting(const System& system, double end);

#define PENDULA_DECLARE_MAP(name) [[nodiscard]] MapKind name##_map();
PENDULA_MAP_KINDS(PENDULA_DECLARE_MAP)
#undef PENDULA_DECLARE_MAP

}  // namespace pendula
