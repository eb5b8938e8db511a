#include "studio/edits/gestures.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "keys/common_keys.hpp"
#include "reading/includes.hpp"
#include "reading/pendulum/pendulum_table.hpp"

namespace pendula {

namespace {

/// What the pendulums that are started on a map are called, before their numbers.
constexpr std::string_view picked_name = "picked";

}  // namespace

std::vector<std::string> lines_in(std::string_view text) {
  std::vector<std::string> lines;
  std::istringstream stream{std::string(text)};
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

void add_to_first_panel(SceneText& text, const KeyPath& host, const std::string& name) {
  if (const KeyPath shown = below(below(below(host, "panel"), "0"), "of"); text.find(shown) != nullptr)
    text.add_item(shown, string_literal(name));
}

KeyPath add_example(SceneText& text, const KeyPath& path, const Scene& scene,
                    const std::vector<std::string>& more) {
  const Section& section = section_at(path);
  std::vector<std::string> names;
  for (const Pendulum& pendulum : scene.pendulums) {
    if (pendulum.visible) names.push_back(string_literal(pendulum.name));
  }
  // An example's lists are for two bobs.
  const auto fitted = [&](const std::string& entry) {
    const KeySpec* key = section.find(entry.substr(0, entry.find(' ')));
    const Node* lengths = text.find(below(above(path), "lengths"));
    if (key == nullptr || !key->per_link || lengths == nullptr || lengths->children.empty()) return entry;
    std::vector<double> values(lengths->children.size());
    values.back() = parse_document(entry, {}).children[0].children.back().number;
    return key->name + " = " + list_literal(values, 1);
  };
  const auto owner = std::ranges::find_if(scene.pendulums, [&](const Pendulum& pendulum) {
    return path.size() > 1 && text.table_at(pendulum.where) == above(path);
  });
  const bool is_owned = owner != scene.pendulums.end();
  const std::string example =
      is_owned ? kind_keys(*owner).example_of(section, owner->members[0]) : std::string(section.example);
  std::vector<std::string> entries =
      lines_in(replaced(example, "NAMES", fmt::format("[{}]", fmt::join(names, ", "))));
  std::ranges::transform(entries, entries.begin(), fitted);
  entries.insert(entries.end(), more.begin(), more.end());

  if (key_at(path).type == Type::table) {
    if (text.find(path) != nullptr) return path;
    text.add_table(path, entries);
    drop_rivals(text, path);
    if (is_owned) kind_keys(*owner).connect_example(text, above(path), section, owner->members[0]);
    return path;
  }
  text.add_to_list(path, entries);
  KeyPath added = last_of(text, path);
  if (&section == &pendulum_keys().section) {
    const Node* name = text.find(below(added, "name"));
    add_to_first_panel(text, above(path),
                       name != nullptr ? name->text : std::to_string(scene.pendulums.size() + 1));
  }
  return added;
}

KeyPath add_chapter(SceneText& text) {
  if (text.find({"chapter"}) == nullptr) {
    std::set<std::string> own;
    for (const Node& entry : text.document().children) {
      // A scene's sound may be what sets its duration, and its choices and stops are about it alone.
      if (!is_lesson_key(entry.key) || entry.key == "audio" || entry.key == "choice" || entry.key == "stop")
        own.insert(entry.key);
    }
    text.nest(own, "chapter");
  }
  text.add_to_list({"chapter"}, lines_in(section_at({"chapter"}).example));
  return last_of(text, {"chapter"});
}

void drag_bob(SceneText& text, const KeyPath& table, const Pendulum& pendulum, std::size_t bob,
              const Ray& target, bool snap) {
  if (bob >= pendulum.bob_count()) throw InputError("this pendulum has no such bob");
  if (pendulum.is_measured()) throw InputError("this pendulum is measured, so its start comes from its file");
  State start = pendulum.members[0].start;
  const State dragged = pendulum.system().dragged(start, bob, target);
  for (std::size_t i = 0; i < start.size() / 2; ++i) {
    if (dragged[i] == start[i]) continue;
    const Variable& coordinate = pendulum.structure().state[i];
    if (pendulum.swept && pendulum.swept->variable.name() == coordinate.name())
      throw InputError(
          {}, fmt::format("this {} is what the sweep varies", coordinate.is_angle() ? "angle" : "coordinate"),
          "change the sweep's range");
    const double notch = coordinate.is_angle() ? 5 * radians_per_degree : 0.05;
    const double value = snap ? std::round(dragged[i] / notch) * notch : dragged[i];
    kind_keys(pendulum).write_coordinate(text, table, pendulum.structure(), start, i, value);
    start[i] = value;
  }
}

void start_on_map(SceneText& text, const KeyPath& map, const Scene& scene, const StartGrid& grid, Vec2 shares,
                  bool another) {
  const auto value_at = [](const Range& range, double share) {
    // To a thousandth of the axis, which is finer than a click.
    const double scale = std::pow(10, std::ceil(3 - std::log10(range.width())));
    return std::round(range.at(std::clamp(share, 0.0, 1.0)) * scale) / scale;
  };
  const Vec2 position{value_at(grid.x.range, shares.x), value_at(grid.y.range, shares.y)};
  const Member member{.system = grid.system_at(position), .start = grid.start_at(position)};

  const KeyPath host = above(map, 2);
  const KeyPath list = below(host, "pendulum");
  KeyPath table;
  for (const Pendulum& pendulum : scene.pendulums) {
    if (!another && pendulum.name.starts_with(picked_name)) table = text.table_at(pendulum.where);
  }
  if (above(table) != list) {
    std::string name(picked_name);
    for (int number = 2; std::ranges::count(scene.pendulums, name, &Pendulum::name) > 0; ++number)
      name = fmt::format("{}{}", picked_name, number);
    text.add_to_list(list, {"name = " + string_literal(name),
                            "like = " + string_literal(scene.pendulums[grid.of.pendulum].name)});
    table = last_of(text, list);
    text.add_item(below(map, "mark"), string_literal(name));
    add_to_first_panel(text, host, name);
  }
  const SystemKeys& keys = kind_keys(scene.pendulums[grid.of.pendulum]);
  const Structure& structure = member.system->structure();
  std::vector<std::size_t> parameters;
  for (const StartGrid::Axis* axis : {&grid.x, &grid.y}) {
    if (!axis->is_parameter) continue;
    if (structure.parameters[axis->index].key.empty())
      throw InputError({}, fmt::format("a click cannot set {}", axis->quantity.name()),
                       "add a pendulum with that value, and name it in 'mark'");
    parameters.push_back(axis->index);
  }
  for (const std::size_t index : parameters) keys.write_parameter(text, table, *member.system, index);
  if (!parameters.empty()) return keys.write_fitted_start(text, table, member);
  keys.write_start(text, table, structure, member.start,
                   grid.x.quantity.is_rate() || grid.y.quantity.is_rate());
}

}  // namespace pendula
