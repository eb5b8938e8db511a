#pragma once

#include <cstdint>
#include <optional>
#include <vector>
#include "pixels/image.hpp"
#include "scene/maps/map_kind.hpp"
#include "scene/pendulum.hpp"
#include "scene/quantities/quantity.hpp"
#include "scene/quantities/row_quantity.hpp"
#include "scene/range.hpp"

namespace pendula {

/// The part of the plane of starts that a map shows.
struct MapView {
  Range x;
  Range y;

  [[nodiscard]] MapView joined(const MapView& other) const { return {x.joined(other.x), y.joined(other.y)}; }
  /// On the way to another. Each range changes by equal factors, about the one value that keeps its place.
  [[nodiscard]] MapView towards(const MapView& other, double share) const;
  bool operator==(const MapView&) const = default;
};

/// Copies of one pendulum that differ in two starting values or parameters, as the cells of a map.
struct StartGrid {
  /// What is wanted of each cell.
#define PENDULA_NAME_MAP(name) name,
  enum class Measure { PENDULA_MAP_KINDS(PENDULA_NAME_MAP) };
#undef PENDULA_NAME_MAP
  struct Axis {
    Quantity quantity;
    Range range;
    /// Its position in a state, or among the parameters.
    std::size_t index = 0;
    bool is_parameter = false;
  };

  struct Move {
    double at = 0;
    double ease = 0;
    MapView view;
    Location where;
    /// Whether small pendulums may show from here on.
    bool shows_pendulums = true;
  };
  /// Cells of a lattice that goes on past the axes' ranges, which `columns` and `rows` of them fill.
  struct Window {
    double columns = 0;
    double rows = 0;
    double left = 0;
    double top = 0;
  };

  Measure measure{};
  MemberId of;
  /// The values that are on neither axis.
  State base;
  Axis x;
  Axis y;
  Size cells;
  Location where;
  std::vector<Move> moves;
  std::optional<Window> window;
  /// With the parameters that are on neither axis.
  SystemPtr system;
  /// What its kind asks of a cell: a value or a test, or points from the pivot.
  std::optional<RowQuantity> quantity;
  std::vector<Vec3> points;
  /// Where neighbours differ, a cell is drawn from this many starts along each of its sides.
  int sample_side = 1;
  /// Whether positions count from the middle, so that opposite cells have exactly opposite ones.
  bool is_centered = false;

  [[nodiscard]] const MapKind& kind() const;
  /// The first view, and that after each move.
  [[nodiscard]] std::vector<MapView> rests() const;
  [[nodiscard]] MapView view_at(double video_time) const;
  /// The same with other ranges, and no moves.
  [[nodiscard]] StartGrid showing(const MapView& view) const;
  /// With a cell for each of those starts.
  [[nodiscard]] StartGrid subdivided() const;
  [[nodiscard]] Window lattice() const {
    return window.value_or(Window{1.0 * cells.width, 1.0 * cells.height});
  }
  /// Whether its last cell moves as the mirror image of its first, and so on inwards.
  [[nodiscard]] bool is_mirrored() const;
  /// The values on the axes at the middle of a cell. Cells are counted row by row from the top left.
  [[nodiscard]] Vec2 position_of(std::size_t cell) const;
  [[nodiscard]] bool varies_system() const { return x.is_parameter || y.is_parameter; }
  [[nodiscard]] SystemPtr system_at(Vec2 position) const;
  [[nodiscard]] SystemPtr system_of(std::size_t cell) const { return system_at(position_of(cell)); }
  [[nodiscard]] State start_at(Vec2 position) const;
  [[nodiscard]] State start_of(std::size_t cell) const { return start_at(position_of(cell)); }
};

}  // namespace pendula
