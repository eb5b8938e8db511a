// Values that several kinds of table have.
#include <fmt/format.h>

#include <charconv>

#include "base/text.hpp"
#include "scene/read.hpp"

namespace pendula {

std::optional<Vec2> read_point(const Table& table, std::string_view key, Bounds bounds) {
  const auto values = table.numbers(key, bounds, 2, "x and y");
  return values ? std::optional(Vec2{(*values)[0], (*values)[1]}) : std::nullopt;
}

std::optional<Size> read_size(const Table& table, std::string_view key, Bounds bounds) {
  const auto values = table.numbers(key, bounds, 2, "width and height");
  if (!values) return std::nullopt;
  return Size{static_cast<int>((*values)[0]), static_cast<int>((*values)[1])};
}

std::optional<Place> read_place(const Table& table) {
  const auto values = table.numbers("place", share, 4, "left, top, width and height, as shares of the frame");
  if (!values) return std::nullopt;
  const Place place{(*values)[0], (*values)[1], (*values)[2], (*values)[3]};
  if (place.width < 0.02 || place.height < 0.02)
    table.fail("place", "needs a width and height of at least 0.02");
  if (std::max(place.left + place.width, place.top + place.height) > 1 + 1e-9) {
    table.fail("place", "reaches out of the frame: left + width and top + height can be at most 1");
  }
  return place;
}

std::optional<Range> read_range(const Table& table, std::string_view key) {
  const auto values = table.numbers(key, any_value, 2, "the lowest and the highest");
  if (!values) return std::nullopt;
  const Range range{(*values)[0], (*values)[1]};
  if (!(range.high - range.low > 1e-13 * (std::abs(range.low) + 1e-20))) {
    table.fail(key, "must go from a lower value to a higher one");
  }
  return range;
}

std::optional<std::vector<double>> read_angles(const Table& table, const std::string& stem,
                                               std::size_t links) {
  const std::string key = table.either(stem + "_deg", stem + "_rad");
  auto values = table.numbers(key, any_value, links, per_link);
  if (!values) return values;
  if (key.ends_with("_deg")) {
    if (table.mentions_pi(key))
      table.warn(key, "has pi in it, but is in degrees", fmt::format("did you mean '{}_rad'?", stem));
    for (double& value : *values) value *= radians_per_degree;
  } else if (stem == "angles" &&
             std::ranges::any_of(*values, [](double v) { return std::abs(v) > 2 * std::numbers::pi + 1; })) {
    table.warn(key, "is more than a whole turn in radians", "did you mean 'angles_deg'?");
  }
  return values;
}

Text read_text(const Table& table, std::string_view plain_key) {
  const std::string key = table.either(plain_key, "tex");
  return {table.text(key).value_or(""), key == "tex", table.where(key)};
}

Timing read_timing(const Table& table, Scene& scene) {
  Timing timing;
  timing.where = table.where("after_parting");
  if (table.has("after_parting")) timing.after_parting = read_pair(table, "after_parting", scene);
  const Bounds times{timing.after_parting ? -limits::seconds : 0, limits::seconds};
  timing.from = table.number("from", times).value_or(0);
  timing.to = table.number("to", times).value_or(INFINITY);
  if (timing.to <= timing.from)
    table.fail("to", fmt::format("must be later than 'from', which is {}", timing.from));
  // Only a warning, so that a lesson can be cut short with --set duration.
  if (timing.from >= scene.duration && !timing.after_parting) {
    table.warn("from",
               fmt::format("is not before the duration of {} s, so this is never shown", scene.duration));
  }
  const bool from_start = timing.from == 0 && !timing.after_parting;
  timing.enter = table.choice<Transition>("enter").value_or(from_start ? Transition::none : Transition::fade);
  timing.exit = table.choice<Transition>("exit").value_or(Transition::fade);
  timing.transition =
      table.number("transition", seconds).value_or(timing.enter == Transition::write ? 1.5 : 0.5);
  return timing;
}

std::vector<MemberId> find_members(const Table& table, std::string_view key, const std::string& name,
                                   const Scene& scene) {
  std::vector<MemberId> found;
  std::vector<std::string> names;
  for (std::size_t p = 0; p < scene.pendulums.size(); ++p) {
    const Pendulum& pendulum = scene.pendulums[p];
    names.push_back("\"" + pendulum.name + "\"");
    if (!name.starts_with(pendulum.name)) continue;
    for (std::size_t m = 0; m < pendulum.members.size(); ++m) {
      if (name == pendulum.name || name == scene.name_of({p, m})) found.push_back({p, m});
    }
  }
  if (found.empty()) {
    names.resize(std::min<std::size_t>(names.size(), 12));
    table.fail(key, fmt::format("names \"{}\", but there is no such pendulum", name),
               fmt::format("use {}", listed(names)));
  }
  return found;
}

MemberId read_member(const Table& table, std::string_view key, const Scene& scene) {
  const auto names = table.texts(key);
  if (!names) return {};
  if (names->size() != 1) table.fail(key, "must name one pendulum");
  return find_members(table, key, names->front(), scene).front();
}

void note_pair(Scene& scene, const Pair& pair) {
  const auto same = [&](const Pair& known) { return known == pair || known == Pair{pair.b, pair.a}; };
  if (std::ranges::none_of(scene.pairs, same)) scene.pairs.push_back(pair);
}

Pair read_pair(const Table& table, std::string_view key, Scene& scene) {
  std::vector<std::string> names;
  if (const auto given = table.texts(key)) {
    names = *given;
  } else {
    for (const Pendulum& pendulum : scene.pendulums) names.push_back(pendulum.name);
  }
  Pair pair;
  if (names.size() == 1 || names.size() == 2) {
    pair = {find_members(table, key, names.front(), scene).front(),
            find_members(table, key, names.back(), scene).back()};
  }
  if (pair.a == pair.b) table.fail(key, R"(must name two different pendulums, as in ["a", "b"])");
  note_pair(scene, pair);
  return pair;
}

LinkValue split_name(const Table& table, std::string_view key, const std::string& name, std::size_t links) {
  const std::string lower = lower_case(name);
  const std::size_t digits = std::min(lower.find_first_of("0123456789"), lower.size());
  LinkValue value{lower.substr(0, digits)};
  if (digits == lower.size()) return value;
  std::size_t number = 0;
  value.unit = std::from_chars(&lower[digits], lower.data() + lower.size(), number).ptr;
  if (number < 1 || number > links) {
    table.fail(key, fmt::format("is \"{}\", but the links are numbered from 1 to {}", name, links));
  }
  value.link = number - 1;
  return value;
}

Quantity to_quantity(const Table& table, std::string_view key, const std::string& name, std::size_t links) {
  const std::vector<std::string> stems{"theta",   "omega",     "x",    "y",         "energy",
                                       "kinetic", "potential", "time", "separation"};
  const LinkValue value = split_name(table, key, name, links);
  const auto found = std::ranges::find(stems, value.stem);
  const auto kind = static_cast<Quantity::Kind>(found - stems.begin());
  const bool unit_fits =
      value.unit.empty() || (kind <= Quantity::Kind::omega && (value.unit == "_deg" || value.unit == "_rad"));
  if (found == stems.end() || value.link.has_value() != (kind <= Quantity::Kind::y) || !unit_fits) {
    table.fail(
        key, fmt::format("has the unknown quantity \"{}\"", name),
        "use theta1, omega1, x1 or y1 (for any link), theta1_deg, omega1_deg, energy, kinetic or potential");
  }
  return {kind, value.link.value_or(0), value.unit == "_deg"};
}

}  // namespace pendula
