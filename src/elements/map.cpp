#include "elements/map.hpp"
#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "base/text.hpp"
#include "scene/quantities/setting.hpp"

namespace pendula {

namespace {

/// Cells are at the middles of their squares, so a range may start at a zero that its parameter cannot be.
void check_sign(const Table& table, const Key<Range>& key, const Range& range, const StartGrid::Axis& axis,
                const Structure& structure) {
  if (axis.is_parameter && structure.parameters[axis.index].sign != Parameter::Sign::any && range.low < 0)
    table.fail(key, fmt::format("starts at {}, but {} cannot be negative", range.low, axis.quantity.name()));
}

StartGrid::Axis read_start_axis(const Table& table, const Key<std::string>& key, const Variable& usual,
                                const Key<Range>& range, const Structure& structure) {
  if (usual.follows && !table.has(key))
    table.fail(fmt::format("needs '{}', since its pendulum has only one starting value", key.name()));
  const std::string name =
      table.given(key).value_or(Quantity{usual, Quantity::Of::setting, usual.is_angle()}.name_with_unit());
  const Quantity quantity = to_setting(table, key, name, settings_of(structure), structure,
                                       "must be a starting value with its unit, or a parameter");
  if (!quantity.is_angle()) table.require(range);
  const double half_turn = quantity.degrees ? 180 : std::numbers::pi;
  const auto in_state = structure.find_in_state(quantity.variable.name());
  StartGrid::Axis axis{quantity, table.given(range).value_or(Range{-half_turn, half_turn}),
                       in_state ? *in_state : structure.find_parameter(quantity.variable.name()).value(),
                       !in_state};
  check_sign(table, range, axis.range, axis, structure);
  return axis;
}

/// The width to ask for, if neighbouring cells are not 64 roundings apart. A swing takes any start to about a
/// radian, so one near zero is resolved no better.
std::optional<std::string> width_to_resolve(const Range& range, const Quantity& quantity, int cells) {
  const double size = std::max(range.magnitude(), quantity.degrees ? 1 / radians_per_degree : 1);
  const double least = 64 * std::numeric_limits<double>::epsilon() * size * cells;
  if (range.width() >= least) return std::nullopt;
  return fmt::format("make it at least {:.2g} wide, or use fewer cells", 1.05 * least);
}

/// Gives each view this ratio of its width to its height, about its middle.
void widen(StartGrid& grid, double aspect) {
  const auto both = [&](Range& x, Range& y) {
    const bool is_narrow = x.width() < aspect * y.width();
    Range& range = is_narrow ? x : y;
    const double half = (is_narrow ? aspect * y.width() : x.width() / aspect) / 2;
    if (2 * half > (1 + 1e-9) * range.width()) range = {range.at(0.5) - half, range.at(0.5) + half};
  };
  both(grid.x.range, grid.y.range);
  for (StartGrid::Move& move : grid.moves) both(move.view.x, move.view.y);
}

constexpr std::size_t most_points = 12;

constexpr const char* unresolved = "is too narrow for doubles to tell its cells apart";

}  // namespace

StartGrid MapKeys::read_grid(const Table& table, const Scene& scene) const {
  const MemberId member = read_member(table, of, scene);
  const Pendulum& pendulum = scene.pendulums[member.pendulum];
  if (pendulum.method == Method::exact)
    table.fail(of, R"(has method = "exact", which is too slow for a map)", R"(use "rk4")");
  if (pendulum.is_joined())
    table.fail(of, "has a spring or a collision, and a map's cells are starts of one pendulum alone");
  const Structure& structure = pendulum.structure();
  const auto [width, height] = scene.video.size;
  const bool strip = std::max(width, height) > 4 * std::min(width, height);
  const bool is_timed = StartGrid{table[kind]}.kind().times_a_moment();
  StartGrid grid{
      table[kind], member, scene.member(member).start,
      read_start_axis(table, x, structure.state[0], x_range, structure),
      // The second coordinate, or if there is only one, its rate.
      read_start_axis(table, y, structure.state[1], y_range, structure),
      table.given(cells).value_or(table[axes] || strip             ? cells.fallback()
                                  : table[samples] > 1 && is_timed ? scene.video.size
                                                                   : resized(scene.video.size, 540)),
      table.where(cells)};
  if (table[samples] != 1 && table[samples] != 4 && table[samples] != 16)
    table.fail(samples, "must be 1, 4 or 16");
  grid.sample_side = table[samples] == 16 ? 4 : table[samples] == 4 ? 2 : 1;
  grid.is_centered = grid.sample_side > 1 || pendulum.method == Method::taylor;
  if (table[true_shape] && (grid.x.quantity.variable.unit != grid.y.quantity.variable.unit ||
                            grid.x.quantity.degrees != grid.y.quantity.degrees))
    table.fail(true_shape, "needs the same unit on both axes");
  if (table[true_shape] && grid.varies_system())
    table.fail(true_shape, "is only for axes that are starting values",
               "give the parameters' ranges yourself");
  // Varying a friction from zero gives the cells another sort of state, and this system must have it too.
  const System& own = *scene.member(member).system;
  std::vector<Assignment> varied;
  for (const StartGrid::Axis* axis : {&grid.x, &grid.y}) {
    if (axis->is_parameter) varied.push_back({axis->index, own.parameter(axis->index)});
  }
  grid.system = own.with(varied);
  const auto varies = [&](std::string_view name) {
    return grid.x.quantity.name() == name || grid.y.quantity.name() == name;
  };
  if ((grid.system->events() != nullptr && pendulum.method != Method::rk4) ||
      (pendulum.method == Method::taylor && own.rigid_links() != nullptr && varies("quadratic_drag")))
    table.fail(of, R"(must have method = "rk4" for a map of that friction)");
  read_subject(table, scene, grid);
  const auto coordinates = std::span(structure.state).first(structure.state.size() / 2);
  if (grid.kind().needs_angles && !std::ranges::all_of(coordinates, &Variable::is_angle))
    table.fail(kind,
               fmt::format(R"(is "{}", but not every coordinate of "{}" is an angle)",
                           Facts::words(grid.measure, kind), pendulum.name),
               R"(use "value", "until", "nearest" or "divergence")");
  if (grid.x.quantity.variable.name() == grid.y.quantity.variable.name())
    table.fail(y, "must be another starting value or parameter than 'x'");
  if (const auto remedy = width_to_resolve(grid.x.range, grid.x.quantity, grid.cells.width))
    table.warn(x_range, unresolved, *remedy);
  if (const auto remedy = width_to_resolve(grid.y.range, grid.y.quantity, grid.cells.height))
    table.warn(y_range, unresolved, *remedy);
  return grid;
}

void MapKeys::read_subject(const Table& table, const Scene& scene, StartGrid& grid) const {
  if (grid.measure == StartGrid::Measure::nearest) {
    grid.points = table[points];
    if (grid.points.size() < 2 || grid.points.size() > most_points)
      table.fail(points, fmt::format("must have from 2 to {} points", most_points));
  }
  if (grid.measure != StartGrid::Measure::value && grid.measure != StartGrid::Measure::until) return;
  const Key<std::string>& key = grid.measure == StartGrid::Measure::value ? value : until;
  const Quantity quantity = to_own_quantity(table, key, table[key], grid.of, scene);
  if (std::ranges::any_of(quantity.terms(), [](const Quantity& term) { return term.owner.has_value(); }))
    table.fail(key, "can use only the quantities of each cell's own pendulum");
  for (const Quantity& term : quantity.terms()) {
    if (term.variable.needs_history)
      table.fail(key, fmt::format("cannot use \"{}\", since the cells of a map do not keep their past",
                                  term.name()));
  }
  if (!quantity.suits(grid.system->structure()))
    table.fail(key, "uses a column of a measured file, which the cells of a map do not have");
  grid.quantity = {quantity, scene.pendulums[grid.of.pendulum].pivot, scene.energy_zero};
}

void MapKeys::read_moves(const Table& table, Scene& scene, StartGrid& grid) const {
  const auto& keys = keys_of<MapMoveKeys>();
  ChangeOrder order(scene.duration);
  for (const Table& entry : table.tables(move)) {
    if (!entry.has(keys.y_range)) entry.require(keys.x_range);
    const auto range_of = [&](const Key<Range>& key, const Range& before, const StartGrid::Axis& axis,
                              int count) {
      const auto range = entry.given(key);
      if (range) check_sign(entry, key, *range, axis, grid.system->structure());
      if (const auto remedy = range ? width_to_resolve(*range, axis.quantity, count) : std::nullopt)
        entry.fail(key, unresolved, *remedy);
      return range.value_or(before);
    };
    const MapView before = grid.rests().back();
    const StartGrid::Move own{
        entry[keys.at],
        entry[keys.ease],
        {range_of(keys.x_range, before.x, grid.x, grid.cells.width),
         range_of(keys.y_range, before.y, grid.y, grid.cells.height)},
        entry.where(),
        entry.given(keys.pendulums).value_or(grid.moves.empty() || grid.moves.back().shows_pendulums)};
    entry.warn_if_idle(!table.has(pendulums), {keys.pendulums}, "the map has no 'pendulums'");
    if (!order.admit(entry, keys.at, own.at, own.ease)) continue;
    grid.moves.push_back(own);
    if (own.ease == 0) scene.cuts.push_back(own.at);
  }
}

Map MapKeys::read(const Table& table, Scene& scene) const {
  Map map{.grid = scene.grids.size(),
          .colormap = table.given(colormap),
          .label = label.read(table),
          .axes = table[axes],
          .pendulums = table.given(pendulums),
          .true_shape = table[true_shape]};
  StartGrid& grid = scene.grids.emplace_back(read_grid(table, scene));
  read_moves(table, scene, grid);
  if (grid.measure == StartGrid::Measure::value) map.color_range = table.given(color_range);
  if (!grid.kind().own_colors) map.colormap = table[colormap];
  table.warn_if_idle(!map.axes, {label.in_use(table)}, "the map has no axes", "use a [title] or [[caption]]");
  const Names marked = table.given(mark).value_or(Names{});
  for (const std::string& name : marked) {
    map.marks.push_back(find_members(table, mark, name, scene).front());
    const Structure& own = scene.pendulums[grid.of.pendulum].structure();
    const Structure& marks = scene.pendulums[map.marks.back().pendulum].structure();
    if (!marks.has_state_of(own) || !has_setting(marks, grid.x.quantity) ||
        !has_setting(marks, grid.y.quantity))
      table.fail(
          mark,
          fmt::format(
              "names \"{}\", which has another number of {}s than the map's pendulum, or is of another kind",
              name, own.noun));
  }
  return map;
}

void MapKeys::finish(Scene& scene) {
  for (const auto& [element, map] : scene.all<Map>()) {
    if (!map.axes && !element.place) scene.elements[element.index].place = {0, 0, 1, 1};
    StartGrid& grid = scene.grids[map.grid];
    const auto place = scene.elements[element.index].place;
    if (map.true_shape)
      widen(grid, map.axes || !place
                      ? std::clamp(1.0 * grid.cells.width / grid.cells.height, 0.2, 5.0)
                      : place->width * scene.video.size.width / (place->height * scene.video.size.height));
  }
}

void MapKeys::describe(const Map& map, const Scene& scene, Facts& facts) const {
  const StartGrid& grid = scene.grids[map.grid];
  facts.add(kind, grid.measure);
  facts.add(of, grid.of);
  facts.add(x, grid.x.quantity);
  facts.add(y, grid.y.quantity);
  facts.add(x_range, grid.x.range);
  facts.add(y_range, grid.y.range);
  const auto subject = [&](StartGrid::Measure measure) {
    return grid.measure == measure ? std::optional(grid.quantity.value().quantity) : std::nullopt;
  };
  facts.add(value, subject(StartGrid::Measure::value));
  facts.add(color_range, map.color_range);
  facts.add(until, subject(StartGrid::Measure::until));
  facts.add(points, grid.points.empty() ? std::nullopt : std::optional(grid.points));
  facts.add(cells, grid.cells);
  facts.add(samples, grid.sample_side * grid.sample_side);
  facts.add(true_shape, map.true_shape);
  facts.add(colormap, map.colormap);
  facts.add(axes, map.axes);
  facts.add(pendulums, map.pendulums);
  facts.add(mark, map.marks);
  facts.add(label.plain, map.label);
  facts.add("moves", std::to_string(grid.moves.size()), "0");
  const auto& keys = keys_of<MapMoveKeys>();
  for (std::size_t i = 0; i < grid.moves.size(); ++i) {
    Described described;
    Facts own(described);
    own.add(keys.at, grid.moves[i].at);
    own.add(keys.ease, grid.moves[i].ease);
    own.add(keys.x_range, grid.moves[i].view.x);
    own.add(keys.y_range, grid.moves[i].view.y);
    own.add(keys.pendulums.name(), Facts::words(grid.moves[i].shows_pendulums), "true");
    facts.add_table(fmt::format("move.{}", i + 1), described);
  }
}

}  // namespace pendula
